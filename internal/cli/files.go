package cli

// What check and upgrade share: their flags, and the way from paths to a request.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli/config"
	"github.com/plumbline-k8s/plumbline/internal/cli/report"
)

// filesCommand is a command that judges the files at some paths.
type filesCommand struct {
	*backend
	checkOptions
	format, failOn, configPath string
	allowEmpty                 bool
}

func (c *filesCommand) addFlags(command *cobra.Command, formats []string) {
	command.Args = func(_ *cobra.Command, paths []string) error {
		if len(paths) == 0 {
			return errors.New("name a file or a folder to check, or - for standard input, as in `" + command.CommandPath() + " .`")
		}
		return nil
	}
	flags := command.Flags()
	flags.SortFlags = false
	c.register(flags)
	choiceFlag(command, &c.format, "format", "output format", formats...)
	choiceFlag(command, &c.failOn, "fail-on", "least severity that exits 1", config.FailOnValues...)
	flags.BoolVar(&c.allowEmpty, "allow-empty", false,
		"pass a run whose only fault is that no file was Plumbline's to judge; implies --terraform-mode lenient")
	flags.StringVar(&c.configPath, "config", "", "settings `file` (default: the nearest .plumbline.yaml)")
	c.backend = newBackend(flags)
}

// filesRun is one run of such a command, with its files read.
type filesRun struct {
	client plumbline.Client
	// request has no files if none were found.
	request *pb.CheckRequest
	// paths holds those of the files that were read, by their names in the request.
	paths    map[string]string
	gate     gate
	progress *progress
}

// start reads the files. The caller closes the run.
func (c *filesCommand) start(command *cobra.Command, paths []string) (*filesRun, error) {
	options, err := c.build(command.Flags())
	if err != nil {
		return nil, err
	}
	settings, err := config.Load(command.Context(), c.configPath)
	if err != nil {
		return nil, withExitCode(exitUsage, err)
	}
	if settings.FailOn != "" && !command.Flags().Changed("fail-on") {
		c.failOn = settings.FailOn
	}
	run := &filesRun{gate: gate{failOn: thresholds[c.failOn], allowEmpty: c.allowEmpty}}
	if run.client, err = c.connect(); err != nil {
		return nil, err
	}
	tuneCollector(checkGCPercent, checkMemoryLimit)

	in := inputs{settings, options, c.address != "" && c.terraform.mode == ""}
	found := in.find(paths)
	if found.Withheld {
		fmt.Fprintln(command.ErrOrStderr(), "plumbline: the Terraform source, variable files and state that you did not name were not sent "+
			"to the server, since they hold secrets; --terraform-mode strict or lenient sends them")
	}
	terminal := command.ErrOrStderr()
	if slices.Contains(paths, stdinArgument) && isTerminal(command.InOrStdin()) {
		terminal = io.Discard // progress would overwrite what the user is pasting
	}
	run.progress = startProgress(terminal, "Reading files")
	files := in.read(command.Context(), found, command.InOrStdin(), c.largestFile())
	if err := checkVarsAreUsed(options.GetTerraform().GetVars(), files); err != nil {
		run.close()
		return nil, err
	}
	if !in.withholdsTerraform && options.GetTerraform().GetMode() != pb.TerraformMode_TERRAFORM_MODE_OFF {
		options.Terraform.EnvVars = declaredEnvVars(files)
	}
	if c.allowEmpty && c.terraform.mode == "" {
		options.Terraform.Mode = pb.TerraformMode_TERRAFORM_MODE_LENIENT
	}
	run.request, run.paths = &pb.CheckRequest{Files: files, Options: options}, pathsByName(found)
	if len(files) > 0 {
		run.request.Waivers, run.request.UnmatchedPaths = settings.WaiversFor(files), settings.UnmatchedPaths(files)
	}
	run.progress.say("Checking")
	return run, nil
}

func (r *filesRun) close() {
	r.progress.stop()
	_ = r.client.Close() // every answer is in by then
}

// check answers by itself if there are no files, which the service refuses.
func (r *filesRun) check(ctx context.Context, req *pb.CheckRequest) (*pb.CheckResponse, error) {
	if len(req.GetFiles()) == 0 {
		return &pb.CheckResponse{Verdict: pb.Verdict_VERDICT_INCOMPLETE}, nil
	}
	return r.client.Check(ctx, req)
}

func (r *filesRun) newReport(command *cobra.Command, resp *pb.CheckResponse) *report.Report {
	return &report.Report{
		CheckResponse: resp, Fails: r.gate.fails, Unchecked: r.gate.unchecked(resp),
		Colour: wantsColour(command.OutOrStdout()), Width: widthOf(command.OutOrStdout()), PathInRepository: pathInRepository,
	}
}

// conclude gives the exit code, once the report is printed. gated are the findings that can fail the run.
func (c *filesCommand) conclude(result *report.Report, gated []*pb.Finding) error {
	switch {
	case result.Unchecked != "" && c.format != "text":
		return withExitCode(exitCouldNotCheck, errors.New("incomplete: "+result.Unchecked))
	case result.Unchecked != "":
		return &exit{code: exitCouldNotCheck}
	case slices.ContainsFunc(gated, result.Fails):
		return &exit{code: exitFindings}
	default:
		return nil
	}
}
