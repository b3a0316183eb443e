package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli/report"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/service"
)

type upgradeCommand struct {
	filesCommand
	targets pb.UpgradeTargets
}

func newUpgrade() *cobra.Command {
	c := &upgradeCommand{}
	command := &cobra.Command{
		Use:   "upgrade PATH...",
		Short: "Say what later releases of kOps, a Terraform provider or MCM fix and break in your files",
		Long: `Upgrade reads what check reads, and judges it at every release on the way from the one in use.
Name that one with --kops-version or --mcm-version; a provider's comes from the lock file.

With a --to flag only that tool is compared. Without any, each is, up to its newest verified release.

Exit codes: 0 passed; 1 a target brings a finding at or above --fail-on, or a module forbids it; 2 wrong usage;
3 could not compare, as with a target that is older than the release in use.`,
		Example: `  plumbline upgrade --kops-version 1.33.0 clusters/
  plumbline upgrade --to-google-provider-version 7.6.0 --format markdown infra/`,
		RunE: c.run,
	}
	flags := command.Flags()
	flags.StringVar(&c.targets.KopsVersion, "to-kops-version", "", "kOps `release` to move to")
	flags.StringVar(&c.targets.AwsProviderVersion, "to-aws-provider-version", "", "hashicorp/aws `release` to move to")
	flags.StringVar(&c.targets.GoogleProviderVersion, "to-google-provider-version", "",
		"hashicorp/google `release` to move to")
	flags.StringVar(&c.targets.McmVersion, "to-mcm-version", "", "machine-controller-manager `release` to move to")
	c.addFlags(command, report.UpgradeFormats)
	for _, name := range []string{"kops-version", "mcm-version"} { // no release is assumed here
		flags.Lookup(name).Usage = strings.TrimSuffix(flags.Lookup(name).Usage, " (default: the newest verified)")
	}
	return command
}

func (c *upgradeCommand) run(command *cobra.Command, paths []string) error {
	if refusal, ok := errors.AsType[*rule.Refusal](service.ValidateTargets(&c.targets)); ok {
		return errors.New("--to-" + c.flagByField[strings.TrimPrefix(refusal.Field, "targets.")] + " " + refusal.Reason)
	}
	result, err := c.plan(command, paths)
	if err != nil {
		return err
	}
	if err := result.Print(command.OutOrStdout(), c.format); err != nil {
		return withExitCode(exitCouldNotCheck, err)
	}
	gated := slices.Concat(result.With(pb.UpgradeEffect_UPGRADE_EFFECT_INTRODUCED), result.GetFindings())
	return c.conclude(result.Gaps, gated)
}

func (c *upgradeCommand) plan(command *cobra.Command, paths []string) (*report.Upgrades, error) {
	run, err := c.start(command, paths)
	if err != nil {
		return nil, err
	}
	defer run.close()
	resp := &pb.PlanUpgradeResponse{Verdict: pb.Verdict_VERDICT_INCOMPLETE}
	if req := run.request; len(req.GetFiles()) > 0 {
		resp, err = run.client.PlanUpgrade(command.Context(), &pb.PlanUpgradeRequest{
			Files:      run.files.Screen(req.GetFiles()),
			Options:    req.GetOptions(),
			Waivers:    req.GetWaivers(),
			Targets:    &c.targets,
			Severities: req.GetSeverities(),
		})
		if err != nil {
			return nil, c.failure(err)
		}
	}
	gaps := &pb.CheckResponse{Verdict: resp.GetVerdict(), Findings: resp.GetFindings(), Files: resp.GetFiles()}
	return &report.Upgrades{PlanUpgradeResponse: resp, Gaps: run.newReport(command, gaps)}, nil
}
