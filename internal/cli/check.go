package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli/config"
	"github.com/plumbline-k8s/plumbline/internal/cli/report"
)

type checkCommand struct {
	*backend
	checkOptions
	format, failOn, configPath string
	allowEmpty                 bool
	// withheldTerraform is true once files were kept from the server.
	withheldTerraform bool
}

func newCheck() *cobra.Command {
	c := &checkCommand{}
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Say what will go wrong with manifests, Terraform source, plans and descriptions",
		Long: `Check reads files, folders, or standard input (-), and recognises by their content:

  kOps       Cluster and InstanceGroup manifests, or a pasted nodeTerminationHandler block
  Terraform  source with its variable files and state, or the output of "terraform show -json PLAN"
  EKS        the output of "aws eks describe-cluster"
  GKE        the output of "gcloud container clusters|node-pools describe", and system config files
  Gardener   the output of "kubectl get -o yaml" for Machines and for their Nodes

It decides in process and opens no connection, unless --server is given.
Exit codes: 0 passed, 1 a finding at or above --fail-on, 2 wrong usage, 3 could not check.`,
		Example: `  kops get all -o yaml | plumbline check --kops-version 1.33.0 --instance-group nodes -
  terraform show -json tfplan > plan.json && plumbline check plan.json
  plumbline check infra/prod --var-file infra/prod/prod.tfvars
  plumbline check machines.yaml nodes.yaml
  plumbline check --format sarif . > plumbline.sarif`,
		Args: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return errors.New("name a file or a folder to check, or - for standard input, as in `plumbline check .`")
			}
			return nil
		},
		RunE: c.run,
	}
	flags := command.Flags()
	flags.SortFlags = false
	c.register(flags)
	choiceFlag(command, &c.format, "format", "output format", report.Formats...)
	choiceFlag(command, &c.failOn, "fail-on", "least severity that exits 1", config.FailOnValues...)
	flags.BoolVar(&c.allowEmpty, "allow-empty", false, "pass a run whose only fault is that no file was Plumbline's to judge; implies --terraform-mode lenient")
	flags.StringVar(&c.configPath, "config", "", "settings `file` (default: the nearest .plumbline.yaml)")
	c.backend = newBackend(flags)
	return command
}

func (c *checkCommand) run(command *cobra.Command, paths []string) error {
	options, err := c.build(command.Flags())
	if err != nil {
		return err
	}
	settings, err := config.Load(command.Context(), c.configPath)
	if err != nil {
		return withExitCode(exitUsage, err)
	}
	tuneCollector(checkMemoryLimit)

	if settings.FailOn != "" && !command.Flags().Changed("fail-on") {
		c.failOn = settings.FailOn
	}
	policy := gate{failOn: thresholds[c.failOn], allowEmpty: c.allowEmpty}
	result := &report.Report{Fails: policy.fails, Colour: wantsColour(command.OutOrStdout()), PathInRepository: pathInRepository}
	if err := c.check(command, result, paths, options, settings); err != nil {
		return err
	}
	if c.withheldTerraform {
		fmt.Fprintln(command.ErrOrStderr(), "plumbline: Terraform's source, variable files and state were not sent to the server, "+
			"since they hold secrets; --terraform-mode strict or lenient sends them")
	}
	result.Unchecked = policy.unchecked(result.CheckResponse)
	if err := result.Print(command.OutOrStdout(), c.format); err != nil {
		return withExitCode(exitCouldNotCheck, err)
	}
	switch {
	case result.Unchecked != "" && c.format != "text":
		return withExitCode(exitCouldNotCheck, errors.New("incomplete: "+result.Unchecked))
	case result.Unchecked != "":
		return &exit{code: exitCouldNotCheck}
	case slices.ContainsFunc(result.GetFindings(), result.Fails):
		return &exit{code: exitFindings}
	default:
		return nil
	}
}

func (c *checkCommand) check(
	command *cobra.Command, result *report.Report, paths []string, options *pb.CheckOptions, settings *config.Config,
) error {
	ctx := command.Context()
	client, err := c.connect()
	if err != nil {
		return err
	}
	defer func() { _ = client.Close() }() // every answer is in by then

	terminal := command.ErrOrStderr()
	if slices.Contains(paths, stdinArgument) && isTerminal(command.InOrStdin()) {
		terminal = io.Discard // progress would overwrite what the user is pasting
	}
	progress := startProgress(terminal, "Reading files")
	defer progress.stop()
	in := inputs{settings, options, c.address != "" && c.terraform.mode == ""}
	found := in.find(paths)
	files := in.read(ctx, found, command.InOrStdin(), c.largestFile())
	if !in.withholdsTerraform && options.GetTerraform().GetMode() != pb.TerraformMode_TERRAFORM_MODE_OFF {
		options.Terraform.EnvVars = declaredEnvVars(files)
	}
	if c.allowEmpty && c.terraform.mode == "" {
		options.Terraform.Mode = pb.TerraformMode_TERRAFORM_MODE_LENIENT
	}
	c.withheldTerraform = found.Withheld
	progress.say("Checking")

	result.CheckResponse = &pb.CheckResponse{Verdict: pb.Verdict_VERDICT_INCOMPLETE}
	needsNewerWaivers := false
	if len(files) > 0 {
		req := &pb.CheckRequest{
			Files: files, Options: options, Waivers: settings.WaiversFor(files), UnmatchedPaths: settings.UnmatchedPaths(files),
		}
		needsNewerWaivers = slices.ContainsFunc(req.GetWaivers(), func(w *pb.Waiver) bool { return w.GetPath()+w.GetUntil() != "" })
		if result.CheckResponse, err = client.Check(ctx, req); err != nil {
			return c.failure(err)
		}
	}

	if c.format == "sarif" || needsNewerWaivers {
		if result.Catalogue, err = client.ListRules(ctx, &pb.ListRulesRequest{}); err != nil {
			return c.failure(err)
		}
	}
	// An older server would pass over both fields, and waive everywhere and for ever.
	if needsNewerWaivers && !hasRule(result.Catalogue, "input/expired-waiver") {
		return withExitCode(exitCouldNotCheck,
			errors.New("the server is too old for a waiver's path or until: upgrade it, or check without --server"))
	}
	return nil
}

func hasRule(catalogue *pb.ListRulesResponse, id string) bool {
	return slices.ContainsFunc(catalogue.GetRules(), func(r *pb.Rule) bool { return r.GetId() == id })
}
