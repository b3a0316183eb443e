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
	p.files(fmt.Sprintf("Checked %s (%s)", phrase.Count(len(checked), "file"), phrase.Count(len(p.GetSubjects()), "decision")), checked)
	if skipped := p.filesWith(pb.FileStatus_FILE_STATUS_SKIPPED); len(skipped) > 0 {
		p.files("Skipped "+phrase.Count(len(skipped), "file"), skipped)
	}
	if unreadable := p.filesWith(pb.FileStatus_FILE_STATUS_UNREADABLE); len(unreadable) > 0 {
		p.files("Could not read "+phrase.Count(len(unreadable), "file"), unreadable)
	}
	waived := slices.DeleteFunc(slices.Clone(p.GetFindings()), func(f *pb.Finding) bool { return f.GetWaiverReason() == "" })
	if len(waived) > 0 {
		p.line("Waived %s", phrase.Count(total(waived), "finding"))
	}
	for _, f := range waived {
		p.prose("  ", "- "+f.GetRule()+" in "+f.GetLocation().GetSubject()+": "+f.GetWaiverReason())
	}
	if hidden := total(p.GetFindings()) - total(waived) - total(p.shown()); hidden > 0 {
		p.line("--min-severity hides %s", phrase.Count(hidden, "finding"))
	}
	if releases := p.releases(); len(releases) > 0 {
		p.line("Releases")
		for _, release := range releases {
			p.prose("  ", "- "+release)
		}
	}
	p.fixes()
	p.verdict()
}

func (p *textPrinter) files(heading string, files []*pb.FileReport) {
	if len(files) > listedFiles && !p.Verbose {
		p.line("%s; --verbose lists them", heading)
		return
	}
	p.line("%s", heading)
	for _, f := range files {
		p.prose("  ", "- "+f.GetName()+": "+f.GetDetail())
	}
}

var toolsByDomain = map[string]struct{ name, flag string }{
	answer.NTH:      {"kOps", "--kops-version"},
	answer.Replicas: {"kOps", "--kops-version"},
	answer.EKS:      {"hashicorp/aws", "--aws-provider-version"},
	answer.Kubelet:  {"hashicorp/google", "--google-provider-version"},
	answer.Machine:  {"MCM", "--mcm-version"},
}

func (r *Report) releases() []string {
	lines, googleKnown := map[string]bool{}, map[string]bool{} // the latter by file
	for _, s := range r.GetSubjects() {
		tool := toolsByDomain[answer.Domain(answer.Of(s.GetDecision()))]
		origin := map[pb.ReleaseOrigin]string{
			pb.ReleaseOrigin_RELEASE_ORIGIN_OPTION:     "as given",
			pb.ReleaseOrigin_RELEASE_ORIGIN_LOCK_FILE:  "from .terraform.lock.hcl",
			pb.ReleaseOrigin_RELEASE_ORIGIN_CONSTRAINT: "from an exact version constraint",
			pb.ReleaseOrigin_RELEASE_ORIGIN_ASSUMED:    "assumed; name yours with " + tool.flag,
		}[s.GetReleaseOrigin()]
		if origin != "" {
			lines[tool.name+" "+s.GetRelease()+", "+origin] = true
			if s.GetDecision().GetKubeletConfig() != nil {
				googleKnown[s.GetLocation().GetFile()] = true
			}
		}
	}
	for _, s := range r.GetSubjects() {
		// An EKS plan shows by itself what the provider will do. A GKE plan hides it.
		isTerraformAddress := strings.Contains(s.GetLocation().GetSubject(), "google_container_")
		isTerraformAddress = isTerraformAddress && !tfname.IsSource(s.GetLocation().GetFile()) // source always has a release, if one matters
		if isTerraformAddress && s.GetDecision().GetKubeletConfig() != nil && !googleKnown[s.GetLocation().GetFile()] {
			lines["hashicorp/google not known, so the defects of single releases were not checked; name yours with --google-provider-version"] = true
		}
	}
	return slices.Sorted(maps.Keys(lines))
}

// counts sums the findings up for the last line, which must also say what a pass does not cover.
func (r *Report) counts() string {
	errors, warnings := countLoud(r.GetFindings())
	text := phrase.Count(errors, "error") + ", " + phrase.Count(warnings, "warning")
	if notChecked := r.countOf("terraform/not-checked", "terraform/not-evaluated"); notChecked > 0 {
		text += ", " + phrase.Count(notChecked, "part") + " of Terraform source not checked"
	}
	return text + r.unjudgedChanges()
}

// unjudgedChanges is the clause that ends a last line if Terraform's state did not show what exists; else it is empty.
func (r *Report) unjudgedChanges() string {
	if r.countOf("terraform/no-state") == 0 {
		return ""
	}
	return "; changes were not judged where no state shows what exists"
}

func (p *textPrinter) verdict() {
	word, s, detail := "PASS", green, p.counts()
	switch {
	case p.Unchecked != "":
		word, s, detail = "INCOMPLETE", red, detail+"; "+p.Unchecked
	case p.GetVerdict() == pb.Verdict_VERDICT_INCOMPLETE:
		detail = strings.Replace(detail, "0 errors, 0 warnings", "nothing to check", 1)
	case p.GetVerdict() == pb.Verdict_VERDICT_FAIL:
		word, s = "FAIL", red
	case p.GetVerdict() == pb.Verdict_VERDICT_WARN:
		word, s = "WARN", yellow
	}
	p.outcome(s, word, detail)
}

func (p *textPrinter) outcome(s style, word, detail string) {
	lines := hang("", word+": "+detail, p.Width)
	lines[0] = p.styled(s, word+":") + strings.TrimPrefix(lines[0], word+":")
	fmt.Fprintln(p.w, strings.Join(lines, "\n"))
}
