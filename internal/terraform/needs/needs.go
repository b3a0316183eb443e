// Package needs says which modules, state and other files some Terraform source needs. Every client asks it before
// Check, so that none has to read HCL, and state that Terraform would not use stays on the client's machine.
package needs

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/platform/parallel"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/charset"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// valuesPerFile stands for the memory that a listed file or module takes.
const valuesPerFile = 8

// List answers ListNeededFiles.
func List(
	ctx context.Context, req *pb.ListNeededFilesRequest, limits limit.Limits,
) (*pb.ListNeededFilesResponse, error) {
	if err := limits.Values.Take(valuesPerFile * len(req.GetFiles())); err != nil {
		return nil, err
	}
	folders, states := sortFiles(req)
	workers := runtime.GOMAXPROCS(0)
	if limits.Values != nil {
		workers = 1 // so that it is always the same file that finds the quota spent
	}
	isGiven := map[string]bool{}
	for _, f := range folders {
		isGiven[f.name] = len(f.source) > 0
	}
	err := parallel.Each(ctx, len(folders), workers, func(i int) error {
		return folders[i].read(isGiven, limits.Values)
	})
	if err != nil {
		return nil, err
	}

	files, err := neededFiles(req.GetFiles(), folders, eval.NewBudget(ctx, limits.Values.Take), limits.Values)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	folders = slices.DeleteFunc(folders, func(f *folder) bool { return len(f.source)+len(f.sources) == 0 && !f.isUnit })

	resp := &pb.ListNeededFilesResponse{UnneededStates: unneededStates(states, folders), Files: files}
	var size limit.Size
	for _, f := range folders {
		for _, module := range f.modules() {
			size += limit.Size(proto.Size(module))
			if err := limits.CheckReply(size); err != nil {
				return nil, err
			}
			resp.Modules = append(resp.Modules, module)
		}
		if statePath := f.statePath(); statePath != "" {
			resp.States = append(resp.States, &pb.NeededState{Root: f.name, Path: statePath})
		}
	}
	return resp, limits.CheckReply(limit.Size(proto.Size(resp)))
}

// sortFiles returns the folders that have source or a unit, in name order, and the names of the states.
func sortFiles(req *pb.ListNeededFilesRequest) (folders []*folder, states []string) {
	byName := map[string]*folder{}
	folderAt := func(name string) *folder {
		name = path.Clean(name)
		if byName[name] == nil {
			byName[name] = &folder{name: name, source: map[string]*pb.InputFile{}, options: req.GetOptions()}
		}
		return byName[name]
	}
	for _, file := range req.GetFiles() {
		name := cleanPath(file.GetName())
		switch {
		case tfname.IsManifest(name):
			folderAt(strings.TrimSuffix(name, tfname.ModuleManifest)).manifest = file
		case tfname.IsSelectedWorkspace(name):
			folderAt(strings.TrimSuffix(name, tfname.SelectedWorkspace)).selectedWorkspace = file
		case tfname.IsSource(name):
			if !file.GetDiscovered() || !tfname.IsHidden(name) {
				folderAt(path.Dir(name)).source[name] = file
			}
		case tfname.IsUnit(name) && file.GetSkipReason() == "":
			folderAt(path.Dir(name)).unit = file
		case file.GetWithheld() != nil && !tfname.IsVariables(name) && !tfname.IsTerragrunt(name):
			states = append(states, file.GetName())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if len(byName[name].source) > 0 || byName[name].unit != nil {
			folders = append(folders, byName[name])
		}
	}
	return folders, states
}

// modules returns the local modules that the folder calls, and then those that `terraform init` downloaded for it.
func (f *folder) modules() []*pb.NeededModule {
	var modules []*pb.NeededModule
	for _, modulePath := range cleanAndSort(f.sources, tfname.IsLocalModule) {
		modules = append(modules, &pb.NeededModule{Caller: f.name, Path: modulePath})
	}
	for _, modulePath := range cleanAndSort(foldersInManifest(f.manifest), isDownloadFolder) {
		modules = append(modules, &pb.NeededModule{Caller: f.name, Path: modulePath, Downloaded: true})
	}
	return modules
}

func isDownloadFolder(name string) bool {
	return strings.HasPrefix(cleanPath(name), tfname.DataFolder+"/")
}

// foldersInManifest returns nothing for a manifest that can't be read, whose modules then count as not downloaded.
func foldersInManifest(file *pb.InputFile) []string {
	if file.GetWithheld() != nil {
		return file.GetWithheld().GetModulePaths()
	}
	var manifest struct{ Modules []struct{ Dir string } }
	text := textOf(file)
	if len(text) > syntax.LargestFile || json.Unmarshal(text, &manifest) != nil {
		return nil
	}
	var folders []string
	for _, module := range manifest.Modules {
		folders = append(folders, module.Dir)
	}
	return folders
}

// cleanAndSort returns each accepted path once.
func cleanAndSort(paths []string, accepts func(string) bool) []string {
	var cleaned []string
	for _, name := range paths {
		if accepts(name) {
			cleaned = append(cleaned, cleanPath(name))
		}
	}
	slices.Sort(cleaned)
	return slices.Compact(cleaned)
}

func cleanPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func textOf(file *pb.InputFile) []byte {
	if data := file.GetData(); data != nil {
		return charset.Decode(data)
	}
	return charset.Decode([]byte(file.GetText()))
}
