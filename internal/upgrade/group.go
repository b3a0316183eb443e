package upgrade

// Objects by tool and release in use.

import (
	"cmp"
	"maps"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

// way is where a group starts from, and goes to.
type way struct {
	target  *target
	current release.Version
}

// group is the objects that share a way.
type group struct {
	way
	origin pb.ReleaseOrigin
	tasks  []*reader.Task
	// loaded holds the findings about them that no release changes.
	loaded reader.Findings
}

// groupTasks returns the groups in order, and what is in none of them.
func (c *comparison) groupTasks(targets []*target) (groups []*group, rest *group) {
	byWay := map[way]*group{}
	owners := owners{}
	rest = &group{}
	for _, task := range c.inventory.Tasks {
		g := rest
		if i := slices.IndexFunc(targets, func(t *target) bool { return t.Tool == task.Tool }); i >= 0 {
			t := targets[i]
			t.isUsed = true
			if current, origin := c.releaseInUse(task, t); current.Named() {
				w := way{t, current}
				g = cmp.Or(byWay[w], &group{way: w, origin: origin})
				byWay[w] = g
			} else {
				t.unknown = append(t.unknown, task.Subject)
			}
		}
		g.tasks = append(g.tasks, task)
		if task.Tool != nil {
			owners.add(task, g)
		}
	}
	for _, f := range c.inventory.Loaded.Findings {
		g := cmp.Or(owners.of(f), rest)
		g.loaded = append(g.loaded, f)
	}
	return slices.SortedFunc(maps.Values(byWay), func(a, b *group) int {
		return cmp.Or(cmp.Compare(a.target.Tool.Name, b.target.Tool.Name), release.Compare(a.current, b.current))
	}), rest
}

// releaseInUse is not named if it is unknown, or only assumed.
func (c *comparison) releaseInUse(task *reader.Task, t *target) (release.Version, pb.ReleaseOrigin) {
	inUse := task.Release.OrOption(t.Get(c.options(task.Subject.In.File)))
	if inUse.Origin == pb.ReleaseOrigin_RELEASE_ORIGIN_ASSUMED {
		return release.Version{}, inUse.Origin
	}
	current, _ := t.Tool.Parse("", inUse.Text) // options and lock files have been validated
	return current, inUse.Origin
}

// owners holds the groups by file and subject, and by file alone.
type owners map[[2]string]*group

func (o owners) add(task *reader.Task, g *group) {
	for _, part := range append([]*input.Object{task.Subject.In}, task.Parts...) {
		o[[2]string{part.File.Name, part.Subject}] = g
		if file := [2]string{part.File.Name}; o[file] == nil {
			o[file] = g
		}
	}
}

// of returns nil for a finding about a file without such an object.
func (o owners) of(f *reader.Finding) *group {
	file := originOf(f)
	return cmp.Or(o[[2]string{file, f.Location.GetSubject()}], o[[2]string{file}])
}

// originOf names the file that a finding is about. One that stands in Terraform source is about a root or a plan.
func originOf(f *reader.Finding) string {
	if f.IsInSource() {
		return f.Place.In.File.Name
	}
	return f.Location.GetFile()
}
