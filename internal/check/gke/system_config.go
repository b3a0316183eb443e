package gke

// The files of `gcloud --system-config-from-file`.

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

var systemConfigRoots = []string{kubelet.KubeletRoot, kubelet.LinuxRoot, kubelet.APILinuxRoot}

func isSystemConfig(o *input.Object) bool {
	config := o.Get(kubelet.KubeletRoot)
	isOpenShifts := config.Has("systemReserved") || config.Has("topologyManagerPolicy")
	onlyLinux := o.Len() == 1 && (o.Has(kubelet.LinuxRoot) || o.Has(kubelet.APILinuxRoot))
	return !o.File.InHelmChart && (config.Exists() && !isOpenShifts || onlyLinux)
}

// readSystemConfig returns the file, and its kubelet configuration. In a file that nobody named, other keys at the root
// are not held against it: it may be a tool's input, from which gcloud's is made.
func readSystemConfig(o *input.Object) (file, desired *structpb.Struct) {
	file = &structpb.Struct{Fields: map[string]*structpb.Value{}}
	for member := range o.Members() {
		switch {
		case slices.Contains(systemConfigRoots, member.Key()):
			member.MarkRead()
			file.Fields[member.Key()] = member.ProtoAsYAML11()
		case !o.File.Discovered, spelling.IsSlip(member.Key(), kubelet.LinuxRoot):
			file.Fields[member.Key()] = structpb.NewNullValue()
		}
	}
	config := cmp.Or(file.GetFields()[kubelet.KubeletRoot], structpb.NewNullValue())
	return file, &structpb.Struct{Fields: map[string]*structpb.Value{kubelet.KubeletRoot: config}}
}
