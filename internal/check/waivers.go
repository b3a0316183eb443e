package check

import (
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

func (r *run) waive(waivers []*pb.Waiver) {
	if len(waivers) == 0 {
		return
	}
	byRule := map[string][]*pb.Finding{}
	for _, f := range r.findings {
		byRule[f.GetRule()] = append(byRule[f.GetRule()], f)
	}
	for i, w := range waivers {
		used, parts := false, strings.Split(w.GetSubject(), "*")
		for f := range until(r.ctx, byRule[w.GetRule()]) {
			if w.GetSubject() != "" && !matches(parts, f.GetLocation().GetSubject()) {
				continue
			}
			if used = true; f.GetWaiverReason() == "" {
				f.WaiverReason = w.GetReason()
			}
		}
		if !used {
			scope := ""
			if w.GetSubject() != "" {
				scope = " for " + quote.Value(w.GetSubject())
			}
			r.findings.Add(unusedWaiver, fieldpath.Index("waivers", i),
				"The waiver of "+quote.Value(w.GetRule())+scope+" covers no finding in these files.",
				"Delete it if the problem is gone, or correct its rule or subject.")
		}
	}
}

// matches takes a pattern split at its stars. Nothing else is special: Terraform addresses are full of brackets.
func matches(parts []string, subject string) bool {
	if len(parts) == 1 {
		return subject == parts[0]
	}
	rest, found := strings.CutPrefix(subject, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		if !found {
			return false
		}
		_, rest, found = strings.Cut(rest, part)
	}
	return found && strings.HasSuffix(rest, parts[len(parts)-1])
}
