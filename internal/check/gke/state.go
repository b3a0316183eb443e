package gke

// Kubelet blocks in Terraform's state.

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform/source"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
)

// storedBlock is one kubelet block in state. Its values are empty if there is none.
type storedBlock struct {
	block  *document.Value
	values *structpb.Struct
}

// addState takes the resource, or the node_pool block of it, that holds the question's block.
func (q *question) addState(stored *source.Stored, holder *document.Value) *input.FieldError {
	read, path := stored.Fields(), blockPaths[q.scope]
	block := holder.Get(path[0]).Index(0).Get(path[1]).Index(0)
	q.stored = &storedBlock{block, cmp.Or(valuesIn(read, block, q.scope), &structpb.Struct{})}
	for member := range block.Members() {
		texts := map[string]bool{}
		terraform.CollectAll(texts, member)
		for text := range texts {
			if stored.Sensitive[text] {
				q.origin.MarkSensitive(member.Key())
			}
		}
	}
	if slices.ContainsFunc([]string{q.where.cluster, q.where.pool, q.where.project, q.where.location}, func(text string) bool {
		return stored.Sensitive[text]
	}) {
		q.where = target{}
	}
	return read.Err
}

// holdsSetting reports whether any value is other than the zero that stands for none.
func holdsSetting(values *structpb.Struct) bool {
	zeros := []*structpb.Value{
		structpb.NewNullValue(), structpb.NewBoolValue(false), structpb.NewNumberValue(0), structpb.NewStringValue(""),
		structpb.NewListValue(&structpb.ListValue{}),
	}
	for _, value := range values.GetFields() {
		if !slices.ContainsFunc(zeros, func(zero *structpb.Value) bool { return proto.Equal(value, zero) }) {
			return true
		}
	}
	return false
}

// readLoneState takes state without source for a description.
func readLoneState(repository *source.Repository, out *reader.Results) []*question {
	var questions []*question
	ask := func(stored *source.Stored, holder *document.Value, scope pb.KubeletScope, where target) {
		q := &question{subject: stored.Place(holder), scope: scope, where: where, autopilot: stored.Values.Get("enable_autopilot").IsTrue()}
		out.Take(source.ValuesPerDecision)
		err := q.addState(stored, holder)
		if out.ReportInvalid(err); err == nil {
			questions = append(questions, q)
		}
	}
	ownResources := map[configName]bool{}
	for pool := range reader.Each(out, repository.LoneInstances(nodePoolType)) {
		where := poolTarget(attributesOf(pool.Values))
		ownResources[where.configName] = true
		ask(pool, pool.Values, nodePoolScope, where)
	}
	for cluster := range reader.Each(out, repository.LoneInstances(clusterType)) {
		where := clusterTarget(attributesOf(cluster.Values))
		for pool := range reader.Each(out, slices.Collect(cluster.Values.Get(inlinePoolBlock).Items())) {
			if inline := where.in(nodePoolScope, pool.Get("name").Text()); !ownResources[inline.configName] {
				ask(cluster, pool, nodePoolScope, inline)
			}
		}
		ask(cluster, cluster.Values, defaultsScope, where.in(defaultsScope, ""))
		ask(cluster, cluster.Values, autoConfigScope, where.in(autoConfigScope, ""))
	}
	return questions
}
