package walk

// Asking the service what Terraform source needs, once for each folder that is the same on both sides of a change.

import (
	"context"
	"path"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

// answer is what the service has said of one folder.
type answer struct {
	// asked holds the names of the files that it was shown.
	asked   map[string]bool
	modules []*pb.NeededModule
}

// ask returns what some files need.
func (c *collector) ask(ctx context.Context, files []*File) (*pb.ListNeededFilesResponse, error) {
	recalled := &pb.ListNeededFilesResponse{}
	if c.change != nil {
		files = c.change.recall(files, recalled)
	}
	req := c.questionAbout(files)
	if len(req.GetFiles()) == 0 {
		return recalled, nil
	}
	resp, err := c.options.Service.ListNeededFiles(ctx, req)
	if err != nil {
		return nil, err
	}
	if c.change == nil && c.options.Base != nil {
		c.remember(files, resp)
	}
	resp.Modules = append(resp.Modules, recalled.GetModules()...)
	return resp, nil
}

func (c *collector) remember(files []*File, resp *pb.ListNeededFilesResponse) {
	for _, f := range files {
		if !f.tellsOfNeeds() {
			continue
		}
		folder := f.sourceFolder()
		if c.answers[folder] == nil {
			c.answers[folder] = &answer{asked: map[string]bool{}}
		}
		c.answers[folder].asked[Name(f.Path)] = true
	}
	for _, module := range resp.GetModules() {
		if known := c.answers[module.GetCaller()]; known != nil {
			known.modules = append(known.modules, module)
		}
	}
}

// recall adds the answers for the folders that are the same in the base, and returns the base's files in the others.
func (c *collector) recall(baseFiles []*File, recalled *pb.ListNeededFilesResponse) []*File {
	var folders []string
	byFolder := map[string][]*File{}
	for _, f := range baseFiles {
		if !f.tellsOfNeeds() {
			continue
		}
		folder := f.sourceFolder()
		if byFolder[folder] == nil {
			folders = append(folders, folder)
		}
		byFolder[folder] = append(byFolder[folder], f)
	}
	var unanswered []*File
	for _, folder := range folders {
		known := c.answers[folder]
		if known.isAbout(byFolder[folder]) {
			recalled.Modules = append(recalled.Modules, known.modules...)
		} else {
			unanswered = append(unanswered, byFolder[folder]...)
		}
	}
	return unanswered
}

// isAbout reports whether the service was shown these files of the base, and no others.
func (a *answer) isAbout(files []*File) bool {
	if a == nil || len(a.asked) != len(files) {
		return false
	}
	return !slices.ContainsFunc(files, func(f *File) bool { return !f.isUnchanged || !a.asked[Name(f.Path)] })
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

// questionAbout returns a request that holds no state's content, and nothing that is withheld.
func (c *collector) questionAbout(files []*File) *pb.ListNeededFilesRequest {
	req := &pb.ListNeededFilesRequest{}
	for _, f := range files {
		input := &pb.InputFile{Name: Name(f.Path), Discovered: f.Discovered}
		switch {
		case !f.isGivenAsVariables && f.mayBeUnneededState():
			input.Content = &pb.InputFile_Withheld{Withheld: &pb.Withheld{}}
		case !f.tellsOfNeeds():
			continue
		case f.isWithheld:
			input.Content = &pb.InputFile_Withheld{Withheld: &pb.Withheld{ModulePaths: marks.ModulePaths(f.data)}}
		default:
			input.Content = &pb.InputFile_Data{Data: f.data}
		}
		if workspace := c.Terraform(f.Path).GetWorkspace(); workspace != "" {
			input.Options = &pb.CheckOptions{Terraform: &pb.TerraformOptions{Workspace: workspace}}
		}
		req.Files = append(req.Files, input)
	}
	return req
}
