package terraform

// Pairing the roots and environments of a change with those of its base.

import (
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// Base says what some files are compared with. Its zero is for files that are compared with nothing.
type Base struct {
	// Repository is the files as they were.
	Repository *Repository
	// IsSelf is true of those files themselves, which are loaded as a change that changes nothing.
	IsSelf bool
}

var baseUnreadable = &eval.Cause{Reason: "its files could not be read as they were before", Need: eval.NeedsBase}

// pairByFolder gives each root the one that the base has in its folder.
func (l *loader) pairByFolder() {
	if l.base.Repository == nil {
		return
	}
	byPlace := map[string]*Root{}
	for _, former := range l.base.Repository.Roots {
		byPlace[former.module.place()] = former
	}
	for _, root := range l.roots {
		root.succeed(byPlace[root.module.place()])
	}
}

// place is the module's folder, or its file if that stands alone.
func (m *module) place() string {
	if m.standsAlone {
		return m.files[0].Path()
	}
	return m.folder
}

// succeed takes nil for a root that is new.
func (r *Root) succeed(former *Root) {
	if former != nil {
		r.former = former
		former.successor = r
	}
}

// pairMovedRoots pairs the roots that are left, if they keep the same state or make the same clusters.
func (l *loader) pairMovedRoots() {
	var gone []*Root
	for _, former := range l.base.Repository.Roots {
		if former.successor == nil && len(former.Environments) > 0 {
			gone = append(gone, former)
		}
	}
	for _, root := range l.roots {
		if root.former != nil || len(root.Environments) == 0 {
			continue
		}
		candidates := slices.DeleteFunc(slices.Clone(gone), func(former *Root) bool {
			return former.successor != nil || former.module.source.Backend.Spelling != root.module.source.Backend.Spelling
		})
		if len(candidates) == 0 || l.budget.Spend(len(gone)) != nil {
			continue
		}
		made := namesIn(root.trialsOf(root.Environments)...)
		i := slices.IndexFunc(candidates, func(former *Root) bool { return root.stillMakes(made, former.Environments...) })
		if i < 0 && len(candidates) == 1 && root.module.source.Backend.NamesState {
			i = 0
		}
		if i >= 0 {
			root.succeed(candidates[i])
		}
	}
}

// trialsOf opens copies of some environments, to see what they make before it is known what to compare them with.
func (r *Root) trialsOf(environments []*Environment) []*Environment {
	gaps := r.Gaps
	var trials []*Environment
	for _, environment := range environments {
		trial := &Environment{name: environment.name, inputs: environment.inputs}
		trial.open(r)
		trials = append(trials, trial)
	}
	r.Gaps = gaps
	return trials
}

// named is a cluster or a pool. Its name is empty if that is not known.
type named struct{ address, name string }

func namesIn(environments ...*Environment) map[named]bool {
	names := map[named]bool{}
	for _, e := range environments {
		for _, change := range e.written(JudgedTypes...) {
			names[named{pairingKey(change.address), change.After.Get(NameArgument(change.Type)).Text()}] = true
		}
	}
	return names
}

// stillMakes reports whether the clusters of some environments in the base are all among those that the root makes.
// Where they have no cluster, their pools count.
func (r *Root) stillMakes(made map[named]bool, former ...*Environment) bool {
	var changes []*Change
	for _, types := range [][]string{{EKSCluster, GKECluster}, {EKSNodeGroup, GKENodePool}} {
		for _, e := range former {
			changes = append(changes, e.written(types...)...)
		}
		if len(changes) > 0 {
			break
		}
	}
	return len(changes) > 0 && !slices.ContainsFunc(changes, func(change *Change) bool {
		return !made[named{pairingKey(r.moved(change.address)), change.After.Get(NameArgument(change.Type)).Text()}]
	})
}

// written returns the changes of the instances in source.
func (e *Environment) written(resourceTypes ...string) []*Change {
	var changes []*Change
	for _, resourceType := range resourceTypes {
		for _, change := range e.Changes(resourceType) {
			if change.Basis == FromSource && change.After.IsSet() {
				changes = append(changes, change)
			}
		}
	}
	return changes
}

// pairEnvironments gives each environment without a plan its comparison.
func (r *Root) pairEnvironments() {
	if r.former != nil && !r.former.IsReadable && (r.IsOurs || r.former.IsOurs) {
		if !r.HasPlan() && !slices.ContainsFunc(r.Environments, (*Environment).HasState) {
			r.Gaps = append(r.Gaps, Gap{Place: r.PlaceOf(r.File), What: "The change to this root", Cause: baseUnreadable})
		}
		return
	}
	var left []*Environment
	if r.former != nil {
		left = slices.Clone(r.former.Environments)
	}
	var unpaired []*Environment
	for _, e := range r.Environments {
		e.comparison = newComparison(nil)
		hasSameFile := func(former *Environment) bool { return r.former.within(former.name) == r.within(e.name) }
		i := slices.IndexFunc(left, hasSameFile)
		switch {
		case e.Plan != nil:
			e.comparison = nil
		case i >= 0:
			e.succeed(left[i])
			left = slices.Delete(left, i, i+1)
		case r.former != nil && r.former.hasUnreadable(r.within(e.name)):
			e.comparison = nil
			place := r.PlaceOf(r.loader.files[e.name])
			r.Gaps = append(r.Gaps, Gap{Place: place, What: "The change to this environment", Cause: baseUnreadable})
		default:
			unpaired = append(unpaired, e)
		}
	}
	for _, former := range r.pairRenamedEnvironments(unpaired, left) {
		if len(former.written(JudgedTypes...)) > 0 && !r.hasUnreadable(r.former.within(former.name)) && former.name != "" {
			r.RemovedEnvironments = append(r.RemovedEnvironments, r.former.loader.files[former.name])
		}
	}
}

// pairRenamedEnvironments pairs those that make the same clusters, and returns the base's that are left. A root that
// gets its first variable file, or loses its only one, still has the same environment whatever that makes.
func (r *Root) pairRenamedEnvironments(unpaired, left []*Environment) []*Environment {
	if len(left) == 0 {
		return nil
	}
	for i, trial := range r.trialsOf(unpaired) {
		made := namesIn(trial)
		match := slices.IndexFunc(left, func(former *Environment) bool { return r.stillMakes(made, former) })
		isOnlyOne := len(r.Environments) == 1 && len(r.former.Environments) == 1
		if match < 0 && isOnlyOne && (trial.name == "" || left[0].name == "") {
			match = 0
		}
		if match >= 0 {
			unpaired[i].succeed(left[match])
			left = slices.Delete(left, match, match+1)
		}
	}
	// Source that had no variable file is still applied with one of the new ones, and nothing says with which.
	if i := slices.IndexFunc(left, func(former *Environment) bool { return former.name == "" }); i >= 0 {
		for _, e := range unpaired {
			if e.comparison.former == nil {
				e.succeed(left[i])
				e.comparison.isGuess = true
			}
		}
	}
	return left
}

func (e *Environment) succeed(former *Environment) {
	e.comparison.former = former
	former.successor = e
}

// within returns a file's path from the root's folder, or its own if it lies outside.
func (r *Root) within(name string) string {
	if name == "" {
		return ""
	}
	return strings.TrimPrefix(input.CleanPath(name), r.Folder()+"/")
}

// hasUnreadable takes a path within the root.
func (r *Root) hasUnreadable(name string) bool {
	isIt := func(f *input.File) bool { return hasFault(f) && r.within(f.Name) == name }
	return slices.ContainsFunc(r.variableFiles, isIt)
}

// IsChanged reports whether the root has a plan, or differs from its base in any file that it is judged from. Call it
// only once its changes have been read, since source reads some files when it is evaluated.
func (r *Root) IsChanged() bool {
	return r.HasPlan() || r.hasChangedFile() || r.former != nil && r.former.hasChangedFile()
}

func (r *Root) hasChangedFile() bool {
	isChanged := func(f *input.File) bool {
		isState := slices.ContainsFunc(r.states, func(s *state) bool { return s.file == f })
		return !f.IsUnchanged && !isState
	}
	return r.hasChangedLock || slices.ContainsFunc(r.Files, isChanged)
}

// FormerFiles returns the files of the root as the base has it.
func (r *Root) FormerFiles() []*input.File {
	if r.former == nil {
		return nil
	}
	return r.former.Files
}

// addDeletions adds what the base has and the change does not, once the roots are paired.
func (l *loader) addDeletions(repository *Repository) {
	repository.successors = map[*input.File]*Root{}
	for _, root := range l.roots {
		if root.former != nil {
			repository.successors[root.former.File] = root
		}
	}
	repository.DeletedRoots = l.deletedRoots()
	for _, former := range repository.DeletedRoots {
		for _, environment := range former.Environments {
			repository.Environments = append(repository.Environments, deletedWithRoot(environment))
		}
		if former.IsReadable {
			repository.ChangedCalls = append(repository.ChangedCalls, changedCalls(former, nil)...)
		}
	}
}

// deletedRoots returns those of the base that nothing succeeds. A library was never applied by itself, nor was a
// module that now has its first caller, so neither deletes anything.
func (l *loader) deletedRoots() []*Root {
	var deleted []*Root
	for _, former := range l.base.Repository.Roots {
		if former.successor != nil || former.module.mayLackFiles || !former.hasChangedFile() {
			continue
		}
		isCalledNow := former.IsFragment() && l.modules[former.Folder()] != nil
		if !former.IsReadable || !former.isLibrary() && !isCalledNow {
			deleted = append(deleted, former)
		}
	}
	return deleted
}

// isLibrary also holds of a module that configures its own provider, if it lies among modules and nothing else shows
// that it is applied.
func (r *Root) isLibrary() bool {
	hasOnlyProvider := r.module.source.Backend.Spelling == "" && r.lock == nil && !r.IsUnit() &&
		len(r.states)+len(r.variableFiles) == 0
	liesAmongModules := slices.Contains(strings.Split(r.Folder(), "/"), "modules")
	return r.NeedsCaller() && (r.IsFragment() || hasOnlyProvider && liesAmongModules)
}

// deletedWithRoot returns an environment in which all that another has is deleted.
func deletedWithRoot(former *Environment) *Environment {
	e := &Environment{Root: former.Root, name: former.name, changes: map[string][]*Change{}}
	for _, resourceType := range JudgedTypes {
		e.changes[resourceType] = nil
		for _, change := range former.written(resourceType) {
			if former.HasState() && !change.Stored().IsSet() {
				continue
			}
			deletion := change.asStored().deleted(e)
			if former.HasState() {
				deletion.Before = change.Stored()
				deletion.Secrets = change.Secrets
			}
			e.changes[resourceType] = append(e.changes[resourceType], deletion)
		}
	}
	return e
}

// Identity names what a finding is about, in the same way on both sides of a change.
type Identity struct{ Root, Environment, Subject string }

// IdentityOf takes a place in source, or in a plan that belongs to a root.
func IdentityOf(place input.Place) Identity {
	identity := Identity{Root: place.In.File.Folder(), Subject: strings.TrimSuffix(place.In.Subject, "[0]")}
	if place.In.File.Root != nil {
		identity.Root = place.In.File.Root.Folder()
	}
	if place.Source != nil {
		identity.Environment = place.Source.Environment
	}
	return identity
}

// IdentityInBase takes a place in the base, and names it as it is after its root, its variable file and it itself have
// moved.
func (r *Repository) IdentityInBase(place input.Place) Identity {
	identity := IdentityOf(place)
	root := r.successors[place.In.File]
	if root == nil {
		return identity
	}
	identity.Root = root.File.Folder()
	for _, former := range root.former.Environments {
		if former.name == identity.Environment && former.successor != nil {
			identity.Environment = former.successor.name
			break
		}
	}
	if address := syntax.ParseAddress(place.In.Subject); address != nil && len(root.tree.moves) > 0 {
		identity.Subject = pairingKey(root.moved(address))
	}
	return identity
}
