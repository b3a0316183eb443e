package check

import (
	"cmp"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/object"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

func applyWaivers(waivers []*pb.Waiver, out *object.Results) {
	byRule := map[string][]*pb.Finding{}
	for _, f := range out.Findings {
		byRule[f.GetRule()] = append(byRule[f.GetRule()], f)
	}
	for i, w := range waivers {
		used, parts := false, strings.Split(w.GetSubject(), "*")
		for f := range object.Each(out, byRule[w.GetRule()]) {
			if w.GetSubject() != "" && !matches(parts, f.GetLocation().GetSubject()) {
				continue
			}
			used, f.WaiverReason = true, cmp.Or(f.GetWaiverReason(), w.GetReason())
		}
		if !used {
			scope := ""
			if w.GetSubject() != "" {
				scope = " for " + quote.Value(w.GetSubject())
			}
			unused := object.UnusedWaiver.Finding(fieldpath.Index("waivers", i),
				"The waiver of "+quote.Value(w.GetRule())+scope+" covers no finding in these files.",
				"Delete it if the problem is gone, or correct its rule or subject.")
			unused.Location = proto.CloneOf(w.GetLocation())
			out.Add(unused, false)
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
