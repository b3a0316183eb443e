package disruption

// What the other resources of an apply mean for one of them.

import (
	"maps"
	"path"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/disruption"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
)

var (
	// clusterLinks are by the type of the pool.
	clusterLinks = map[string]struct{ clusterType, argument string }{
		terraform.EKSNodeGroup: {terraform.EKSCluster, "cluster_name"},
		terraform.GKENodePool:  {terraform.GKECluster, "cluster"},
	}
	// placeArguments tell resources of one name apart.
	placeArguments = []string{"region", "location", "project"}
)

// neighbours holds the questions of one environment, each made once.
type neighbours struct {
	environment *terraform.Environment
	out         *reader.Results
	questions   map[*terraform.Change]*question
	// existing and created hold the changes of a type, by the name that each has now or is to get.
	existing, created map[string]map[string][]*terraform.Change
}

func newNeighbours(environment *terraform.Environment, out *reader.Results) *neighbours {
	return &neighbours{
		environment: environment,
		out:         out,
		questions:   map[*terraform.Change]*question{},
		existing:    map[string]map[string][]*terraform.Change{},
		created:     map[string]map[string][]*terraform.Change{},
	}
}

// current returns what runs now; it is not set for what does not.
func current(change *terraform.Change) terraform.Value {
	if change.Before.IsSet() {
		return change.Before
	}
	return change.Stored()
}

func (n *neighbours) index(resourceType string) {
	if n.existing[resourceType] != nil {
		return
	}
	existing := map[string][]*terraform.Change{}
	created := map[string][]*terraform.Change{}
	for _, change := range n.environment.Changes(resourceType) {
		if now := current(change); now.IsSet() {
			name := terraform.TextOf(now.Get(terraform.NameArgument(resourceType)))
			existing[name] = append(existing[name], change)
		} else {
			name := terraform.TextOf(change.After.Get(terraform.NameArgument(resourceType)))
			created[name] = append(created[name], change)
		}
	}
	delete(existing, "")
	delete(created, "")
	n.existing[resourceType] = existing
	n.created[resourceType] = created
}

// onlyOneBeside returns the one candidate that may lie in the same place as a resource; nil if there is no such one.
func onlyOneBeside(
	resource terraform.Value, candidates []*terraform.Change, side func(*terraform.Change) terraform.Value, more ...string,
) *terraform.Change {
	const mostNamesakes = 100
	if len(candidates) > mostNamesakes {
		return nil
	}
	fitting := slices.DeleteFunc(slices.Clone(candidates), func(c *terraform.Change) bool {
		return slices.ContainsFunc(slices.Concat(placeArguments, more), func(argument string) bool {
			own := resource.Get(argument).Text()
			other := side(c).Get(argument).Text()
			return own != "" && other != "" && path.Base(own) != path.Base(other)
		})
	})
	if len(fitting) != 1 {
		return nil
	}
	return fitting[0]
}

func (n *neighbours) questionOf(change *terraform.Change) *question {
	if n.questions[change] != nil {
		return n.questions[change]
	}
	q := newQuestion(change, change.Arguments(), n.out)
	n.questions[change] = q
	if change.IsDeleted() {
		q.noteNamesake(n.namesakeOf(change))
	}
	if _, isPool := clusterLinks[change.Type]; isPool {
		n.joinCluster(q)
	}
	return q
}

// noteNamesake takes nil if a deleted resource has none.
func (q *question) noteNamesake(namesake *terraform.Change) {
	if namesake != nil {
		from, to := q.change.MoveTo(namesake)
		q.facts.Move = &disruption.Move{Namesake: namesake.Address(), From: from, To: to}
	}
}

// namesakeOf returns the change that makes a deleted resource again at another address; nil if there is none.
func (n *neighbours) namesakeOf(deleted *terraform.Change) *terraform.Change {
	n.index(deleted.Type)
	name := terraform.TextOf(deleted.Before.Get(terraform.NameArgument(deleted.Type)))
	written := func(c *terraform.Change) terraform.Value { return c.After }
	namesake := onlyOneBeside(deleted.Before, n.created[deleted.Type][name], written, "cluster", "cluster_name")
	if namesake == nil || namesake.Uncertain != nil {
		return nil
	}
	return namesake
}

func (n *neighbours) joinCluster(pool *question) {
	link := clusterLinks[pool.change.Type]
	n.index(link.clusterType)
	values := current(pool.change)
	if !values.IsSet() {
		values = pool.change.After
	}
	name := path.Base(terraform.TextOf(values.Get(link.argument)))
	change := onlyOneBeside(values, n.existing[link.clusterType][name], current)
	if change == nil || change.Planned != nil && change.Planned.Does("forget") {
		return
	}
	pool.cluster = n.questionOf(change)
	pool.facts.ClusterVersion = disruption.ControlPlaneVersion(pool.cluster.request, pool.cluster.uncompared)
	pool.takePlaceOfCluster()
}

// takePlaceOfCluster fills in where a pool lies, if the change is the first to write that and its cluster has the same.
// A pool can lie nowhere else, so that is no change.
func (q *question) takePlaceOfCluster() {
	if q.request.GetBefore() == nil || q.request.GetBeforeIsState() {
		return
	}
	before := maps.Clone(q.request.GetBefore().GetFields()) // others share the Struct
	for _, argument := range placeArguments {
		written := q.request.GetAfter().GetFields()[argument]
		isOfCluster := proto.Equal(written, q.cluster.request.GetBefore().GetFields()[argument])
		if written.GetStringValue() != "" && isOfCluster && before[argument].GetStringValue() == "" {
			before[argument] = written
		}
	}
	q.request.Before = &structpb.Struct{Fields: before}
}
