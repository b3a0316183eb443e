package config

// How the settings stand to the whole repository, of which a run may see only a part.

import (
	"errors"
	"io/fs"
	"os"

	"github.com/bmatcuk/doublestar/v4"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
	"github.com/plumbline-k8s/plumbline/internal/text/pathpattern"
)

// WaiversFor returns the waivers for a run of the given files, and marks those whose place the run does not cover.
func (c *Config) WaiversFor(files []*pb.InputFile) []*pb.Waiver {
	if len(c.waivers) == 0 {
		return nil
	}
	patterns := make([]string, len(c.waivers))
	for i, w := range c.waivers {
		patterns[i] = w.GetPath()
	}
	fitsOtherFiles := pathpattern.FittingAny(patterns, c.pathsOutside(files))
	var waivers []*pb.Waiver
	for _, w := range c.waivers {
		w = proto.CloneOf(w)
		w.CoversOtherFiles = fitsOtherFiles[w.GetPath()]
		waivers = append(waivers, w)
	}
	return waivers
}

// pathsOutside lists the inputs in the settings' folder that the run lacks.
func (c *Config) pathsOutside(files []*pb.InputFile) []string {
	inRun := map[string]bool{}
	for _, f := range files {
		inRun[f.GetWaiverPath()] = true
	}
	var paths []string
	rules := walk.Rules{
		Excludes:  c.Excludes,
		Terraform: func(path string) *pb.TerraformOptions { return c.OptionsFor(path).GetTerraform() },
	}
	for _, f := range walk.Find([]string{c.folder}, rules).Files {
		if path := c.Relative(f.Path); !inRun[path] && f.SkipReason == "" && path != c.Relative(c.Path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// UnmatchedPaths returns the paths under releases that fit nothing in the run, nor in the settings' folder.
func (c *Config) UnmatchedPaths(files []*pb.InputFile) []*pb.UnmatchedPath {
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = f.GetWaiverPath()
	}
	fitsInRun := pathpattern.FittingAny(c.releasePatterns(), paths)
	var unmatched []*pb.UnmatchedPath
	for _, entry := range c.releases {
		if !fitsInRun[entry.pattern] && !c.fitsAnyOnDisk(entry.pattern) {
			unmatched = append(unmatched, &pb.UnmatchedPath{Pattern: entry.pattern, Location: entry.location})
		}
	}
	return unmatched
}

func (c *Config) fitsAnyOnDisk(pattern string) bool {
	found := errors.New("found")
	stop := func(string, fs.DirEntry) error { return found }
	err := doublestar.GlobWalk(os.DirFS(c.folder), pathpattern.Clean(pattern), stop, doublestar.WithNoFollow())
	return errors.Is(err, found)
}
