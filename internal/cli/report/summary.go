package report

// The end of the text: what was checked, skipped and waived, and for which releases.

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/service/answer"
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// listedFiles keeps a large repository's summary on one screen.
const listedFiles = 10

func (p *textPrinter) summary() {
	checked := p.filesWith(pb.FileStatus_FILE_STATUS_CHECKED)
	decisions := phrase.Count(len(p.GetSubjects()), "decision")
	p.files(fmt.Sprintf("Checked %s (%s)", phrase.Count(len(checked), "file"), decisions), checked, p.listsAtMost())
	if skipped := p.filesWith(pb.FileStatus_FILE_STATUS_SKIPPED); len(skipped) > 0 {
		p.files("Skipped "+phrase.Count(len(skipped), "file"), skipped, p.listsAtMost())
	}
	if unreadable := p.filesWith(pb.FileStatus_FILE_STATUS_UNREADABLE); len(unreadable) > 0 {
		p.files("Could not read "+phrase.Count(len(unreadable), "file"), unreadable, listedFiles)
	}
	p.unreadModules()
	waived := p.waived()
	if len(waived) > 0 {
		p.line("Waived %s", phrase.Count(total(waived), "finding"))
	}
	for _, f := range waived {
		p.prose("  ", "- "+f.GetRule()+" in "+f.GetLocation().GetSubject()+": "+f.GetWaiverReason())
	}
	hidden := total(p.GetFindings()) - total(p.existing()) - total(waived) - total(p.shown())
	if hidden > 0 {
		p.line("--min-severity hides %s", phrase.Count(hidden, "finding"))
	}
	if releases := p.releases(); len(releases) > 0 {
		p.line("Releases")
		for _, release := range releases {
			p.prose("  ", "- "+release)
		}
	}
	p.fixes()
	p.change()
	p.verdict()
}

// listsAtMost is how many checked or skipped files are listed. With a base none is: most have no part in the change.
func (p *textPrinter) listsAtMost() int {
	if p.hasBase() {
		return 0
	}
	return listedFiles
}

func (p *textPrinter) files(heading string, files []*pb.FileReport, most int) {
	if len(files) > most && !p.Verbose {
		p.line("%s; --verbose lists them", heading)
		return
	}
	p.line("%s", heading)
	for _, f := range files {
		p.prose("  ", "- "+f.GetName()+": "+f.GetDetail())
	}
}

// unreadModules counts the modules whose code was not there to read. Most hold no cluster, so none gets a finding.
func (p *textPrinter) unreadModules() {
	calls := p.GetUnreadModules()
	p.listModules(slices.DeleteFunc(slices.Clone(calls), isUnitsSource), "that `terraform init` would download")
	p.listModules(slices.DeleteFunc(slices.Clone(calls), isModuleBlock), "of Terragrunt's, which only a plan can show")
}

func isUnitsSource(call *pb.SourceLocation) bool { return call.GetSubject() == "terraform.source" }
func isModuleBlock(call *pb.SourceLocation) bool { return !isUnitsSource(call) }

func (p *textPrinter) listModules(calls []*pb.SourceLocation, description string) {
	if len(calls) == 0 {
		return
	}
	heading := "Did not read " + phrase.Count(len(calls), "Terraform module") + " " + description
	if !p.Verbose {
		p.prose("", heading+"; --verbose lists them")
		return
	}
	p.prose("", heading)
	for _, call := range calls {
		p.prose("  ", fmt.Sprintf("- %s:%d: %s", call.GetFile(), call.GetLine(), call.GetSubject()))
	}
}

// tool is an upstream program, with the flag that names its release if there is one.
type tool struct{ name, flag string }

var toolsByDomain = map[string]tool{
	answer.NTH:      {"kOps", "--kops-version"},
	answer.Replicas: {"kOps", "--kops-version"},
	answer.EKS:      {"hashicorp/aws", "--aws-provider-version"},
	answer.Kubelet:  {"hashicorp/google", "--google-provider-version"},
	answer.Machine:  {"MCM", "--mcm-version"},
}

// toolOf returns the tool that a decision was made for. PlanDisruption serves several, which its subject tells apart.
func toolOf(s *pb.CheckedSubject) tool {
	domain := answer.Domain(answer.Of(s.GetDecision()))
	if domain != answer.Disruption {
		return toolsByDomain[domain]
	}
	subject := s.GetLocation().GetSubject()
	switch kind, _, _ := strings.Cut(subject, "/"); {
	case kind == "Shoot":
		return tool{name: "Gardener"}
	case kind == "Cluster", kind == "InstanceGroup":
		return toolsByDomain[answer.NTH]
	case strings.Contains(subject, "aws_eks_"):
		return toolsByDomain[answer.EKS]
	default:
		return toolsByDomain[answer.Kubelet]
	}
}

// releases returns a line for each release that was judged for, with how it became known.
func (r *Report) releases() []string {
	lines := map[string]bool{}
	hasGoogleRelease := map[string]bool{} // by file
	for _, s := range r.GetSubjects() {
		tool := toolOf(s)
		if origin := describeOrigin(s.GetReleaseOrigin(), tool.flag); origin != "" {
			lines[tool.name+" "+s.GetRelease()+", "+origin] = true
			if s.GetDecision().GetKubeletConfig() != nil {
				hasGoogleRelease[s.GetLocation().GetFile()] = true
			}
		}
	}
	for _, s := range r.GetSubjects() {
		if isInGKEPlan(s) && !hasGoogleRelease[s.GetLocation().GetFile()] {
			lines[googleNotKnown] = true
		}
	}
	return slices.Sorted(maps.Keys(lines))
}

const googleNotKnown = "hashicorp/google not known, so the defects of single releases were not checked; " +
	"name yours with --google-provider-version"

func describeOrigin(origin pb.ReleaseOrigin, flag string) string {
	switch origin {
	case pb.ReleaseOrigin_RELEASE_ORIGIN_OPTION:
		return "as given"
	case pb.ReleaseOrigin_RELEASE_ORIGIN_LOCK_FILE:
		return "from .terraform.lock.hcl"
	case pb.ReleaseOrigin_RELEASE_ORIGIN_CONSTRAINT:
		return "from an exact version constraint"
	case pb.ReleaseOrigin_RELEASE_ORIGIN_TOOL_VERSIONS:
		return "from .tool-versions or mise.toml"
	case pb.ReleaseOrigin_RELEASE_ORIGIN_ASSUMED:
		if flag == "" {
			return "assumed"
		}
		return "assumed; name yours with " + flag
	default:
		return ""
	}
}

// isInGKEPlan reports whether a decision is about a GKE resource in a plan or in state. Only there can a release be
// missed: an EKS plan shows by itself what the provider will do, and source always has a release if one matters.
func isInGKEPlan(s *pb.CheckedSubject) bool {
	at := s.GetLocation()
	isResource := strings.Contains(at.GetSubject(), "google_container_")
	return isResource && !tfname.IsSource(at.GetFile()) && s.GetDecision().GetKubeletConfig() != nil
}

// counts sums the findings up for the last line, which must also say what a pass does not cover.
func (r *Report) counts() string {
	text := r.findingCounts()
	if harms := r.harms(); harms != "" {
		text += "; " + harms
	}
	return text + r.unjudgedChanges()
}

func (r *Report) findingCounts() string {
	errors, warnings := countLoud(r.GetFindings())
	text := phrase.Count(errors, "error") + ", " + phrase.Count(warnings, "warning")
	if notChecked := r.countOf("terraform/not-checked", "terraform/not-evaluated"); notChecked > 0 {
		text += ", " + phrase.Count(notChecked, "part") + " of Terraform source not checked"
	}
	return text
}

// unjudgedChanges is the clause that ends a last line if Terraform's state did not show what exists; else it is empty.
func (r *Report) unjudgedChanges() string {
	if r.countOf("terraform/no-state") == 0 {
		return ""
	}
	return "; changes were not judged where no state shows what exists"
}

// verdictWord is the outcome in one word. A run in which --allow-empty has excused the lack of files is a PASS.
func (r *Report) verdictWord() string {
	switch {
	case r.Unchecked != "":
		return "INCOMPLETE"
	case r.GetVerdict() == pb.Verdict_VERDICT_FAIL:
		return "FAIL"
	case r.GetVerdict() == pb.Verdict_VERDICT_WARN:
		return "WARN"
	default:
		return "PASS"
	}
}

func (p *textPrinter) verdict() {
	detail := p.counts()
	switch {
	case p.Unchecked != "":
		detail += "; " + p.Unchecked
	case p.GetVerdict() == pb.Verdict_VERDICT_INCOMPLETE:
		detail = strings.Replace(detail, "0 errors, 0 warnings", "nothing to check", 1)
	}
	p.outcome(verdictStyles[p.verdictWord()], p.verdictWord(), detail)
}

// outcome prints the last line.
func (p *textPrinter) outcome(s style, word, detail string) {
	lines := hang("", word+": "+detail, p.Width)
	lines[0] = p.styled(s, word+":") + strings.TrimPrefix(lines[0], word+":")
	fmt.Fprintln(p.w, strings.Join(lines, "\n"))
}
