package report

// A comment's table, and the remedy of each row. The table has two columns, so that a phone shows all of it.

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// inlineWaiver matches the sentence that ends the remedy of a harm which may be meant. A comment has a block to copy
// in its place.
var inlineWaiver = regexp.MustCompile(` To accept this one change, [^{]*\{[^}]*\}$`)

// row is a harm with its finding, or an error or a warning that tells of no harm.
type row struct {
	finding *pb.Finding
	harm    *pb.Harm
}

// rows puts destruction first, and then whatever else fails the run. It leaves out the gaps, which stand above.
func (r *Report) rows(gaps []*pb.Finding) []row {
	var rows []row
	listed := map[*pb.Finding]bool{}
	for _, f := range gaps {
		listed[f] = true
	}
	for _, h := range r.knownHarms() {
		listed[r.findingOf(h)] = true
		rows = append(rows, row{r.findingOf(h), h})
	}
	for _, f := range slices.Concat(byRule(r.shown())...) {
		if isLoud(f) && !listed[f] {
			rows = append(rows, row{finding: f})
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(r.rank(a), r.rank(b)) })
	return rows
}

func (r *Report) rank(row row) int {
	switch {
	case row.harm.GetEffect() >= pb.Effect_EFFECT_REPLACE && !row.harm.GetRefused():
		return 0
	case r.Fails(row.finding):
		return 1
	default:
		return 2
	}
}

func (r *Report) rowAsMarkdown(row row) string {
	f := row.finding
	h := row.harm
	if h == nil {
		where := codeSpan(f.GetMessage()) + "<br>at " + pathSpans(r.shortPosition(f))
		return tableRow("**"+capitalised(severityName(f.GetSeverity()))+"**", where)
	}
	standing := severityName(f.GetSeverity())
	lines := []string{nameOf(row, codeSpan) + r.rootOf(h, pathSpans)}
	if h.GetCause() != "" {
		lines = append(lines, "cause: "+codeSpan(h.GetCause()))
	}
	if f.GetWaiverReason() != "" {
		standing = "waived"
		lines = append(lines, "waived: "+codeSpan(f.GetWaiverReason()))
	}
	return tableRow("**"+capitalised(fate(h))+"**<br>"+standing, strings.Join(lines, "<br>"))
}

// nameOf names the cluster or the pool that a row's harm strikes, by its address if its name is not known.
func nameOf(row row, code func(string) string) string {
	h := row.harm
	subject := row.finding.GetLocation().GetSubject()
	switch {
	case !h.GetIsPool():
		return "Cluster " + code(cmp.Or(h.GetCluster(), subject))
	case h.GetCluster() == "":
		return "Pool " + code(cmp.Or(h.GetPool(), subject))
	default:
		return "Pool " + code(cmp.Or(h.GetPool(), subject)) + " of " + code(h.GetCluster())
	}
}

// rootOf tells apart clusters of one name, by their folders and their variable files.
func (r *Report) rootOf(h *pb.Harm, code func(string) string) string {
	text := ""
	if folder := cmp.Or(r.PathInRepository(h.GetFolder()), "."); folder != "." {
		text += " in " + code(folder)
	}
	if environment := h.GetEnvironment(); environment != "" {
		text += " with " + code(strings.TrimPrefix(environment, h.GetFolder()+"/"))
	}
	return text
}

// remedies returns a folded part for each gap and each row, unless its finding is waived or has one already.
func (r *Report) remedies(gaps []*pb.Finding, rows []row) []string {
	var all []row
	for _, f := range gaps {
		all = append(all, row{finding: f})
	}
	var parts []string
	madeBy := r.decisions()
	hasRemedy := map[*pb.Finding]bool{}
	for _, row := range append(all, rows...) {
		f := row.finding
		if f.GetWaiverReason() == "" && !hasRemedy[f] {
			hasRemedy[f] = true
			parts = append(parts, r.remedy(row, madeBy[f]))
		}
	}
	return parts
}

func (r *Report) remedy(row row, madeBy *pb.CheckedSubject) string {
	f := row.finding
	remedy := inlineWaiver.ReplaceAllString(f.GetRemedy(), "")
	body := "**At** " + codeSpan(r.shortPosition(f))
	if at := f.GetLocation(); at.GetSubject() != "" && at.GetSubject() != at.GetFile() {
		body += ", in " + codeSpan(at.GetSubject())
	}
	body += ": " + codeSpan(f.GetMessage()) + "\n\n"
	body += "**What to do:** " + codeSpan(remedy) + "\n\n"
	if lines := usefulPart(madeBy.GetDecision()); len(lines) > 0 {
		body += codeBlock("text", lines)
	}
	if remedy != f.GetRemedy() {
		body += "To accept this change and no other, add this with a reason under `waivers:` in `.plumbline.yaml`:\n\n"
		body += codeBlock("yaml", []string{
			"  - rule: " + f.GetRule(),
			`    fingerprint: "` + f.GetFingerprint() + `"`,
			"    reason: # why it is meant",
		})
	}
	if row.harm == nil {
		return folded("Remedy: "+codeElement(f.GetRule())+" at "+codeElement(r.shortPosition(f)), body)
	}
	return folded("Remedy: "+nameOf(row, codeElement)+r.rootOf(row.harm, codeElement)+", "+fate(row.harm), body)
}

func capitalised(words string) string {
	if words == "" {
		return ""
	}
	return strings.ToUpper(words[:1]) + words[1:]
}
