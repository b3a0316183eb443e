// Package reads says which files of a request Terraform source and Terragrunt's units read, and finds them there.
// Check and ListNeededFiles both ask it, so that what is asked for is what is used. It opens nothing.
package reads

import (
	"cmp"
	"path"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// Index holds the files of a request. It is not safe for concurrent use.
type Index struct {
	// byName is by cleaned name. namesIn holds those names by folder, and has a key for every folder above one too.
	byName  map[string]*pb.InputFile
	namesIn map[string][]string
	// byRepositoryPath holds nil for a path that files of several repositories have.
	byRepositoryPath map[string]*pb.InputFile

	budget  *eval.Budget
	parse   func(*pb.InputFile) *syntax.Config
	configs map[*pb.InputFile]*syntax.Config
}

// NewIndex takes the way to parse one of Terragrunt's files, which returns nil if it can't. It asks once for each.
func NewIndex(files []*pb.InputFile, parse func(*pb.InputFile) *syntax.Config, budget *eval.Budget) *Index {
	x := &Index{
		byName:           map[string]*pb.InputFile{},
		namesIn:          map[string][]string{},
		byRepositoryPath: map[string]*pb.InputFile{},
		budget:           budget,
		parse:            parse,
		configs:          map[*pb.InputFile]*syntax.Config{},
	}
	for _, f := range files {
		x.add(input.CleanPath(f.GetName()), f)
	}
	for name, f := range x.byName {
		inRepository := input.CleanPath(cmp.Or(f.GetRepositoryPath(), name))
		if _, isTaken := x.byRepositoryPath[inRepository]; isTaken {
			f = nil
		}
		x.byRepositoryPath[inRepository] = f
	}
	return x
}

// add keeps the last file of a name, unless only an earlier one has content.
func (x *Index) add(name string, f *pb.InputFile) {
	const mostLevels = 64 // the bound keeps this short whatever the name
	earlier := x.byName[name]
	if HasContent(f) || !HasContent(earlier) {
		x.byName[name] = f
	}
	if earlier != nil {
		return
	}
	folder := path.Dir(name)
	x.namesIn[folder] = append(x.namesIn[folder], name)
	for range mostLevels {
		folder = path.Dir(folder)
		if _, isKnown := x.namesIn[folder]; isKnown {
			break
		}
		x.namesIn[folder] = nil
	}
}

// HasContent reports whether a file was sent, and not only listed.
func HasContent(f *pb.InputFile) bool {
	switch f.GetContent().(type) {
	case *pb.InputFile_Text, *pb.InputFile_Data:
		return true
	default:
		return false
	}
}

// ContentOf returns a file's bytes as they were sent.
func ContentOf(f *pb.InputFile) []byte {
	if data := f.GetData(); data != nil {
		return data
	}
	return []byte(f.GetText())
}

// File returns the file of a name; nil if none is listed.
func (x *Index) File(name string) *pb.InputFile { return x.byName[input.CleanPath(name)] }

// RealFolder returns the folder in which the files of a module lie, which is another if it is called through a link.
func (x *Index) RealFolder(folder string) string {
	if target := x.byName[folder].GetLinkTarget(); target != "" {
		return input.CleanPath(target)
	}
	return folder
}

// View is the files as one root sees them. It implements eval.Files.
type View struct {
	// OnUse, if set, is told of each file whose content is asked for.
	OnUse func(*pb.InputFile)

	index *Index
	// folder is the root's among the names of the request, and location its absolute path as source sees it.
	folder, location string
	// moduleFolder is that of a unit's local module, beside which Terraform runs.
	moduleFolder string
}

// ViewFrom returns the view of the root in whose folder a file lies.
func (x *Index) ViewFrom(f *pb.InputFile) *View {
	folder := path.Dir(input.CleanPath(f.GetName()))
	location := path.Dir(input.CleanPath(cmp.Or(f.GetRepositoryPath(), f.GetName())))
	if !path.IsAbs(location) {
		location = path.Join(eval.Top, location)
	}
	return &View{index: x, folder: folder, location: location, moduleFolder: folder}
}

// wayTo returns the way from the root's folder to an absolute path; "" for one that is only of a certain machine.
func (v *View) wayTo(name string) string {
	if firstStep(name) != firstStep(v.location) {
		return ""
	}
	return eval.Way(v.location, name)
}

func firstStep(absolute string) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(absolute, "/"), "/")
	return first
}

// find returns the name that a path has in the request, and the file there; nil if there is none.
func (v *View) find(name string) (string, *pb.InputFile) {
	if path.IsAbs(name) {
		way := v.wayTo(name)
		if way == "" {
			return "", nil
		}
		return v.findFrom(v.folder, way)
	}
	// Terragrunt lays a unit's files over a copy of its module.
	if own, f := v.findFrom(v.folder, name); v.moduleFolder == v.folder || f != nil && !strings.HasPrefix(name, "../") {
		return own, f
	}
	return v.findFrom(v.moduleFolder, name)
}

// findFrom also finds a file that has another name, as one has whose path leads out of the working folder and back.
func (v *View) findFrom(folder, way string) (string, *pb.InputFile) {
	name := path.Join(folder, way)
	if f := v.index.byName[name]; f != nil || !strings.HasPrefix(name, "../") {
		return name, f
	}
	inRepository, isInside := strings.CutPrefix(path.Join(v.location, eval.Way(v.folder, name)), eval.Top+"/")
	if !isInside {
		return name, nil
	}
	return name, v.index.byRepositoryPath[inRepository]
}

// File returns the file at a path; nil if none is listed.
func (v *View) File(name string) *pb.InputFile {
	_, f := v.find(name)
	return f
}

// Has reports whether a file or a folder is listed, with its content or without.
func (v *View) Has(name string) bool {
	name, f := v.find(name)
	_, isFolder := v.index.namesIn[name]
	return f != nil || isFolder
}

// use returns the file at a path if it was sent, and else nil.
func (v *View) use(name string) *pb.InputFile {
	f := v.File(name)
	if f != nil && v.OnUse != nil {
		v.OnUse(f)
	}
	if !HasContent(f) {
		return nil
	}
	return f
}

// Read returns a file's bytes, and reports whether they were sent.
func (v *View) Read(name string) ([]byte, bool) {
	f := v.use(name)
	return ContentOf(f), f != nil
}

// List returns the names, without the folder, of the files there that fit a pattern with stars.
func (v *View) List(folder, pattern string) []string {
	inRequest, _ := v.find(folder)
	if inRequest == "" {
		return nil
	}
	var names []string
	for _, f := range v.Matches(inRequest, pattern) {
		if v.OnUse != nil {
			v.OnUse(f)
		}
		names = append(names, path.Base(input.CleanPath(f.GetName())))
	}
	return names
}

// Config returns a file of Terragrunt's; nil if it was not sent or can't be read.
func (v *View) Config(name string) *syntax.Config {
	f := v.use(name)
	if f == nil {
		return nil
	}
	config, isParsed := v.index.configs[f]
	if !isParsed {
		config = v.index.parse(f)
		v.index.configs[f] = config
	}
	return config
}

var onlyStars = strings.NewReplacer(`\`, `\\`, "[", `\[`, "?", `\?`)

// Matches returns the files that a pattern from a folder fits, in the order of their names.
func (v *View) Matches(folder, pattern string) []*pb.InputFile {
	if !strings.Contains(pattern, "*") {
		_, f := v.findFrom(folder, pattern)
		return slices.DeleteFunc([]*pb.InputFile{f}, func(f *pb.InputFile) bool { return f == nil })
	}
	pattern = path.Join(folder, pattern)
	candidates := v.index.candidatesFor(pattern)
	if v.index.budget.Spend(len(candidates)) != nil {
		return nil
	}
	escaped := onlyStars.Replace(pattern)
	var files []*pb.InputFile
	for _, name := range slices.Sorted(slices.Values(candidates)) {
		if fits, _ := path.Match(escaped, name); fits { // every other special character is escaped
			files = append(files, v.index.byName[name])
		}
	}
	return files
}

// candidatesFor returns the names in a pattern's folder, or below the part of it that is known.
func (x *Index) candidatesFor(pattern string) []string {
	const namesPerStep = 64
	if !strings.Contains(path.Dir(pattern), "*") || x.budget.Spend(len(x.byName)/namesPerStep) != nil {
		return x.namesIn[path.Dir(pattern)]
	}
	start, _, _ := strings.Cut(pattern, "*")
	var names []string
	for name := range x.byName {
		if strings.HasPrefix(name, start) {
			names = append(names, name)
		}
	}
	return names
}
