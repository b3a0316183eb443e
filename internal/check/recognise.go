package check

// Telling by content, never by name, what a document is.

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// objectKind is what an object is, in the words of a file's report.
type objectKind string

const (
	notOurs        objectKind = ""
	kopsCluster    objectKind = "kOps Cluster"
	kopsGroup      objectKind = "kOps InstanceGroup"
	nthFragment    objectKind = "nodeTerminationHandler block"
	terraformPlan  objectKind = "Terraform plan"
	eksDescription objectKind = "EKS cluster description"
	gkeCluster     objectKind = "GKE cluster description"
	gkeNodePool    objectKind = "GKE node pool description"
	gcloudConfig   objectKind = "gcloud system config"
	mcmMachine     objectKind = "Gardener Machine"
	kubernetesNode objectKind = "Node"
	emptyNodeList  objectKind = "empty NodeList"
)

// object is one thing of ours in a file.
type object struct {
	*document.Value
	kind    objectKind
	file    *file
	subject string
	list    *list // nil outside a Kubernetes list
}

// list is a Kubernetes list, whose items may leave their type to it.
type list struct {
	*document.Value
	apiVersion, itemKind string
}

// isComplete is false for one page of a longer list.
func (l *list) isComplete() bool { return l.Get("metadata", "continue").Text() == "" }

// as returns the object under another subject, for a part of it that is judged on its own.
func (o *object) as(subject string) *object {
	part := *o
	part.subject = quote.Cut(subject)
	return &part
}

func (o *object) apiVersion() string { return typeOf(o.Value, o.list, "apiVersion") }

func typeOf(v *document.Value, in *list, key string) string {
	switch own := v.Get(key).Text(); {
	case own != "" || in == nil:
		return own
	case key == "kind":
		return in.itemKind
	default:
		return in.apiVersion
	}
}

// properKind corrects a slip in one of our kinds. Passed over as a stranger, a Cluster would go
// unchecked, and a Node would count as missing.
func properKind(kind string) string {
	letters := strings.TrimFunc(kind, func(r rune) bool { return !unicode.IsLetter(r) })
	for _, ours := range [...]string{"Cluster", "InstanceGroup", "Machine", "Node"} {
		if strings.EqualFold(letters, ours) {
			return ours
		}
	}
	return kind
}

func kubernetesKind(v *document.Value, in *list) objectKind {
	apiVersion, kind := typeOf(v, in, "apiVersion"), properKind(typeOf(v, in, "kind"))
	fromKops := apiVersion == "kops.k8s.io/v1alpha2" || apiVersion == v1alpha3 || apiVersion == "kops/v1alpha2"
	switch {
	case kind == "Cluster" && fromKops:
		return kopsCluster
	case kind == "InstanceGroup" && fromKops:
		return kopsGroup
	case kind == "Machine" && strings.HasPrefix(apiVersion, "machine.sapcloud.io/"):
		return mcmMachine
	case kind == "Node" && apiVersion == "v1":
		return kubernetesNode
	default:
		return notOurs
	}
}

func (f *file) recognise(v *document.Value, in *list) {
	if v.Kind() != document.Mapping {
		f.recogniseItems(v, in)
		return
	}
	v = v.AsRoot()
	add := func(kind objectKind, subject string) {
		f.objects = append(f.objects, &object{Value: v, kind: kind, file: f, subject: quote.Cut(subject), list: in})
	}
	kind := typeOf(v, in, "kind")
	switch ours := kubernetesKind(v, in); {
	case ours != notOurs:
		add(ours, strings.TrimSuffix(kind+"/"+v.Get("metadata", "name").Text(), "/"))
	case kind == "NodeList" && v.Has("items") && v.Get("items").Len() == 0 && v.Get("items").Text() == "":
		add(emptyNodeList, kind)
	case strings.HasSuffix(kind, "List"):
		f.recogniseItems(v.Get("items"), &list{Value: v, apiVersion: v.Get("apiVersion").Text(), itemKind: strings.TrimSuffix(kind, "List")})
	case kind != "":

	case v.Has("planned_values") || v.Has("resource_changes"):
		add(terraformPlan, "plan")
	case eksClusterIn(v) != nil:
		add(eksDescription, "Cluster/"+eksClusterIn(v).Get("name").Text())
	case v.Has("currentMasterVersion"):
		add(gkeCluster, "Cluster/"+v.Get("name").Text())
	case parseGKEPath(v.Get("selfLink").Text()).isPool():
		add(gkeNodePool, "NodePool/"+v.Get("name").Text())
	case isGcloudConfig(v):
		add(gcloudConfig, "kubeletConfig")
	case v.Has(nthKey) && v.Len() == 1, v.Get("spec").Has(nthKey):
		add(nthFragment, nthKey)
	default: // the GKE API's own wrappers
		f.recogniseItems(v.Get("clusters"), nil)
		f.recogniseItems(v.Get("nodePools"), nil)
	}
}

func (f *file) recogniseItems(items *document.Value, in *list) {
	for item := range items.Items() {
		f.recognise(item, in)
	}
}

func describeObjects(objects []*object) string {
	var kinds []objectKind
	counts := map[objectKind]int{}
	for _, o := range objects {
		if counts[o.kind]++; counts[o.kind] == 1 {
			kinds = append(kinds, o.kind)
		}
	}
	parts := make([]string, len(kinds))
	for i, kind := range kinds {
		if parts[i] = string(kind); counts[kind] > 1 {
			parts[i] = fmt.Sprintf("%d %ss", counts[kind], kind)
		}
	}
	return strings.Join(parts, ", ")
}
