package walk

// Asking the service what Terraform source needs, once for each folder that is the same on both sides of a change.

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

// question is the source in one folder. It grows by what the service must see with that: the files that it includes,
// its modules if they read files, and the variable files and templates that may give a path.
type question struct {
	// folder is the service's name for it.
	folder string
	// source is the folder's own, and files holds all that is shown.
	source, files []*File
	// calls holds the folders of the local modules that the source calls.
	calls  []string
	answer answer
	// readsFiles reports whether the source may call a function such as file().
	readsFiles func() bool
}

// answer is what the service has said to one question.
type answer struct {
	modules []*pb.NeededModule
	// patterns are by the name of their reader.
	patterns map[string][]string
}

// questionsAbout returns one for each folder that has source among some files.
func questionsAbout(files []*File) []*question {
	var questions []*question
	byFolder := map[string]*question{}
	for _, f := range files {
		if !f.tellsOfNeeds() {
			continue
		}
		folder := f.sourceFolder()
		if byFolder[folder] == nil {
			byFolder[folder] = newQuestion(folder)
			questions = append(questions, byFolder[folder])
		}
		q := byFolder[folder]
		q.files = append(q.files, f)
		if f.role == source {
			q.source = append(q.source, f)
		}
	}
	return questions
}

func newQuestion(folder string) *question {
	q := &question{folder: folder}
	q.readsFiles = sync.OnceValue(func() bool {
		return slices.ContainsFunc(q.source, func(f *File) bool { return !f.isWithheld && f.asDocument().ReadsFiles() })
	})
	return q
}

// show adds files to the question, and reports whether any is new to it.
func (q *question) show(files []*File) bool {
	count := len(q.files)
	for _, f := range files {
		if !slices.Contains(q.files, f) {
			q.files = append(q.files, f)
		}
	}
	return len(q.files) > count
}

// readingModules returns the source of all the modules below a folder, if one of them reads files. Their paths may
// start at the caller, or be its arguments.
func (q *question) readingModules(byFolder map[string]*question) []*File {
	reached := []*question{q}
	for i := 0; i < len(reached); i++ {
		for _, folder := range reached[i].calls {
			if module := byFolder[folder]; module != nil && !slices.Contains(reached, module) {
				reached = append(reached, module)
			}
		}
	}
	modules := reached[1:]
	if !slices.ContainsFunc(modules, func(module *question) bool { return module.readsFiles() }) {
		return nil
	}
	var files []*File
	for _, module := range modules {
		files = append(files, module.source...)
	}
	return files
}

// mayTakePaths reports whether a variable's value may be the path of a file: whether the question's source or that of
// its modules reads files, or it has downloaded modules.
func (q *question) mayTakePaths(readingModules []*File) bool {
	isDownloaded := (*pb.NeededModule).GetDownloaded
	return len(readingModules) > 0 || q.readsFiles() || slices.ContainsFunc(q.answer.modules, isDownloaded)
}

// variableFilesFor returns those that may be sent, and that lie in or below a question's folder or are given for it.
func (c *collector) variableFilesFor(q *question) []*File {
	if len(q.source) == 0 || q.source[0].isWithheld {
		return nil
	}
	files := slices.Clone(c.variableFilesBelow[q.folder])
	for _, name := range c.Terraform(q.source[0].Path).GetVarFiles() {
		if given := c.byPath[filepath.Clean(name)]; given != nil && given.isReadable() {
			files = append(files, given)
		}
	}
	return files
}

// noteVariableFiles lists each one that may be sent under every folder above it.
func (c *collector) noteVariableFiles(files []*File) {
	c.variableFilesBelow = map[string][]*File{}
	for _, f := range files {
		if f.role != variables || !f.isReadable() || f.isWithheld {
			continue
		}
		for name := Name(f.Path); name != path.Dir(name) && path.Base(name) != ".."; {
			name = path.Dir(name)
			c.variableFilesBelow[name] = append(c.variableFilesBelow[name], f)
		}
	}
}

// key is the same for two questions about files of the same names.
func (q *question) key() string {
	names := make([]string, len(q.files))
	for i, f := range q.files {
		names[i] = f.Path
	}
	slices.Sort(names)
	return q.folder + "\x00" + strings.Join(names, "\x00")
}

// reply is the service's response to one request, by folder and by reader.
type reply struct {
	isShown  map[string]bool
	modules  map[string][]*pb.NeededModule
	patterns map[string][]string
}

func newReply(req *pb.ListNeededFilesRequest, resp *pb.ListNeededFilesResponse) reply {
	r := reply{map[string]bool{}, map[string][]*pb.NeededModule{}, map[string][]string{}}
	for _, f := range req.GetFiles() {
		r.isShown[f.GetName()] = true
	}
	for _, module := range resp.GetModules() {
		r.modules[module.GetCaller()] = append(r.modules[module.GetCaller()], module)
	}
	for _, file := range resp.GetFiles() {
		r.patterns[file.GetReader()] = append(r.patterns[file.GetReader()], file.GetPattern())
	}
	return r
}

func (r reply) answerTo(q *question) answer { return answer{r.modules[q.folder], r.patterns} }

// ask gives each question its answer. It returns the response, which is nil if there was no need for a request.
func (c *collector) ask(
	ctx context.Context, questions []*question, states []*File,
) (resp *pb.ListNeededFilesResponse, err error) {
	var unanswered []*question
	for _, q := range questions {
		known, isKnown := c.recall(q)
		q.answer = known
		if !isKnown {
			unanswered = append(unanswered, q)
		}
	}
	if req := c.requestFor(unanswered, states); len(req.GetFiles()) > 0 {
		resp, err = c.options.Service.ListNeededFiles(ctx, req)
		if err != nil {
			return nil, err
		}
		c.lastReply = newReply(req, resp)
	}
	for _, q := range unanswered {
		q.answer = c.lastReply.answerTo(q)
	}
	if c.change == nil && c.options.Base != nil {
		for _, q := range questions {
			c.answers[q.key()] = q.answer
		}
	}
	return resp, nil
}

// recall returns the answer if the last request held all of a question, or the changed side has asked the same.
func (c *collector) recall(q *question) (known answer, isKnown bool) {
	wasNotShown := func(f *File) bool { return f.isReadable() && !c.lastReply.isShown[Name(f.Path)] }
	if !slices.ContainsFunc(q.files, wasNotShown) {
		return c.lastReply.answerTo(q), true
	}
	if c.change == nil || slices.ContainsFunc(q.files, func(f *File) bool { return !f.isUnchanged }) {
		return answer{}, false
	}
	known, isKnown = c.change.answers[q.key()]
	return known, isKnown
}

// tellsOfNeeds reports whether the file can say what else Terraform reads.
func (f *File) tellsOfNeeds() bool {
	return f.isReadable() && !f.isGivenAsVariables && (f.role == source || f.role == besideSource)
}

// sourceFolder returns the service's name for the folder whose source the file is, or lies beside.
func (f *File) sourceFolder() string {
	name := strings.ReplaceAll(Name(f.Path), `\`, "/")
	if f.role == besideSource {
		for _, way := range marks.Shared.BesideSource {
			if folder, isThat := strings.CutSuffix(name, way); isThat {
				return path.Clean(folder)
			}
		}
	}
	return path.Dir(name)
}

// requestFor returns a request that holds no state's content, and nothing that is withheld.
func (c *collector) requestFor(questions []*question, states []*File) *pb.ListNeededFilesRequest {
	req := &pb.ListNeededFilesRequest{}
	isListed := map[*File]bool{}
	for _, q := range questions {
		for _, f := range q.files {
			if isListed[f] || !f.isReadable() {
				continue
			}
			isListed[f] = true
			input := c.listed(f)
			if f.isWithheld {
				input.Content = &pb.InputFile_Withheld{Withheld: &pb.Withheld{ModulePaths: marks.ModulePaths(f.data)}}
			} else {
				input.Content = &pb.InputFile_Data{Data: f.data}
			}
			req.Files = append(req.Files, input)
		}
	}
	for _, f := range states {
		input := c.listed(f)
		input.Content = &pb.InputFile_Withheld{Withheld: &pb.Withheld{}}
		req.Files = append(req.Files, input)
	}
	return req
}

// listed returns a file as it stands in a question, but for its content.
func (c *collector) listed(f *File) *pb.InputFile {
	input := &pb.InputFile{Name: Name(f.Path), Discovered: f.Discovered, RepositoryPath: f.repositoryPath}
	given := c.Terraform(f.Path)
	asked := &pb.TerraformOptions{Workspace: given.GetWorkspace()}
	if f.role == source && !f.isWithheld { // a value may be the path of a file
		asked.VarFiles = given.GetVarFiles()
		asked.Vars = given.GetVars()
		asked.EnvVars = given.GetEnvVars()
	}
	if proto.Size(asked) > 0 {
		input.Options = &pb.CheckOptions{Terraform: asked}
	}
	return input
}
