package walk

// Reading the base's files, once those of the change are known.

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

// collectBase walks the same paths in the base. It has no state and no plan of its own, which would be out of date.
func (c *collector) collectBase(ctx context.Context, paths []string) (*Found, error) {
	base := c.options.Base
	rules := c.Rules
	if c.options.BaseTerraform != nil {
		rules.Terraform = c.options.BaseTerraform
	}
	b := newCollector(newWalker(base.former, rules), c.options)
	b.change = c
	b.repositories = c.repositories
	b.skippedFolder = base.folder
	b.otherSide = base.working
	var covered []string
	for _, path := range paths {
		switch {
		case c.isStdin(path):
		case base.covers(path):
			covered = append(covered, path)
		case c.tree.isFolder(path):
			return nil, fmt.Errorf("%s: %w", path, ErrOutsideBase)
		}
	}
	b.bounds = c.bounds
	b.nameKinds = c.nameKinds
	if err := b.collect(ctx, covered); err != nil {
		return nil, err
	}
	if err := b.baseError(); err != nil {
		return nil, err
	}
	b.Files = slices.DeleteFunc(b.Files, func(f *File) bool { return f.role == state || f.isOutdated })
	for _, f := range c.Files {
		if f.role == state {
			b.list(unchangedCopy(f))
		}
	}
	for _, f := range b.Files {
		b.compareUnread(f)
	}
	return &b.Found, nil
}

func (c *collector) baseError() error {
	if c.tree.failure != nil {
		return c.tree.failure
	}
	for _, f := range c.Files {
		if isOfBase(f.Err) {
			return f.Err
		}
	}
	return nil
}

// twinOf returns the change's file of the same path as one of the base; nil if there is none.
func (c *collector) twinOf(f *File) *File { return c.change.byPath[filepath.Clean(f.Path)] }

func unchangedCopy(f *File) *File {
	twin := *f
	twin.isUnchanged = true
	return &twin
}

// baseReader returns what reads a file of the base. That, unlike baseReader, is safe to call beside others.
func (c *collector) baseReader(f *File) func() {
	base := c.options.Base
	twin := c.twinOf(f)
	if !f.isReadable() || f.role == state {
		return func() {}
	}
	found, err := c.tree.locate(f.Path)
	switch {
	case err != nil && f.isGivenAsVariables:
		return func() { c.standIn(f, twin) }
	case err != nil:
		return func() { f.Err = err }
	case twin != nil && twin.SkipReason == "" && base.isShared(found.path) && twin.realPath == found.path:
		return func() { c.share(f, twin) }
	}
	var current []byte
	if twin != nil {
		current = twin.data
	}
	readFormer := base.reader(found.path)
	read := func(most int64) ([]byte, error) { return readFormer(current, most) }
	return func() { c.readContent(f, read, func() { c.compareRead(f, twin) }) }
}

// compareRead finds out whether a file of the base that has been read is the same as the change's, which may be nil.
func (c *collector) compareRead(f, twin *File) {
	if f.Err == nil && twin != nil && twin.isReadable() && bytes.Equal(f.data, twin.data) {
		c.share(f, twin)
		return
	}
	f.isOutdated = f.Err == nil && f.isStateOrPlan()
	c.classify(f)
}

// standIn is for a given variable file that the base lacks. If it is new, the base had none of its values.
func (c *collector) standIn(f, twin *File) {
	switch {
	case twin != nil && (c.options.Base.history.isUntracked(twin.realPath) || !twin.isReadable()):
		c.share(f, twin)
	case marks.Shared.JSONName.Fits(f.Path):
		f.data = []byte("{}\n")
	default:
		f.data = []byte("\n")
	}
}

// share makes a file of the base the same as the change's, unless only one of the two is kept back.
func (c *collector) share(f, twin *File) {
	if f.role == needed && twin.role == document {
		c.change.sendWhole(twin)
	}
	f.data = twin.data
	f.Err = twin.Err
	f.role = twin.role
	f.isWithheld = twin.isWithheld && !f.isGivenAsVariables
	f.isUnchanged = f.isWithheld == twin.isWithheld
}

func (f *File) isStateOrPlan() bool {
	if f.role != document || f.isGivenAsVariables || marks.Shared.YAMLName.Fits(f.Path) {
		return false
	}
	text := f.asDocument()
	return text.IsPlan() || text.Kind() == marks.State
}

// compareUnread finds out whether a path that is only listed is so in the change too.
func (c *collector) compareUnread(f *File) {
	twin := c.twinOf(f)
	if twin == nil || f.SkipReason == "" && f.linkTarget == "" {
		return
	}
	f.isUnchanged = f.SkipReason == twin.SkipReason && f.linkTarget == twin.linkTarget
}
