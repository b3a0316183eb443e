package source

import (
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// Rules are the rules about Terraform source as such.
var Rules = rule.NewSet("terraform")

var (
	notEvaluated = Rules.Warning("not-evaluated",
		"A cluster or pool in Terraform source could not be judged.",
		"A setting that decides it is unknown in every environment: a variable has no value, a module is not downloaded, "+
			"only Terraform can work the value out, or a limit was passed. Unknown is never taken for false. "+
			"The verdict is INCOMPLETE unless the finding is waived. In lenient mode it is terraform/not-checked.")
	notChecked = Rules.Info("not-checked",
		"A part of Terraform source was passed over.",
		"A value is unknown that the other rules can do without, or is unknown only in some environments; "+
			"or a module is not downloaded, and nothing shows that it makes a cluster or a pool; "+
			"or the mode is lenient, and a file could not be read or a resource not judged.")
	ifCreated = Rules.Info("if-created",
		"A rule would fire if the resource is yet to be created.",
		"Without state, source does not show whether a resource exists. What is wrong only at creation is no fault of a running cluster, "+
			"and changing it there can replace the cluster.")
	noState = Rules.Info("no-state",
		"It is not known what exists, so changes were not judged.",
		"Most defects of the providers lie in the difference between source and state. "+
			"Without state, only what is wrong for a new and for a running resource alike is reported.")
)

// SaysNotEvaluated reports whether a finding is that of source which had to be judged, and could not.
func SaysNotEvaluated(f *pb.Finding) bool { return f.GetRule() == notEvaluated.ID }

// SaysPassedOver reports whether a finding is a note on what was not judged.
func SaysPassedOver(f *pb.Finding) bool {
	return f.GetRule() == notChecked.ID || f.GetRule() == noState.ID
}
