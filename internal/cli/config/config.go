// Package config reads .plumbline.yaml: excluded paths, releases by path, and waivers.
package config

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
)

// Config is one settings file. Its zero has no settings.
type Config struct {
	// Path is the file's; its patterns are relative to the folder that holds it.
	Path    string
	Waivers []*pb.Waiver

	folder, workingDir string // absolute
	exclude            []string
	releases           []releasesByPath
}

type releasesByPath struct {
	pattern string
	options *pb.CheckOptions
}

// Load reads the file at path. Without a path it reads the nearest .plumbline.yaml, if there is one.
func Load(ctx context.Context, path string) (*Config, error) {
	workingDir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if path == "" {
		path = nearest(workingDir)
		if path == "" {
			return &Config{}, nil
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	c := &Config{Path: path, workingDir: workingDir}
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
	return c, nil
}

// nearest looks in the working folder, and above it only within a Git repository: a stray file in
// a home or temporary folder must not waive anything.
func nearest(workingDir string) string {
	exists := func(path ...string) bool {
		_, err := os.Lstat(filepath.Join(path...))
		return err == nil
	}
	found := ""
	for folder, relative := workingDir, "."; ; folder, relative = filepath.Dir(folder), filepath.Join(relative, "..") {
		if found == "" && exists(folder, walk.ConfigFile) {
			found = filepath.Join(relative, walk.ConfigFile)
		}
		if found == walk.ConfigFile || exists(folder, ".git") {
			return found
		}
		if folder == filepath.Dir(folder) {
			return ""
		}
	}
}

func (c *Config) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.workingDir, path)
}

// matches reports whether the pattern fits the path, or a folder above it.
func (c *Config) matches(pattern, path string) bool {
	relative, err := filepath.Rel(c.folder, c.absolute(path))
	if err != nil {
		return false
	}
	relative, pattern = filepath.ToSlash(relative), strings.Trim(strings.TrimPrefix(pattern, "./"), "/")
	return doublestar.MatchUnvalidated(pattern, relative) || doublestar.MatchUnvalidated(pattern+"/**", relative)
}

// Excludes reports whether a file or folder is not to be checked.
func (c *Config) Excludes(path string) bool {
	for _, pattern := range c.exclude {
		if c.matches(pattern, path) {
			return true
		}
	}
	return false
}

// ReleasesFor returns the releases that the file's path is given; nil if none. A later entry wins over an earlier one.
func (c *Config) ReleasesFor(path string) *pb.CheckOptions {
	var options *pb.CheckOptions
	for _, entry := range c.releases {
		if c.matches(entry.pattern, path) {
			if options == nil {
				options = &pb.CheckOptions{}
			}
			proto.Merge(options, entry.options)
		}
	}
	return options
}
