package roots

import (
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

var (
	notEvaluated = rule.Declare(rule.Rule{
		ID:       "terraform/not-evaluated",
		Severity: rule.Warning,
		Summary:  "A cluster or pool in Terraform source could not be judged, so the run is incomplete.",
		Explanation: "A setting that decides it is unknown in every environment: a variable has no value, " +
			"a module is not downloaded, only Terraform can work the value out, or a limit was passed. " +
			"Unknown is never taken for false. " +
			"The verdict is INCOMPLETE unless the finding is waived. In lenient mode it is terraform/not-checked.",
	})
	notChecked = rule.Declare(rule.Rule{
		ID:       "terraform/not-checked",
		Severity: rule.Info,
		Summary:  "A part of Terraform source was passed over, which fails nothing.",
		Explanation: "A value is unknown that the other rules can do without, or is unknown only in some environments, " +
			"or in a library that nobody calls. Or a file can't be read, in a root that names no cluster or pool. " +
			"Or a variable file lies outside its root. In lenient mode, anything that could not be read or judged is this note.",
	})
	noState = rule.Declare(rule.Rule{
		ID:       "terraform/no-state",
		Severity: rule.Info,
		Summary:  "It is not known what exists, so changes were not judged.",
		Explanation: "Most defects of the providers lie in the difference between source and state. " +
			"Without state, only what is wrong for a new and for a running resource alike is reported. " +
			"In strict mode, a root without state or a plan makes the verdict INCOMPLETE, unless it is assumed to be new.",
	})
	notCompared = rule.Declare(rule.Rule{
		ID:       "terraform/not-compared",
		Severity: rule.Info,
		Summary:  "Values that source leaves unknown were not compared with state.",
		Explanation: "Most are references to other resources, such as a subnet's id, and have not changed. " +
			"Nothing shows that they have, so they get no warning.",
	})
	environmentRemoved = rule.Declare(rule.Rule{
		ID:       "terraform/environment-removed",
		Severity: rule.Info,
		Summary:  "The change deletes a variable file with which a root made a cluster or a pool.",
		Explanation: "Terraform destroys nothing for that: what was applied with the file keeps running, " +
			"and later changes to the root are no longer judged for it.",
	})
	moduleDependsOn = rule.Declare(rule.Rule{
		ID:       "eks/module-depends-on",
		Severity: rule.Info,
		Summary:  "A call of the EKS module has depends_on.",
		Explanation: "That puts off the module's data sources whenever what it names has a change pending. The plan " +
			"then detaches and attaches the policies of a running cluster, or fails (read).",
		Symptoms: []string{"Invalid count argument ... module.eks"},
		Sources:  []string{"https://github.com/terraform-aws-modules/terraform-aws-eks/issues/3440"},
	})
	releaseAssumed = rule.Declare(rule.Rule{
		ID:       "terraform/release-assumed",
		Severity: rule.Info,
		Summary:  "A call of a public module allows several releases, and the newest was assumed.",
		Explanation: "The lock file does not record modules, so a fresh `terraform init` takes the newest that the " +
			"version allows. An older download stays in use, and may make something else of the same inputs.",
	})
	versionConflict = rule.Declare(rule.Rule{
		ID:       "terraform/version-conflict",
		Severity: rule.Error,
		Summary:  "A module's release does not go with its call's inputs, or with the provider's release.",
		Explanation: `Terraform stops with "Unsupported argument" at an input that the module's release does not have ` +
			"(read, for the two public modules). `terraform init` stops at a release of a provider " +
			"that a module's constraint forbids.",
		Symptoms: []string{
			"Error: Unsupported argument ... in module ... is not expected here",
			`An argument named "cluster_..." is not expected here`,
			`An argument named "kubernetes_version" is not expected here`,
			`An argument named "eks_managed_node_group_defaults" is not expected here`,
			`An argument named "manage_aws_auth_configmap" is not expected here`,
			`An argument named "aws_auth_..." is not expected here`,
		},
	})
)

// SaysNotEvaluated reports whether a finding is that of source which had to be judged, and could not.
func SaysNotEvaluated(f *reader.Finding) bool { return f.Rule == notEvaluated }

// SaysPassedOver reports whether a finding is a note on what was not judged.
func SaysPassedOver(f *reader.Finding) bool {
	return f.Rule == notChecked || f.Rule == noState
}
