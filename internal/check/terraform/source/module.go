package source

import (
	"bytes"
	"maps"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// module is a folder of source, or a file of another name.
type module struct {
	folder string
	files  []*input.File // in name order
	// isAlone is true of a file of another name.
	isAlone bool
	// isDownloaded is true of code that is judged only where a root calls it.
	isDownloaded bool
	// isPartial is true if the caller left out one of its files.
	isPartial bool

	isRead bool
	// source is nil if any file has a fault.
	source *syntax.Module
}

func isNamed(f *input.File) bool { return !f.Discovered }

var nameTaken = &diagnose.Diagnosis{
	Problem: "a later file has the same name and other content",
	Remedy:  "Give each file its path as its name; with curl, as in -F 'file=@a/main.tf;filename=a/main.tf'.",
}

// selectFiles keeps the last file of each name, unless OpenTofu's hides it.
func (m *module) selectFiles() {
	byPath := map[string]*input.File{}
	for _, f := range m.files {
		if f.Content == nil && f.Fault == nil {
			m.isPartial = true
			continue
		}
		if earlier := byPath[f.Path()]; earlier != nil && (earlier.Discovered || bytes.Equal(earlier.Data, f.Data)) {
			earlier.MarkSkipped("it is given again")
		} else if earlier != nil {
			earlier.MarkUnreadable(nameTaken)
		}
		byPath[f.Path()] = f
	}
	m.files = nil
	for _, name := range slices.Sorted(maps.Keys(byPath)) {
		if byPath[tfname.HiddenBy(name)] != nil {
			byPath[name].MarkSkipped("OpenTofu's file of the same name takes its place")
		} else {
			m.files = append(m.files, byPath[name])
		}
	}
}

func (m *module) read(out *reader.Results) {
	if m.isRead {
		return
	}
	m.isRead = true
	var parsed []*syntax.File
	for f := range reader.Each(out, m.files) {
		if text, isDownloaded := f.Content.(downloadedText); isDownloaded {
			result := parse(f, text, out.Quota(), parseSource)
			if f.Content = result.Content; result.Diagnosis != nil {
				f.MarkUnreadable(result.Diagnosis)
			}
		}
		if file, isParsed := f.Content.(*syntax.File); isParsed {
			parsed = append(parsed, file)
		}
	}
	if len(parsed) < len(m.files) {
		return
	}
	source, err := syntax.NewModule(parsed)
	if err != nil {
		i := slices.IndexFunc(m.files, func(f *input.File) bool { return f.Name == err.At.Filename })
		m.files[i].MarkUnreadable(explain(err, nil))
	}
	m.source = source
}
