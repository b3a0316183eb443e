package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli/fix"
	"github.com/plumbline-k8s/plumbline/internal/cli/report"
	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

type checkCommand struct {
	filesCommand
	fix         bool
	verbose     bool
	groupBy     string
	minSeverity string
}

func newCheck() *cobra.Command {
	c := &checkCommand{}
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Say what will go wrong with manifests, Terraform source, plans and descriptions",
		Long: `Check reads files, folders, or standard input (-), and recognises by their content:

  kOps       Cluster and InstanceGroup manifests, or a pasted nodeTerminationHandler block
  Terraform  source or Terragrunt units, with variable files and state; or the output of "terraform show -json PLAN"
  EKS        the output of "aws eks describe-cluster"
  GKE        the output of "gcloud container clusters|node-pools describe", and system config files
  Gardener   Shoots, MachineDeployments, and Nodes with their Machines or Shoot, as from "kubectl get -o yaml"

With --base or --base-dir it judges a change: the files as they were say what exists, and only
what the change brings can fail the run.

It decides in process and opens no connection, unless --server is given.

Exit codes: 0 passed, 1 a finding at or above --fail-on, 2 wrong usage, 3 could not check.`,
		Example: `  plumbline check --base origin/main .
  kops get all -o yaml | plumbline check --instance-group nodes -
  terraform show -json tfplan > plan.json && plumbline check plan.json
  plumbline check infra/prod --var-file infra/prod/prod.tfvars
  plumbline check machines.yaml nodes.yaml
  plumbline check --fix clusters/
  plumbline check --format sarif . > plumbline.sarif`,
		RunE: c.run,
	}
	c.base.register(command.Flags())
	command.Flags().BoolVar(&c.fix, "fix", false, "make the edits that leave no choice, and check again")
	choiceFlag(command, &c.groupBy, "group-by", "order of the text; by rule, what is equal is said once",
		"file", "rule")
	choiceFlag(command, &c.minSeverity, "min-severity", "least severity to show; what fails the run is always shown",
		"info", "warning", "error")
	command.Flags().BoolVar(&c.verbose, "verbose", false, "list every file, and every place of a note that repeats")
	c.addFlags(command, report.Formats)
	return command
}

func (c *checkCommand) run(command *cobra.Command, paths []string) error {
	if c.fix && slices.Contains(paths, walk.StdinArgument) {
		return errors.New("--fix edits files, so it takes no standard input")
	}
	result, err := c.check(command, paths)
	if err != nil {
		return err
	}
	if c.format != "text" {
		for _, line := range result.FixLines() {
			fmt.Fprintln(command.ErrOrStderr(), quote.Printable(line))
		}
	}
	if err := result.Print(command.OutOrStdout(), c.format); err != nil {
		return withExitCode(exitCouldNotCheck, err)
	}
	return c.conclude(result, result.GetFindings())
}

func (c *checkCommand) check(command *cobra.Command, paths []string) (*report.Report, error) {
	ctx := command.Context()
	run, err := c.start(command, paths)
	if err != nil {
		return nil, err
	}
	defer run.close()

	var catalogue *pb.ListRulesResponse
	if c.format == "sarif" {
		catalogue, err = run.client.ListRules(ctx, &pb.ListRulesRequest{})
		if err != nil {
			return nil, c.failure(err)
		}
	}
	resp, err := run.check(ctx, run.request)
	if err != nil {
		return nil, c.failure(err)
	}
	var outcomes []fix.Outcome
	if c.fix {
		resp, outcomes, err = fix.Run(ctx, run.request, resp, run.paths, run.check)
		if err != nil {
			return nil, c.failure(err)
		}
	}
	result := run.newReport(command, resp)
	if passes(result) {
		result.PassesByOwnSettings, err = c.passesByOwnSettings(command, paths, run)
		if err != nil {
			return nil, err
		}
	}
	result.Catalogue = catalogue
	result.Fixed = outcomes
	result.GroupsByRule = c.groupBy == "rule"
	result.Verbose = c.verbose
	result.Hides = func(f *pb.Finding) bool {
		saysWhyUnchecked := result.Unchecked != "" && f.GetSeverity() > pb.Severity_SEVERITY_INFO
		return f.GetSeverity() < thresholds[c.minSeverity] && !result.Fails(f) && !saysWhyUnchecked
	}
	return result, nil
}
