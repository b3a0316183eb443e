package roots

// Findings about a root's calls of modules.

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/disruption"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
	"github.com/plumbline-k8s/plumbline/internal/terraform/constraint"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var giveAUnitsPlan = rule.Say("To have it checked, give a plan in the unit's folder: " +
	"`terragrunt plan -out=tfplan && terragrunt show -json tfplan > plan.json`.")

func (c *coverage) reportCalls(out *reader.Results) {
	var suggestive []terraform.UnreadCall
	var names []string
	for call := range reader.Each(out, c.root.UnreadCalls) {
		out.AddUnreadModule(call.Place.Location())
		if call.SuggestsCluster {
			suggestive = append(suggestive, call)
			names = append(names, call.Place.In.Subject)
		}
	}
	if len(suggestive) > 0 {
		message := "The code of " + quote.List(names) + " is not among the files, so any cluster or pool in it was " +
			"passed over."
		remedy := remedies[eval.NeedsModule]
		if c.root.IsUnit() { // Terragrunt downloads into a cache, which is not read
			remedy = giveAUnitsPlan
		}
		out.Report(notChecked.Finding("", message, remedy), suggestive[0].Place)
	}
	for call := range reader.Each(out, c.root.PublicCalls) {
		for _, refused := range call.Refused {
			out.Report(refusedInput(call, refused, c.root.IsUnit()), refused.Place)
		}
		var notes rule.Findings
		if call.HasDependsOn && call.Tool == release.EKSModule {
			notes.Add(moduleDependsOn, "",
				"This call has depends_on. While what that names has a change pending, the module can't read its "+
					"data sources, and the plan re-attaches the cluster's policies or fails.",
				rule.Say("Take depends_on out. A reference in an input gives the same order."))
		}
		call.Tool.NoteUnverified(&notes, "", call.Release)
		if call.IsAssumed && c.dependsOnRelease[call.Call] {
			notes.Add(releaseAssumed, "",
				"This assumes "+call.DescribeAssumed()+". Others may get another answer.",
				rule.Say("Pin its version, or run `terraform init -backend=false` so that the release is known."))
		}
		for _, note := range notes {
			out.Report(note, call.Place)
		}
	}
}

func refusedInput(call terraform.PublicCall, refused terraform.RefusedInput, isOfUnit bool) *rule.Finding {
	name := quote.Key(refused.Place.Field())
	module := "release " + call.Release.String() + " of " + call.Tool.Name
	if call.IsAssumed {
		module = call.DescribeAssumed() + ","
	}
	message := `Terraform will stop with "Unsupported argument": ` + module + " has no input " + name + "."
	if isOfUnit { // Terragrunt gives inputs through the environment, where Terraform takes any name
		message = "Terraform will pass this over without a word: " + module + " has no input " + name + "."
	}
	remedy := "Take the input out, as the module's upgrade guide describes."
	if refused.OtherName != "" {
		remedy = "Rename it to " + quote.Key(refused.OtherName) + ", and read the module's upgrade guide."
	}
	return versionConflict.Finding("", message, rule.Say(remedy),
		rule.Say("Or give the call the version that it was written for, which changes nothing that runs."))
}

// CheckRequirements reports each module that does not allow the provider's release, where that is known exactly.
func CheckRequirements(task *reader.Task, options *pb.CheckOptions, out *reader.Results) {
	if len(task.Requirements) == 0 {
		return
	}
	used := task.Release.OrOption(reader.OptionFor(task.Tool).Get(options))
	version, _ := task.Tool.Parse("", used.Text) // options and lock files have been validated
	for _, requirement := range task.Requirements {
		if !used.IsAssumed() && version.IsExact() && !constraint.Allows(requirement.Constraint, used.Text) {
			out.Report(ForbiddenRelease(requirement, task.Tool, version), requirement.Place)
		}
	}
}

func reportChangedCalls(calls []terraform.ChangedCall, out *reader.Results) {
	for call := range reader.Each(out, calls) {
		out.Report(disruption.ModuleChanged(call.Place.In.Subject, call.Before, call.After), call.Place)
	}
}

func reportRenamed(renamed terraform.RenamedCluster, out *reader.Results) {
	named := func(name string) *structpb.Struct {
		return &structpb.Struct{Fields: map[string]*structpb.Value{"name": structpb.NewStringValue(name)}}
	}
	req := &pb.PlanDisruptionRequest{Kind: renamed.Type, Before: named(renamed.Before), After: named(renamed.After)}
	facts := disruption.Facts{Address: renamed.Place.In.Subject, IsInPublicModule: true}
	_, findings, _ := disruption.Decide(req, facts) // the request is always well-formed
	for _, f := range findings {
		if disruption.ReplacesCluster(f) { // the call's other inputs are not read, so no refusal is certain
			out.Report(f, renamed.Place)
		}
	}
}

// ForbiddenRelease reports a release of a provider that a module's constraint does not allow.
func ForbiddenRelease(requirement terraform.Requirement, provider *release.Tool, v release.Version) *rule.Finding {
	return versionConflict.Finding("",
		"`terraform init` will refuse "+provider.Name+" "+v.String()+": "+quote.Value(requirement.Place.In.Subject)+
			" requires "+quote.Value(requirement.Constraint)+".",
		rule.Say("Stay within that constraint, or first move to a release of the module that allows this one."),
		rule.Say("Read the module's upgrade guide before you do: a new major release can replace nodes."))
}

// WithoutRepeatedAssumptions drops the notes on assumed releases that a warning or an error of the same root states.
func WithoutRepeatedAssumptions(findings reader.Findings) reader.Findings {
	isStated := map[*input.File]bool{}
	for _, f := range findings {
		if f.IsInSource() && f.Place.Source.AssumedModule != "" && f.Rule.Severity > rule.Info {
			isStated[f.Place.In.File] = true
		}
	}
	return slices.DeleteFunc(findings, func(f *reader.Finding) bool {
		return f.Rule == releaseAssumed && isStated[f.Place.In.File]
	})
}
