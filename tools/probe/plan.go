package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/offline"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/pair"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/row"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/samples"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/survey"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/workspace"
)

// job is what the plan command was asked to do.
type job struct {
	terraform string
	provider  workspace.Provider
	samples   samples.Table
	// only matches the paths to probe, each after its kind.
	only   *regexp.Regexp
	output string
}

// planCommand probes one provider release, writes the rows, and compares them.
func planCommand(ctx context.Context, arguments []string) error {
	asked, err := parseJob(arguments)
	if err != nil {
		return err
	}
	return offline.Run(ctx, func() error { return asked.run(ctx) })
}

func parseJob(arguments []string) (job, error) {
	asked := job{only: regexp.MustCompile("")}
	flags := flag.NewFlagSet("probe plan", flag.ExitOnError)
	binary := flags.String("terraform", "terraform", "Terraform's `binary`")
	flags.TextVar(asked.only, "only", asked.only, "probe only each KIND.PATH that this `regexp` matches")
	err := flags.Parse(arguments)
	if err != nil || flags.NArg() != 2 {
		return job{}, errUsage
	}
	found, err := exec.LookPath(*binary)
	if err != nil {
		return job{}, err
	}
	asked.terraform, err = filepath.Abs(found)
	if err != nil {
		return job{}, err
	}
	asked.provider, err = workspace.ProviderAt(flags.Arg(0))
	if err != nil {
		return job{}, err
	}
	asked.output = flags.Arg(1)
	asked.samples, err = samples.Load(asked.provider.Name)
	return asked, err
}

func (j job) run(ctx context.Context) error {
	folder, err := os.MkdirTemp("", "probe")
	if err != nil {
		return err
	}
	rows, err := j.probe(ctx, folder)
	err = errors.Join(err, os.RemoveAll(folder))
	if err != nil {
		return err
	}
	var content bytes.Buffer
	err = row.Write(&content, rows)
	if err != nil {
		return err
	}
	err = os.WriteFile(j.output, content.Bytes(), 0o644)
	if err != nil {
		return err
	}
	return compareCommand(ctx, []string{j.output})
}

// probe returns the rows of every kind. It prints each pair that was refused, since that is a gap in the samples
// or a rule of the provider's, and only a reader can tell which.
func (j job) probe(ctx context.Context, folder string) ([]row.Row, error) {
	proxy := offline.RefusingProxy()
	defer proxy.Close()
	root, err := workspace.Open(ctx, folder, workspace.Options{
		Terraform: j.terraform,
		Provider:  j.provider,
		Settings:  j.samples.Settings,
		Proxy:     proxy.URL,
	})
	if err != nil {
		return nil, err
	}
	var rows []row.Row
	for _, kind := range j.samples.Kinds {
		fields, err := root.Fields(kind)
		if err != nil {
			return nil, err
		}
		pairs := slices.DeleteFunc(pair.All(kind, fields, j.samples), func(probed pair.Pair) bool {
			return !j.only.MatchString(kind + "." + probed.Path)
		})
		fmt.Fprintf(os.Stderr, "%s: planning %d pairs\n", kind, len(pairs))
		kindSurvey := survey.Survey{Planner: root, Kind: kind, Release: j.provider.Release, Fields: fields}
		result, err := kindSurvey.Run(ctx, pairs)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", kind, err)
		}
		for _, refused := range result.Refused {
			fmt.Fprintf(os.Stderr, "  not planned: %s %s: %s\n", refused.Pair.Change, refused.Pair.Path, refused.Reason)
		}
		rows = append(rows, result.Rows...)
	}
	return rows, nil
}
