package cli

// Whether a change passes only by what it writes into the settings.

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	"github.com/plumbline-k8s/plumbline/internal/cli/config"
	"github.com/plumbline-k8s/plumbline/internal/cli/report"
	"github.com/plumbline-k8s/plumbline/internal/service"
)

// passesByOwnSettings reports whether a run that passes would not with the base's waivers, exclusions, severities,
// failOn and Terraform modes. It decides in process, so that no server gets a file which the settings now keep back.
func (c *checkCommand) passesByOwnSettings(command *cobra.Command, paths []string, run *filesRun) (bool, error) {
	in := run.inputs
	if in.base == nil || in.settings.IsSameAs(in.baseSettings) {
		return false, nil
	}
	in.settings = in.baseSettings.WithReleasesOf(in.settings)
	failOn := cmp.Or(in.settings.FailOn, config.FailOnValues[0])
	if command.Flags().Changed("fail-on") {
		failOn = c.failOn
	}
	second := &filesRun{
		client: plumbline.FromConn(service.New(c.limits).Conn()),
		inputs: in,
		files:  run.files,
		gate:   gate{failOn: thresholds[failOn], allowEmpty: c.allowEmpty},
	}
	if err := c.read(command, paths, second); err != nil {
		return false, err
	}
	resp, err := second.check(command.Context(), second.request)
	if err != nil {
		return false, c.failure(err)
	}
	return !passes(second.newReport(command, resp)), nil
}

func passes(result *report.Report) bool {
	return result.Unchecked == "" && !slices.ContainsFunc(result.GetFindings(), result.Fails)
}
