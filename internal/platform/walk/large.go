package walk

// Forgetting large files that are none of ours as soon as they are read, so that memory follows the largest of them and
// not their sum.

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

// contentReader returns a file's content, or ErrTooLarge if it has more than most bytes.
type contentReader func(most int64) ([]byte, error)

// readContent reads a regular file, and then calls settle, which may forget it again. Large files take turns.
func (c *collector) readContent(f *File, read contentReader, settle func()) {
	data, err := read(min(c.largest(f), marks.LargestUnmarked))
	if errors.Is(err, ErrTooLarge) {
		c.largeFile.Lock()
		defer c.largeFile.Unlock()
		data, err = read(c.largest(f))
	}
	f.setContent(data, err)
	settle()
	if c.isLargeAndUnrelated(f) {
		f.data = nil
		f.SkipReason = marks.LargeAndUnmarked
		f.readAgain = func() ([]byte, error) { return read(c.largest(f)) }
	}
}

func (c *collector) isLargeAndUnrelated(f *File) bool {
	isCandidate := len(f.data) > marks.LargestUnmarked && f.Discovered && f.role == document && isYAMLOrJSON(f.Path) &&
		!f.isGivenAsVariables && !f.isUnchanged
	switch {
	case !isCandidate:
		return false
	case c.options.IsMarked != nil:
		return !c.options.IsMarked(Name(f.Path), f.data)
	default:
		return !f.survivesScreening()
	}
}

// survivesScreening reports whether Screen may leave anything of a file that was found.
func (f *File) survivesScreening() bool {
	return slices.ContainsFunc(marks.SplitDocuments(f.data), func(span marks.Span) bool {
		kind := marks.NewDocument(filepath.Base(f.Path), false, f.data[span.Start:span.End]).Kind()
		return kind == marks.Ours || kind == marks.Mixed
	})
}

// restore gives a file that was forgotten its content again, since it has turned out to be needed.
func (f *File) restore() {
	if f.readAgain == nil {
		return
	}
	f.setContent(f.readAgain())
	f.SkipReason = ""
	f.readAgain = nil
}
