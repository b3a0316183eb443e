package reach

// Which folders and files use which others, on either side of a change.

import (
	"path"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// graph is by the paths of folders and files.
type graph struct {
	uses, users map[string][]string
	// filesIn holds the paths of the files by their folders.
	filesIn map[string][]string
}

func newGraph(files []*pb.InputFile) *graph {
	g := &graph{uses: map[string][]string{}, users: map[string][]string{}, filesIn: map[string][]string{}}
	for _, f := range files {
		name := input.CleanPath(f.GetName())
		g.filesIn[path.Dir(name)] = append(g.filesIn[path.Dir(name)], name)
		if target := f.GetLinkTarget(); target != "" {
			g.add(name, input.CleanPath(target))
		}
	}
	return g
}

func (g *graph) add(user, used string) {
	g.uses[user] = append(g.uses[user], used)
	g.users[used] = append(g.users[used], user)
}

func (g *graph) addNeeded(needed *pb.ListNeededFilesResponse) {
	for _, module := range needed.GetModules() {
		if !module.GetDownloaded() { // a root's downloads go with it
			g.add(module.GetCaller(), path.Join(module.GetCaller(), module.GetPath()))
		}
	}
	isExpanded := map[string]bool{}
	for _, file := range needed.GetFiles() {
		user := input.CleanPath(file.GetReader())
		pattern := path.Join(path.Dir(user), file.GetPattern())
		if tfname.MakesSourceFolder(user) {
			user = path.Dir(user)
		}
		g.add(user, pattern)
		if strings.Contains(pattern, "*") && !isExpanded[pattern] {
			isExpanded[pattern] = true
			g.expand(pattern)
		}
	}
}

// expand has a pattern use each file that it fits.
func (g *graph) expand(pattern string) {
	folders := []string{path.Dir(pattern)}
	if strings.Contains(folders[0], "*") {
		folders = nil
		for folder := range g.filesIn {
			folders = append(folders, folder)
		}
	}
	onlyStars := strings.NewReplacer(`\`, `\\`, "[", `\[`, "?", `\?`).Replace(pattern)
	for _, folder := range folders {
		for _, name := range g.filesIn[folder] {
			if fits, _ := path.Match(onlyStars, name); fits { // every other special character is escaped
				g.add(pattern, name)
			}
		}
	}
}

// addVariableFiles has each folder of source use the variable files that its options give it.
func (g *graph) addVariableFiles(files []*pb.InputFile, shared *pb.CheckOptions) {
	for _, f := range files {
		name := input.CleanPath(f.GetName())
		if !tfname.MakesSourceFolder(name) {
			continue
		}
		for _, options := range []*pb.CheckOptions{shared, f.GetOptions()} {
			for _, given := range options.GetTerraform().GetVarFiles() {
				g.add(path.Dir(name), input.CleanPath(given))
			}
		}
	}
}

// follow returns the paths that the edges lead to from some, with those themselves.
func follow(starts []string, edges map[string][]string) map[string]bool {
	isReached := map[string]bool{}
	for queue := starts; len(queue) > 0; queue = queue[1:] {
		if !isReached[queue[0]] {
			isReached[queue[0]] = true
			queue = append(queue, edges[queue[0]]...)
		}
	}
	return isReached
}
