package walk

// Reading what a walk has found, and what that needs.

import (
	"context"
	"io"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/parallel"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

// The argument that stands for standard input, and the name that it has in a request.
const (
	StdinArgument = "-"
	StdinName     = "<stdin>"
)

// Options say how files are collected.
type Options struct {
	Rules
	// Service says what Terraform source needs.
	Service pb.DecisionServiceClient
	// IsRemote is true if the files will leave this process.
	IsRemote bool
	// WithholdsTerraform keeps back the content of Terraform's files, unless they are named.
	WithholdsTerraform bool
	// LargestFile is in bytes. A larger file gets ErrTooLarge.
	LargestFile int64
	// IsMarked reports whether the service would read a large file that was found. If it is nil, the marks decide.
	IsMarked func(name string, data []byte) bool
	// Stdin is read for StdinArgument. If it is nil, that is a name like any other.
	Stdin io.Reader
	// Base holds the files as they were before a change; nil if no change is to be judged.
	Base *Base
	// BaseTerraform gives the options that held for a path in the base; nil if they are those of the Rules.
	BaseTerraform func(path string) *pb.TerraformOptions
	// Earlier is a collection of the same paths, or nil. It gives what can be read only once, such as a pipe.
	Earlier *Collection
}

// Collection is the files of one check, read.
type Collection struct {
	Found
	// Base is nil unless the options have one.
	Base     *Found
	isRemote bool
}

// HasWithheld reports whether WithholdsTerraform kept anything back.
func (c *Collection) HasWithheld() bool {
	isWithheld := func(f *File) bool { return f.isWithheld }
	return slices.ContainsFunc(c.Files, isWithheld) || c.Base != nil && slices.ContainsFunc(c.Base.Files, isWithheld)
}

type collector struct {
	*walker
	options Options
	// unread is the position of the first file that has not been read yet.
	unread int
	// answers holds what the service has said, by the key of the question.
	answers   map[string]answer
	lastReply reply
	// variableFilesBelow is by the service's name for a folder.
	variableFilesBelow map[string][]*File
	// neededCount is how many files have been added because source reads them.
	neededCount int
	// change is the collector of the changed side, if this one is the base's.
	change *collector
	// largeFile is held while a large file is read and looked at.
	largeFile sync.Mutex
}

func newCollector(w *walker, options Options) *collector {
	return &collector{walker: w, options: options, answers: map[string]answer{}}
}

// Collect finds and reads the files at some paths, with the modules and the state that their Terraform source needs.
// A file's own error stays with the file; the one that is returned is the service's, the base's or the context's.
func Collect(ctx context.Context, paths []string, options Options) (*Collection, error) {
	c := newCollector(newWalker(newTree(newDisk()), options.Rules), options)
	if base := options.Base; base != nil {
		c.tree = base.working
		c.skippedFolder = base.folder
		c.otherSide = base.former
	}
	if err := c.collect(ctx, paths); err != nil {
		return nil, err
	}
	collection := &Collection{Found: c.Found, isRemote: options.IsRemote}
	if options.Base == nil {
		return collection, nil
	}
	base, err := c.collectBase(ctx, paths)
	if err != nil {
		return nil, err
	}
	collection.Base = base
	return collection, nil
}

// collect reads what is at some paths, and what that needs.
func (c *collector) collect(ctx context.Context, paths []string) error {
	c.addPaths(paths)
	c.addWhatIsBesideSource()
	for _, path := range paths {
		if !c.isStdin(path) {
			c.addToolVersionsAbove(path)
		}
		if c.options.Base != nil && len(c.Files) == 0 { // the request's options must name files that it has
			c.addVariablesGivenFor(path)
		}
	}
	if err := c.addWhatSourceNeeds(ctx); err != nil {
		return err
	}
	c.dropOtherToolVersions()
	return nil
}

func (c *collector) addWhatIsBesideSource() {
	isSeen := map[string]bool{}
	for _, f := range c.Files {
		folder := filepath.Dir(f.Path)
		if f.role != source || !f.isReadable() || isSeen[folder] {
			continue
		}
		isSeen[folder] = true
		for _, name := range marks.Shared.BesideSource {
			c.addFound(filepath.Join(folder, name), besideSource)
		}
	}
}

// addVariablesGivenFor adds the files of a path's var_files, even if they are excluded. To give one is to name it.
func (c *collector) addVariablesGivenFor(path string) {
	for _, name := range c.Terraform(path).GetVarFiles() {
		if c.byPath[filepath.Clean(name)] == nil {
			c.list(&File{Path: name})
		}
		given := c.byPath[filepath.Clean(name)]
		given.restore()
		if c.options.WithholdsTerraform || given.SkipReason != "" {
			given.Discovered = false
			given.SkipReason = ""
		}
		given.isGivenAsVariables = true
		given.isWithheld = false
	}
}

// readNewFiles reads the files that were added since its last call, and returns them.
func (c *collector) readNewFiles(ctx context.Context) ([]*File, error) {
	for _, f := range c.Files[c.unread:] {
		c.addVariablesGivenFor(f.Path)
	}
	files := c.Files[c.unread:]
	c.unread = len(c.Files)
	readers := make([]func(), len(files))
	for i, f := range files {
		f.realPath = c.tree.realPath(f.Path)
		if !c.isStdin(f.Path) {
			f.repositoryPath = c.repositoryPath(f.Path)
		}
		if f.isReadable() && c.isNamedLinkOut(f) {
			f.Err = &fs.PathError{Op: "open", Path: f.Path, Err: ErrLinkOut}
		}
		f.isStream = c.isStdin(f.Path) || !c.tree.isRegular(f.Path)
		if c.change != nil {
			readers[i] = c.baseReader(f)
		} else {
			readers[i] = func() { c.read(f) }
		}
	}
	return files, parallel.Each(ctx, len(files), runtime.GOMAXPROCS(0), func(i int) error {
		readers[i]()
		return nil
	})
}

func (c *collector) isStdin(path string) bool { return path == StdinArgument && c.options.Stdin != nil }

func (c *collector) read(f *File) {
	isStdin := c.isStdin(f.Path)
	if isStdin {
		f.Path = StdinName
	}
	earlier := c.options.Earlier.stream(f)
	switch {
	case earlier != nil:
		f.data, f.Err = earlier.data, earlier.Err
	case isStdin:
		f.data, f.Err = ReadAll(c.options.Stdin, c.options.LargestFile)
	case f.isReadable() && f.isStream:
		f.setContent(ReadFile(f.Path, c.largest(f)))
	case f.isReadable():
		read := func(most int64) ([]byte, error) { return readRegularFile(f.Path, most) }
		c.readContent(f, read, func() { c.classify(f) })
	}
}

// stream returns the collection's file of the same path, if it is one that can't be read again; or else nil.
func (c *Collection) stream(f *File) *File {
	if c == nil || !f.isStream || !f.isReadable() {
		return nil
	}
	for _, earlier := range c.Files {
		if earlier.Path == f.Path {
			return earlier
		}
	}
	return nil
}

func (c *collector) largest(f *File) int64 {
	if f.role == needed {
		return min(c.options.LargestFile, int64(marks.Shared.LargestNeededFile))
	}
	return c.options.LargestFile
}

// classify decides whether the content of a file that has been read is kept back.
func (c *collector) classify(f *File) {
	if f.role == needed && !isOfBase(f.Err) && (f.Err != nil || c.keepsBack(f)) {
		f.SkipReason = marks.Shared.Texts.NeededKeptBack
		f.setContent(nil, nil)
	}
	if !f.Discovered || f.isGivenAsVariables || f.Err != nil {
		return
	}
	if c.options.IsRemote && f.role == document && f.asDocument().Kind() == marks.State {
		f.role = state
		c.skipIfModeIsOff(f)
	}
	f.isWithheld = c.options.WithholdsTerraform && f.IsTerraform() && f.isReadable()
}
