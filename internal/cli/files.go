package cli

// What check and upgrade share: their flags, and the way from paths to a request.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli/config"
	"github.com/plumbline-k8s/plumbline/internal/cli/report"
	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
	"github.com/plumbline-k8s/plumbline/internal/service"
)

// filesCommand is a command that judges the files at some paths.
type filesCommand struct {
	*backend
	checkOptions
	// base has flags only in check.
	base       baseFlags
	format     string
	failOn     string
	configPath string
	allowEmpty bool
}

func (c *filesCommand) addFlags(command *cobra.Command, formats []string) {
	command.Args = func(_ *cobra.Command, paths []string) error {
		if len(paths) == 0 {
			return errors.New("name a file or a folder to check, or - for standard input, as in `" +
				command.CommandPath() + " .`")
		}
		return nil
	}
	flags := command.Flags()
	command.SetHelpFunc(helpWith(fileFlagGroups))
	c.register(flags)
	choiceFlag(command, &c.format, "format", "output format", formats...)
	choiceFlag(command, &c.failOn, "fail-on", "least severity that exits 1", config.FailOnValues...)
	flags.BoolVar(&c.allowEmpty, "allow-empty", false,
		"pass a run whose only fault is that no file was Plumbline's to judge")
	flags.StringVar(&c.configPath, "config", "", "settings `file` (default: the nearest .plumbline.yaml)")
	c.backend = newBackend(flags)
}

// filesRun is one run of such a command, with its files read.
type filesRun struct {
	client plumbline.Client
	inputs inputs
	files  *walk.Collection
	// request holds the files as they are on disk, and none if none were found. Screen them before they are sent.
	request *pb.CheckRequest
	// paths holds those of the files that were read, by their names in the request.
	paths    map[string]string
	gate     gate
	progress *progress
	stderr   io.Writer
	// releaseBase ends what reads the base's files.
	releaseBase func()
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
	base, releaseBase, err := c.base.open(command.Context(), command.Flags())
	if err != nil {
		return nil, err
	}
	client, err := c.connect()
	if err != nil {
		releaseBase()
		return nil, err
	}
	run := &filesRun{
		client:      client,
		gate:        gate{failOn: thresholds[c.failOn], allowEmpty: c.allowEmpty},
		stderr:      command.ErrOrStderr(),
		releaseBase: releaseBase,
	}
	tuneCollector(checkGCPolicy, checkMemoryLimit)

	terminal := command.ErrOrStderr()
	if slices.Contains(paths, walk.StdinArgument) && isTerminal(command.InOrStdin()) {
		terminal = io.Discard // progress would overwrite what the user is pasting
	}
	run.progress = startProgress(terminal, "Reading files")
	run.inputs = inputs{
		settings:           settings,
		base:               base,
		flags:              options,
		withholdsTerraform: c.address != "" && c.terraform.mode == "",
		workspace:          strings.ToValidUTF8(os.Getenv("TF_WORKSPACE"), "\ufffd"),
	}
	if base != nil {
		run.inputs.baseSettings, err = config.LoadBase(command.Context(), c.configPath, base)
		if err != nil {
			run.close()
			return nil, gitFailure(err)
		}
	}
	if err := c.read(command, paths, run); err != nil {
		run.close()
		return nil, err
	}
	run.progress.say("Checking")
	return run, nil
}

// read gives the run its files and its request. Of the files that it has already, it keeps what came from a pipe.
func (c *filesCommand) read(command *cobra.Command, paths []string, run *filesRun) error {
	in := run.inputs
	former := in.inBase()
	collection, err := walk.Collect(command.Context(), paths, walk.Options{
		Rules:              in.rules(),
		Service:            run.client,
		IsRemote:           c.address != "",
		WithholdsTerraform: in.withholdsTerraform,
		LargestFile:        c.largestFile(),
		IsMarked:           service.IsMarked,
		Stdin:              command.InOrStdin(),
		Base:               in.base,
		BaseTerraform:      former.rules().Terraform,
		Earlier:            run.files,
	})
	if err != nil {
		return c.readFailure(err)
	}
	files := in.list(collection.Found)
	run.request = &pb.CheckRequest{Files: files}
	if collection.Base != nil {
		run.request.Base = &pb.Base{Files: former.list(*collection.Base)}
	}
	bothSides := slices.Concat(files, slices.DeleteFunc(
		slices.Clone(run.request.GetBase().GetFiles()), (*pb.InputFile).GetUnchanged))
	options := in.flags
	if err := checkVarsAreUsed(options.GetTerraform().GetVars(), bothSides); err != nil {
		return err
	}
	options.Terraform = withWorkspace(options.GetTerraform(), in.workspace)
	if !in.withholdsTerraform && options.GetTerraform().GetMode() != pb.TerraformMode_TERRAFORM_MODE_OFF {
		options.Terraform.EnvVars = declaredEnvVars(bothSides)
	}
	run.files = collection
	run.paths = pathsByName(collection.Found)
	run.request.Options = options
	run.request.Severities = in.settings.Severities()
	if len(bothSides) > 0 {
		run.request.Waivers = in.settings.WaiversFor(files)
		run.request.UnmatchedPaths = in.settings.UnmatchedPaths(files)
	}
	return nil
}

// readFailure gives its exit code to an error in collecting files.
func (c *filesCommand) readFailure(err error) error {
	if _, isOfBase := errors.AsType[*walk.BaseError](err); isOfBase {
		return gitFailure(err)
	}
	if errors.Is(err, walk.ErrOutsideBase) {
		return err
	}
	return c.failure(err)
}

func (r *filesRun) close() {
	r.releaseBase()
	r.progress.stop()
	if r.files != nil && r.files.HasWithheld() {
		fmt.Fprintln(r.stderr, "plumbline: the Terraform source, variable files and state that you did not name "+
			"were not sent to the server, since they hold secrets; --terraform-mode standard sends them")
	}
	_ = r.client.Close() // every answer is in by then
}

// check sends what may be sent of a request. With no files and no base it answers itself, as the service refuses.
func (r *filesRun) check(ctx context.Context, req *pb.CheckRequest) (*pb.CheckResponse, error) {
	if len(req.GetFiles()) == 0 && r.request.GetBase() == nil {
		return &pb.CheckResponse{Verdict: pb.Verdict_VERDICT_INCOMPLETE}, nil
	}
	return r.client.Check(ctx, &pb.CheckRequest{
		Files:          r.files.Screen(req.GetFiles()),
		Base:           r.baseFor(req.GetFiles()),
		Options:        req.GetOptions(),
		Waivers:        req.GetWaivers(),
		UnmatchedPaths: req.GetUnmatchedPaths(),
		Severities:     r.request.GetSeverities(),
	})
}

func (r *filesRun) newReport(command *cobra.Command, resp *pb.CheckResponse) *report.Report {
	return &report.Report{
		CheckResponse:    resp,
		Fails:            r.gate.fails,
		Unchecked:        r.gate.unchecked(resp),
		Colour:           wantsColour(command.OutOrStdout()),
		Width:            widthOf(command.OutOrStdout()),
		PathInRepository: pathInRepository,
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
