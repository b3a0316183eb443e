package terraform

// Which release of a provider a root gets, and which releases its modules allow.

import (
	"path"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform/constraint"
)

// required is a constraint on a provider, and the first call of the module that has it.
type required struct {
	constraint string
	by         *call
}

// Requirement is a constraint that a called module puts on a provider.
type Requirement struct {
	Constraint string
	// Place is the user's module block, whose subject is the module's address.
	Place input.Place
}

// Requirements returns those on the provider of an instance in source. The root's own is not among them.
func (r *Resource) Requirements() []Requirement {
	var requirements []Requirement
	root := r.Environment.Root
	for _, entry := range root.tree.required[path.Base(r.providerSource)] {
		if entry.by.block != nil {
			requirements = append(requirements, Requirement{constraint.OfProvider(entry.constraint), root.placeOfCall(entry.by)})
		}
	}
	return requirements
}

// providerRelease returns that of the lock file, else of an exact constraint, else the newest that is allowed.
func (r *Root) providerRelease(tool *release.Tool, source string) release.Used {
	if used, isKnown := r.releases[source]; isKnown {
		return used
	}
	var all, own []string
	for _, entry := range r.tree.required[path.Base(source)] {
		all = append(all, entry.constraint)
		if entry.by.block == nil {
			own = append(own, entry.constraint)
		}
	}
	used := release.Used{Text: r.lock.releaseOf(source), Origin: pb.ReleaseOrigin_RELEASE_ORIGIN_LOCK_FILE}
	if used.Text == "" {
		used.Text = constraint.Exact(all).String()
		used.Origin = pb.ReleaseOrigin_RELEASE_ORIGIN_CONSTRAINT
	}
	// If the constraints contradict each other, a module's release may have been assumed wrongly. The root's own holds.
	for _, constraints := range [][]string{all, own, nil} {
		if used.Text == "" {
			used = release.Assumed(constraint.Newest(constraint.OfProvider(constraints...), tool))
		}
	}
	r.releases[source] = used
	return used
}
