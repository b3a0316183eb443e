// Package terraform reads plans and lock files, and offers their resources to the readers of EKS and GKE.
package terraform

import (
	"github.com/plumbline-k8s/plumbline/internal/check/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/check/object"
)

const planKind object.Kind = "Terraform plan"

// Reader reads `terraform show -json` and .terraform.lock.hcl.
var Reader = object.Reader{ReadFile: readLockFile, RecogniseByKeys: recognise, IsMarked: isMarked, Load: load}

func recognise(o *object.Object) (object.Kind, string) {
	if o.Has("planned_values") || o.Has("resource_changes") {
		return planKind, "plan"
	}
	return "", ""
}

func isMarked(text []byte) bool {
	return diagnose.Mentions(text, `"resource_changes"`, `"planned_values"`) || diagnose.IsZip(text) && diagnose.Mentions(text, "tfplan")
}

// load reports what is wrong with a plan as a whole. Its resources are for other readers to judge.
func load(in *object.Inputs, out *object.Results) object.Judge {
	for o := range object.Each(out, in.ByKind[planKind]) {
		read := o.Fields()
		for entry := range read.Items(o.Get("resource_changes")) {
			read.Text(entry.Get("type"))
		}
		out.ReportInvalid(read.Err)
	}
	return nil
}
