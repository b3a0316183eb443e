package terraform

// Grouping files of source into modules.

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// module is a folder of source, or one file of source that is not named as source is.
type module struct {
	folder string
	files  []*input.File // in the order of their names
	// isDownloaded is true of code that is judged only where a root calls it.
	isDownloaded bool
	// mayLackFiles is true of a file that stands alone, and of a folder of which the caller left a file out.
	mayLackFiles, standsAlone bool
	// unit is nil unless Terragrunt puts the module together.
	unit *unit

	isParsed bool
	// source is nil if any file has a fault.
	source *syntax.Module
}

// readModules returns the user's own modules, in the order of their folders. Files that stand alone come last.
func (l *loader) readModules(files []*input.File) []*module {
	var own, alone []*module
	for _, f := range files {
		switch {
		case f.LinkTarget != "":
			l.links[f.Path()] = f.LinkTarget
		case isOff(f) || !isSource(f) || isUntouched(f):
		case !tfname.IsSource(f.Path()):
			m := &module{folder: f.Folder(), files: []*input.File{f}, mayLackFiles: true, standsAlone: true}
			alone = append(alone, m)
		case l.modules[f.Folder()] == nil:
			l.modules[f.Folder()] = &module{folder: f.Folder(), files: []*input.File{f}}
		default:
			l.modules[f.Folder()].files = append(l.modules[f.Folder()].files, f)
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(l.modules)) {
		m := l.modules[folder]
		m.selectFiles()
		// Whoever names a downloaded file without its root asks for it to be judged.
		above, _, _ := strings.Cut("/"+folder, "/"+tfname.DataFolder+"/")
		hasRoot := l.modules[path.Clean(strings.TrimPrefix(above, "/"))] != nil
		m.isDownloaded = tfname.IsDownloaded(folder) && (hasRoot || !slices.ContainsFunc(m.files, isNamed))
		switch {
		case len(m.files) == 0:
			delete(l.modules, folder)
		case !m.isDownloaded:
			own = append(own, m)
		}
	}
	own = append(own, alone...)
	for _, m := range own {
		l.parseModule(m)
	}
	return own
}

var nameTaken = &diagnose.Diagnosis{
	Problem: "a later file has the same name and other content",
	Remedy:  "Give each file its path as its name; with curl, as in -F 'file=@a/main.tf;filename=a/main.tf'.",
}

// selectFiles keeps the last file of each name, unless OpenTofu's file of that name hides it.
func (m *module) selectFiles() {
	byPath := map[string]*input.File{}
	for _, f := range m.files {
		earlier := byPath[f.Path()]
		switch {
		case f.Content == nil && f.Fault == nil:
			m.mayLackFiles = true
			continue
		case earlier == nil:
		case earlier.Discovered || bytes.Equal(earlier.Data, f.Data):
			earlier.MarkSkipped("it is given again")
		default:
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

// parseModule sets a module's source, unless that has been tried already.
func (l *loader) parseModule(m *module) {
	if m.isParsed {
		return
	}
	m.isParsed = true
	var parsed []*syntax.File
	for _, f := range m.files {
		if text, isDownloaded := f.Content.(downloadedText); isDownloaded && l.ctx.Err() == nil {
			result := parse(f, text, l.quota, parseSource)
			f.Content = result.Content
			if result.Diagnosis != nil {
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

// localModule returns the module that a call's source names; nil unless that is a path to a folder that was sent.
func (l *loader) localModule(caller *module, source string) *module {
	if !tfname.IsLocalModule(source) {
		return nil
	}
	folder := path.Join(caller.sourceFolder(), input.CleanPath(source))
	return l.modules[cmp.Or(l.links[folder], folder)]
}

func (l *loader) localChildren(m *module) []*module {
	var children []*module
	if m.unit != nil {
		children = slices.Clone(m.unit.parts)
	}
	if m.source == nil {
		return children
	}
	for _, call := range m.source.Calls {
		if child := l.localModule(m, syntax.Text(syntax.Expression(call, "source"))); child != nil {
			children = append(children, child)
		}
	}
	return children
}
