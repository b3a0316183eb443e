package walk

// Adding the files that source reads. A server may name any, so each must lie within the bounds, and the source itself
// must spell its name.

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

// addNeededFiles follows the answer to a question, and returns the files that are now listed for it.
func (c *collector) addNeededFiles(q *question) []*File {
	var added []*File
	for _, reader := range q.source {
		folder := filepath.Dir(reader.Path)
		for _, pattern := range q.answer.patterns[Name(reader.Path)] {
			for _, way := range c.expand(folder, pattern) {
				if !c.spellingWithValues(q).spells(way) {
					continue
				}
				if f := c.addNeeded(filepath.Join(folder, way)); f != nil {
					added = append(added, f)
				}
			}
		}
	}
	return added
}

// expand returns the ways from a folder to the regular files that fit a pattern. A "*" fits no hidden name.
func (c *collector) expand(folder, pattern string) []string {
	if path.IsAbs(pattern) || strings.ContainsAny(pattern, "\\:\x00") {
		return nil
	}
	ways := []string{"."}
	for part := range strings.SplitSeq(path.Clean(pattern), "/") {
		var longer []string
		for _, way := range ways {
			if !strings.Contains(part, "*") {
				longer = append(longer, path.Join(way, part))
				continue
			}
			entries, _ := c.tree.list(filepath.Join(folder, way)) // a file that is not sent is unknown
			for _, e := range entries {
				if !strings.HasPrefix(e.name, ".") && fitsPart(part, e.name) {
					longer = append(longer, path.Join(way, e.name))
				}
			}
		}
		ways = longer[:min(len(longer), marks.Shared.MostMatches)]
	}
	return slices.DeleteFunc(ways, func(way string) bool { return !c.tree.isRegular(filepath.Join(folder, way)) })
}

// plainCharacters leaves "*" as the only character that means something to path.Match.
var plainCharacters = strings.NewReplacer("?", `\?`, "[", `\[`)

func fitsPart(part, name string) bool {
	fits, _ := path.Match(plainCharacters.Replace(part), name) // it can't be malformed
	return fits
}

// addNeeded returns nil if the file is not to be read.
func (c *collector) addNeeded(path string) *File {
	listed := c.byPath[path]
	if !c.isInBounds(c.tree.realPath(path)) {
		if listed != nil && listed.Discovered && listed.role == document { // or the service would read it from there
			listed.skip(marks.Shared.Texts.LinkOut)
		}
		return nil
	}
	if listed != nil {
		c.sendWhole(listed)
		return listed
	}
	role := roleOf(path)
	if role == state || role == toolVersions || c.neededCount >= marks.Shared.MostNeededFiles {
		return nil
	}
	c.neededCount++
	c.addFound(path, needed)
	return c.byPath[path]
}

// sendWhole keeps a document that the walk has found from being screened, if Terraform's files may be sent.
func (c *collector) sendWhole(f *File) {
	if f.role != document || c.options.WithholdsTerraform {
		return
	}
	f.restore()
	if !f.isReadable() || c.keepsBack(f) {
		return
	}
	f.role = needed
	if c.change != nil && f.isUnchanged {
		c.twinOf(f).role = needed
	}
}

// keepsBack reports whether a file that source reads must stay on this machine, as the key that a provider is given.
func (c *collector) keepsBack(f *File) bool {
	return c.options.IsRemote && f.asDocument().HoldsCredential()
}

// isIncludable reports whether the file is one of Terragrunt's, which can name others.
func (f *File) isIncludable() bool { return marks.Shared.IncludedName.Fits(f.Path) }

// mayNameFiles reports whether a file that source needs may give the path of another. A template or a variable file
// counts only if it will be sent whole.
func (f *File) mayNameFiles() bool {
	switch {
	case f.isIncludable():
		return true
	case !f.IsTerraform() || f.role == state || f.isWithheld:
		return false
	default:
		return roleOf(f.Path) == variables || f.asDocument().ReadsFiles()
	}
}

// spelling is the source in which the name of a needed file must be written.
type spelling []*File

// spellingWithValues adds to a question's files the values that the options give its variables, each as a string.
func (c *collector) spellingWithValues(q *question) spelling {
	options := c.Terraform(q.source[0].Path)
	values := &File{}
	for _, given := range []map[string]string{options.GetVars(), options.GetEnvVars()} {
		for _, value := range given {
			values.data = append(values.data, `"`+value+`"`+"\n"...)
		}
	}
	return append(spelling{values}, q.files...)
}

func (s spelling) has(text string) bool {
	return slices.ContainsFunc(s, func(f *File) bool { return bytes.Contains(f.data, []byte(text)) })
}

// hasWord reports whether a string of the source has a name as a whole part of a path.
func (s spelling) hasWord(name string) bool {
	return s.has(`"`+name+`"`) || s.has(`/`+name+`"`) || s.has(`"`+name+`/`) || s.has(`/`+name+`/`)
}

// spells reports whether the source may mean the file at the end of a way. Each folder must be written, or stand where
// the source has a placeholder beside a name that is.
func (s spelling) spells(way string) bool {
	parts := strings.Split(way, "/")
	for i, folder := range parts[:len(parts)-1] {
		isPlaceholder := s.has("}/"+parts[i+1]) || i > 0 && parts[i-1] != ".." && s.has(parts[i-1]+"/$")
		if folder != ".." && !s.hasWord(folder) && (!isPlaceholder || strings.HasPrefix(folder, ".")) {
			return false
		}
	}
	return s.spellsName(parts[len(parts)-1])
}

// spellsName reports whether a file's name ends a string, or at least its extension does after a placeholder.
func (s spelling) spellsName(name string) bool {
	if s.has(`"`+name+`"`) || s.has(`/`+name+`"`) {
		return true
	}
	if name == marks.Shared.UnitFile { // Terragrunt looks for it where it is given no name
		return slices.ContainsFunc(s, (*File).isIncludable)
	}
	if strings.HasPrefix(name, ".") {
		return false
	}
	for start := 1; start <= strings.LastIndex(name, "."); start++ {
		ending := name[start:] + `"`
		if slices.ContainsFunc(marks.Shared.Placeholders, func(p string) bool { return s.has(p + ending) }) {
			return true
		}
	}
	return false
}
