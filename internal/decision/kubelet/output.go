package kubelet

// The configuration as the GKE API takes it.

import (
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const clusterPath = "/v1/projects/{project}/locations/{location}/clusters/{cluster}"

func canonicalStruct(d *decision) *structpb.Struct {
	top := map[string]*structpb.Value{}
	for _, s := range d.settings {
		if d.canonical[s] == nil {
			continue
		}
		parent := top
		if s.group != "" {
			if top[s.group] == nil {
				top[s.group] = structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{}})
			}
			parent = top[s.group].GetStructValue().GetFields()
		}
		parent[s.leaf] = d.canonical[s].asJSON(s.kind)
		if d.isSensitive(s) {
			parent[s.leaf] = structpb.NewStringValue(quote.Sensitive)
		}
	}
	return &structpb.Struct{Fields: top}
}

// updateCall is the call to GKE. It sends all of the configuration, since GKE resets what is left out.
func updateCall(d *decision) *pb.KubeletUpdate {
	config := canonicalStruct(d)
	names := targetOf(d.request)
	call := &pb.KubeletUpdate{Method: "PUT", Path: clusterPath}
	path := "/v1/projects/" + names.project + "/locations/" + names.location + "/clusters/" + names.cluster
	switch d.scope {
	case poolDefaults:
		call.Body = wrap("update", wrap("desiredNodeKubeletConfig", config))
	case autoConfig:
		call.Body = wrap("update", wrap("desiredNodePoolAutoConfigKubeletConfig", config))
	case defaultPool:
		call.Path += "/nodePools/default-pool"
		call.Body = wrap("kubeletConfig", config)
	default:
		call.Path += "/nodePools/{node_pool}"
		call.Body = wrap("kubeletConfig", config)
	}
	if d.inPool() {
		path += "/nodePools/" + names.pool
	}
	call.Command = `curl -X PUT -H "Authorization: Bearer $(gcloud auth print-access-token)" ` +
		`-H "Content-Type: application/json" https://container.googleapis.com` + path +
		" -d " + quote.ShellJSON(call.GetBody().AsMap())
	return call
}

func wrap(key string, inner *structpb.Struct) *structpb.Struct {
	return &structpb.Struct{Fields: map[string]*structpb.Value{key: structpb.NewStructValue(inner)}}
}

// target holds the names that a command needs, as words for a shell.
type target struct{ project, location, cluster, pool string }

// targetOf has a placeholder for each name that is not known. It is in capitals, which no name in Google Cloud has.
func targetOf(r *request) target {
	names := target{
		project:  quote.Word(r.target.GetProject(), "PROJECT"),
		location: quote.Word(r.target.GetLocation(), "LOCATION"),
		cluster:  quote.Word(r.target.GetCluster(), "CLUSTER"),
		pool:     quote.Word(r.target.GetNodePool(), "NODE_POOL"),
	}
	if r.scope == defaultPool {
		names.pool = "default-pool"
	}
	return names
}

func describeCommand(r *request) string {
	names := targetOf(r)
	what := "clusters describe " + names.cluster
	if r.inPool() {
		what = "node-pools describe " + names.pool + " --cluster " + names.cluster
	}
	return "`gcloud container " + what + " --location " + names.location + " --project " + names.project + "`"
}
