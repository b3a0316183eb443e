// Package config reads .plumbline.yaml: excluded paths, options by path, waivers, and what fails a run.
package config

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
	"github.com/plumbline-k8s/plumbline/internal/text/pathpattern"
)

// Config is one settings file. Its zero has no settings.
type Config struct {
	// Path is the file's; its patterns are relative to the folder that holds it.
	Path string
	// FailOn is one of the values of --fail-on; empty if it is not set.
	FailOn string

	folder, workingDir string // absolute
	text               []byte
	exclude            []string
	waivers            []*pb.Waiver
	releases           []releasesByPath
	severities         map[string]pb.Severity

	excludeIndex, releasesIndex *pathpattern.Index
	// releasesFrom are the settings that give all options but the Terraform mode in place of these; nil if none do.
	releasesFrom *Config
}

type releasesByPath struct {
	pattern  string
	options  *pb.CheckOptions
	location *pb.SourceLocation
}

// Load reads the file at path. Without a path it reads the nearest .plumbline.yaml, if there is one.
func Load(ctx context.Context, path string) (*Config, error) {
	exists := func(path string) bool {
		_, err := os.Lstat(path)
		return err == nil
	}
	return load(ctx, path, exists, os.ReadFile)
}

// LoadBase is Load in the base of a change. Settings that are missing or mistaken there count as none, so that a change
// can mend them. The error is a *walk.BaseError.
func LoadBase(ctx context.Context, path string, base *walk.Base) (*Config, error) {
	read := func(path string) ([]byte, error) { return base.ReadFile(path, int64(limit.Local().YAMLSize)) }
	c, err := load(ctx, path, base.Has, read)
	if _, isOfBase := errors.AsType[*walk.BaseError](err); isOfBase {
		return nil, err
	}
	return cmp.Or(c, &Config{}), nil
}

func load(
	ctx context.Context, path string, exists func(string) bool, read func(string) ([]byte, error),
) (*Config, error) {
	workingDir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if path == "" {
		path = nearest(workingDir, exists)
		if path == "" {
			return &Config{}, nil
		}
	}
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	c := &Config{Path: path, workingDir: workingDir, text: data}
	c.folder = filepath.Dir(c.absolute(path))
	documents, err := document.Open(data).Parse(ctx, limit.Local())
	switch {
	case err != nil:
	case len(documents) > 1:
		err = errors.New("it must hold one document")
	case len(documents) == 1:
		err = c.read(documents[0])
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	c.excludeIndex = pathpattern.NewIndex(c.exclude)
	c.releasesIndex = pathpattern.NewIndex(c.releasePatterns())
	return c, nil
}

// nearest returns the path of the nearest settings file; "" if there is none. It looks above the working folder only
// within a Git repository, because a stray file in a home or temporary folder must not waive anything.
func nearest(workingDir string, exists func(path string) bool) string {
	name := marks.Shared.SettingsFile
	if exists(filepath.Join(workingDir, name)) {
		return name
	}
	repository := walk.RepositoryRoot(workingDir)
	if repository == "" {
		return ""
	}
	upwards := "."
	for folder := workingDir; folder != repository; {
		folder = filepath.Dir(folder)
		upwards = filepath.Join(upwards, "..")
		if exists(filepath.Join(folder, name)) {
			return filepath.Join(upwards, name)
		}
	}
	return ""
}

func (c *Config) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.workingDir, path)
}

// Relative returns a path as the patterns see it.
func (c *Config) Relative(path string) string {
	relative, err := filepath.Rel(c.folder, c.absolute(path))
	if err != nil {
		return walk.Name(path)
	}
	if !filepath.IsLocal(relative) {
		return walk.Name(cmp.Or(c.relativeWithoutLinks(path), relative))
	}
	return walk.Name(relative)
}

// relativeWithoutLinks returns a path from the settings' folder once symbolic links are followed in both; "" if it lies
// outside that folder even then.
func (c *Config) relativeWithoutLinks(path string) string {
	folder, folderErr := filepath.EvalSymlinks(c.folder)
	parent, parentErr := filepath.EvalSymlinks(filepath.Dir(c.absolute(path)))
	relative, err := filepath.Rel(folder, filepath.Join(parent, filepath.Base(path)))
	if errors.Join(folderErr, parentErr, err) != nil || !filepath.IsLocal(relative) {
		return ""
	}
	return relative
}

// HasFilter reports whether the options limit a kOps update. The two lists are one setting, and are replaced together.
func HasFilter(options *pb.CheckOptions) bool {
	return len(options.GetInstanceGroups())+len(options.GetInstanceGroupRoles()) > 0
}

// Severities returns the severity that each named rule's findings get in place of their own.
func (c *Config) Severities() map[string]pb.Severity { return c.severities }

// Excludes reports whether a file or folder is not to be checked.
func (c *Config) Excludes(path string) bool {
	return len(c.exclude) > 0 && len(c.excludeIndex.Fitting(c.Relative(path))) > 0
}

// IsSameAs reports whether two settings are read from the same path and text.
func (c *Config) IsSameAs(other *Config) bool {
	return c.Path == other.Path && bytes.Equal(c.text, other.text)
}

// WithReleasesOf returns these settings with the releases and variables of others. The Terraform modes stay, since a
// root that is read on only one side of a change would seem to be new, or deleted.
func (c *Config) WithReleasesOf(other *Config) *Config {
	mixed := *c
	mixed.releasesFrom = other
	return &mixed
}

// OptionsFor returns the options that the file's path is given; nil if none.
func (c *Config) OptionsFor(path string) *pb.CheckOptions {
	own := c.ownOptionsFor(path)
	if c.releasesFrom == nil {
		return own
	}
	options := c.releasesFrom.OptionsFor(path)
	if options.GetTerraform() == nil && own.GetTerraform() == nil {
		return options
	}
	options = cmp.Or(options, &pb.CheckOptions{})
	options.Terraform = cmp.Or(options.GetTerraform(), &pb.TerraformOptions{})
	options.Terraform.Mode = own.GetTerraform().GetMode()
	return options
}

// ownOptionsFor lets a later entry win over an earlier one.
func (c *Config) ownOptionsFor(path string) *pb.CheckOptions {
	if len(c.releases) == 0 {
		return nil
	}
	var options *pb.CheckOptions
	for _, position := range c.releasesIndex.Fitting(c.Relative(path)) {
		entry := c.releases[position]
		options = cmp.Or(options, &pb.CheckOptions{})
		if HasFilter(entry.options) {
			options.InstanceGroups = nil
			options.InstanceGroupRoles = nil
		}
		if options.GetTerraform() != nil && len(entry.options.GetTerraform().GetVarFiles()) > 0 {
			options.Terraform.VarFiles = nil
		}
		proto.Merge(options, entry.options)
	}
	return options
}

func (c *Config) releasePatterns() []string {
	patterns := make([]string, len(c.releases))
	for i, entry := range c.releases {
		patterns[i] = entry.pattern
	}
	return patterns
}
