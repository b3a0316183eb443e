package needs

// The files that source reads, and what Terragrunt's units need.

import (
	"maps"
	"path"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/reads"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// fileFinder works on folders that have been read. All of them share one budget, so it takes them one at a time.
type fileFinder struct {
	quota   *limit.Quota
	budget  *eval.Budget
	index   *reads.Index
	folders map[string]*folder
	readsOf map[*folder]reads.Reads
	// err is the quota's first refusal.
	err error
}

var tooMuchWork = &limit.Exceeded{
	Flag:    limit.MemoryBudgetFlag,
	Problem: "the source takes more memory or evaluation than one call may have: send fewer roots at a time",
}

// neededFiles also gives each unit's folder its module.
func neededFiles(
	files []*pb.InputFile, folders []*folder, budget *eval.Budget, quota *limit.Quota,
) ([]*pb.NeededFile, error) {
	mayNeedFiles := func(f *folder) bool { return f.unit != nil || f.manifest != nil || len(f.readers) > 0 }
	if !slices.ContainsFunc(folders, mayNeedFiles) {
		return nil, nil
	}
	finder := &fileFinder{quota: quota, budget: budget, folders: map[string]*folder{}, readsOf: map[*folder]reads.Reads{}}
	finder.index = reads.NewIndex(files, finder.parseConfig, budget)
	for _, f := range folders {
		finder.folders[f.name] = f
	}
	units := finder.index.Units()
	isCalled := map[*folder]bool{}
	for _, f := range folders {
		for _, source := range f.sources {
			called := finder.called(f, source)
			isCalled[called] = isCalled[called] || called != f
		}
	}
	finder.assignVariableFiles(files, isCalled)
	var needed []*pb.NeededFile
	add := func(reader *pb.InputFile, written, traced []string) {
		for _, pattern := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(written, traced)))) {
			needed = append(needed, &pb.NeededFile{Reader: reader.GetName(), Pattern: pattern})
		}
	}
	for _, unit := range units {
		own := finder.folders[unit.Folder()]
		if own == nil {
			continue
		}
		module := finder.folders[unit.ModuleFolder()]
		isCalled[module] = isCalled[module] || module != own
		ofModule := slices.Concat(finder.reads(own), finder.reads(module))
		add(unit.File, unit.Patterns(ofModule), finder.traced(own, module, unit))
		own.addUnitsModule(unit, module)
	}
	for _, f := range folders {
		var traced []string
		if !isCalled[f] && f.unit == nil {
			traced = finder.traced(f, f, nil)
		}
		add(f.reader(), finder.reads(f).Patterns(!isCalled[f]), traced)
	}
	if finder.err == nil && budget.Spend(0) != nil {
		return nil, tooMuchWork
	}
	if finder.err != nil {
		return nil, finder.err
	}
	return needed, quota.Take(valuesPerFile * len(needed))
}

// reader returns the first file of source that may read one, or else the first of all, which calls such a module.
func (f *folder) reader() *pb.InputFile {
	if len(f.readers) > 0 {
		return f.source[f.readers[0]]
	}
	if len(f.source) == 0 {
		return f.unit
	}
	return f.source[slices.Min(slices.Collect(maps.Keys(f.source)))]
}

// called returns the folder at a call's source; nil if that is not among the files.
func (finder *fileFinder) called(caller *folder, source string) *folder {
	if !tfname.IsLocalModule(source) {
		return nil
	}
	return finder.folders[finder.index.RealFolder(path.Join(caller.name, cleanPath(source)))]
}

// reads parses only the files that name a file function, unless a path or its use may be written in another.
func (finder *fileFinder) reads(f *folder) reads.Reads {
	found, isKnown := finder.readsOf[f]
	if isKnown || f == nil {
		return found
	}
	finder.readsOf[f] = nil // modules may call each other
	called := func(source string) reads.Reads { return finder.reads(finder.called(f, source)) }
	needsAll := false
	for _, source := range f.sources {
		found = append(found, called(source).FromRoot()...)
		needsAll = needsAll || len(called(source).FromVariables()) > 0
	}
	if len(f.readers) > 0 && !needsAll {
		finder.withModule(f, f.readers, func(part *syntax.Module) {
			own := reads.OfModule(part, called, finder.budget)
			needsAll = len(f.readers) < len(f.source) && (!own.IsExact() || reads.IsReadByName(part, finder.budget))
			if !needsAll {
				found = append(found, own...)
			}
		})
	}
	if needsAll {
		finder.withModule(f, f.visibleNames(), func(whole *syntax.Module) {
			found = append(found, reads.OfModule(whole, called, finder.budget)...)
		})
	}
	finder.readsOf[f] = found.Sorted()
	return finder.readsOf[f]
}

// withModule parses some files of a folder, and holds their memory while they are used.
func (finder *fileFinder) withModule(f *folder, names []string, use func(*syntax.Module)) {
	module, size := finder.parseModule(f, names)
	defer finder.quota.Give(size)
	if module != nil {
		use(module)
	}
}

// parseModule leaves out the files that do not parse, and returns nil if the others contradict each other. held is what
// it has taken from the quota.
func (finder *fileFinder) parseModule(f *folder, names []string) (module *syntax.Module, held int) {
	var parsed []*syntax.File
	for _, name := range names {
		if finder.err != nil || finder.budget.Spend(0) != nil {
			return nil, held
		}
		file, size, err := parse(name, textOf(f.source[name]), reads.ResourceTypes, finder.quota)
		held += size
		finder.err = err
		if file != nil {
			parsed = append(parsed, file)
		}
	}
	module, fault := syntax.NewModule(parsed)
	if fault != nil {
		return nil, held
	}
	return module, held
}

func (finder *fileFinder) parseConfig(f *pb.InputFile) *syntax.Config {
	const bytesPerKeptValue = 4
	if finder.err != nil || finder.budget.Spend(0) != nil {
		return nil
	}
	text := textOf(f)
	tokens := min(len(text), syntax.LargestFile) // each byte may be one
	finder.err = finder.quota.Take(tokens)
	if finder.err != nil {
		return nil
	}
	config, _ := syntax.ParseConfig(f.GetName(), text) // Check reports the fault
	finder.quota.Give(tokens - tokens/bytesPerKeptValue)
	return config
}

// addUnitsModule takes the module's folder if that is among the files. The unit then has that module's backend.
func (f *folder) addUnitsModule(unit *reads.Unit, module *folder) {
	f.isUnit = unit.Source != nil
	switch {
	case unit.Settings == nil: // Check still needs its module, to tell whether the unit makes a cluster
		f.sources = append(f.sources, marks.ModulePaths(textOf(unit.File))...)
	case unit.Source != nil && unit.Source.Way != "" && unit.Source.Way != ".":
		f.sources = append(f.sources, "./"+unit.Source.Way)
	}
	if module != nil && f.backend == (syntax.Backend{}) {
		f.backend = module.backend
	}
}
