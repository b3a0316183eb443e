package manifests

// The files in which a manifest that seems to be gone may still stand.

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"unicode"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

// unseenFiles are those whose manifests are not known: unreadable files, templates, and what the caller left out.
type unseenFiles struct {
	// byPath also holds the folders that were left out.
	byPath map[string]*input.File
	// changed is one that the change touches, and that may so have received a manifest; nil if there is none.
	changed *input.File
	// words are those of the changed files that gave no object, such as a chart's values.
	words map[string]bool
}

// findUnseen takes all manifests after the change, and those of them that are new.
func findUnseen(kind string, all, created []*Manifest, in *reader.Inputs) *unseenFiles {
	u := &unseenFiles{byPath: map[string]*input.File{}, words: map[string]bool{}}
	for _, m := range created {
		if m.isTemplate() {
			u.addChanged(m.File)
		}
	}
	for _, m := range all {
		if !m.File.IsUnchanged && m.Get("kind").IsRepeated() { // it has swallowed another, for want of a ---
			u.addChanged(m.File)
		}
	}
	kindLine := regexp.MustCompile(`(?m)^[^#\n]*kind"?\s*:\s*["']?` + kind + `\b`)
	var changedTexts []string
	for _, f := range in.Files {
		switch {
		case isLeftOut(f):
			u.byPath[f.Path()] = f
		case !f.IsUnchanged && f.Report.GetStatus() != pb.FileStatus_FILE_STATUS_CHECKED:
			text := f.Given.GetText() + string(f.Given.GetData())
			changedTexts = append(changedTexts, text)
			if f.Fault != nil || strings.Contains(text, kind) && kindLine.MatchString(text) {
				u.addChanged(f)
			}
		}
	}
	if u.changed == nil {
		return u
	}
	for _, text := range changedTexts {
		for word := range strings.FieldsFuncSeq(text, isOutsideName) {
			u.words[word] = true
		}
	}
	return u
}

func (u *unseenFiles) addChanged(f *input.File) {
	u.byPath[f.Path()] = f
	u.changed = cmp.Or(u.changed, f)
}

// isLeftOut is false of a file that the caller has read, and found to hold nothing of ours.
func isLeftOut(f *input.File) bool {
	reason := f.Given.GetSkipReason()
	return reason != "" && reason != marks.Shared.Texts.NotOurs
}

func isOutsideName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '.'
}

// fileThatMayHold takes a manifest of the base. It returns nil if the manifest is surely gone.
func (u *unseenFiles) fileThatMayHold(m *Manifest) *input.File {
	for at := m.File.Path(); at != path.Dir(at); at = path.Dir(at) {
		if f := u.byPath[at]; f != nil {
			return f
		}
	}
	if u.words[m.name()] {
		return u.changed
	}
	return nil
}
