package report

// A check as a pull request's comment: the verdict, what was not checked, a table, and the remedies, folded.

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
)

const (
	// commentMarker is the last line, by which a workflow finds its earlier comment.
	commentMarker = "<!-- plumbline-check -->"
	// longestComment is the most characters that GitHub takes. Bytes are counted, which are never fewer.
	longestComment = 65536
	// roomForEnding is kept free for the sentences and the marker that end a comment.
	roomForEnding = 1024
	// gapsInComment leaves room for the table, however much could not be checked.
	gapsInComment = 10
)

// comment is Markdown of a bounded length.
type comment struct {
	strings.Builder
	// cuts say what was left out, as in "3 remedies".
	cuts []string
}

// list writes as many items as fit, between an opening and a closing that are written only if one does.
func (c *comment) list(noun, opening string, items []string, closing string) {
	room := longestComment - roomForEnding - c.Len() - len(opening) - len(closing)
	var fitting []string
	for _, item := range items {
		if len(item) > room {
			break
		}
		room -= len(item)
		fitting = append(fitting, item)
	}
	if len(fitting) > 0 {
		c.WriteString(opening + strings.Join(fitting, "") + closing)
	}
	if cut := len(items) - len(fitting); cut > 0 {
		c.cuts = append(c.cuts, phrase.Count(cut, noun))
	}
}

func (c *comment) paragraph(text string) {
	if text != "" {
		c.WriteString(text + "\n\n")
	}
}

func printMarkdown(w *bufio.Writer, r *Report) error {
	c := &comment{}
	c.paragraph(r.markdownVerdict())
	if r.PassesByOwnSettings {
		c.paragraph("**" + ownSettingsSentence + "**")
	}
	gaps := r.gaps()
	c.list("unchecked part", "**Not checked:**\n\n", r.gapItems(gaps), "\n")

	rows := r.rows(gaps)
	var lines []string
	for _, row := range rows {
		lines = append(lines, r.rowAsMarkdown(row))
	}
	c.list("table row", "| What | Where and why |\n|---|---|\n", lines, "\n")
	c.list("folded part", "", r.remedies(gaps, rows), "\n")
	c.foldedList("note", r.noteItems(gaps))
	c.foldedList("waived finding", r.waivedItems(rows))

	if len(c.cuts) > 0 {
		c.paragraph("**Cut to fit a comment:** " + strings.Join(c.cuts, ", ") + ". `--format text` shows everything.")
	}
	c.paragraph(r.scopeSentences())
	if count := len(r.GetUnreadModules()); count > 0 {
		c.paragraph("The code of " + phrase.Count(count, "module") + " is not among the files, and was not read.")
	}
	fmt.Fprintln(w, c.String()+commentMarker)
	return nil
}

func (c *comment) foldedList(noun string, items []string) {
	c.list(noun, "<details><summary>"+phrase.Count(len(items), noun)+"</summary>\n\n", items, "\n</details>\n\n")
}

// markdownVerdict is the first line. It says FAIL wherever the run fails, since the reader does not see the exit code.
func (r *Report) markdownVerdict() string {
	word := r.verdictWord()
	if r.Unchecked == "" && slices.ContainsFunc(r.GetFindings(), r.Fails) {
		word = "FAIL"
	}
	detail := r.findingCounts()
	if harms := r.harms(); harms != "" {
		detail = harms + r.waivedHarms() + "; " + detail
	}
	if r.Unchecked != "" && len(r.gaps()) == 0 { // otherwise the list below says it better
		detail = r.Unchecked + "; " + detail
	}
	return "**Plumbline: " + word + "**: " + detail + r.unjudgedChanges() + "."
}

// waivedHarms is the remark that explains a verdict which is milder than the harms; empty if none is waived.
func (r *Report) waivedHarms() string {
	waived := 0
	harms := r.knownHarms()
	for _, h := range harms {
		if r.findingOf(h).GetWaiverReason() != "" {
			waived++
		}
	}
	switch waived {
	case 0:
		return ""
	case len(harms):
		return " (waived)"
	default:
		return " (some waived)"
	}
}

// gaps returns the findings that make the run incomplete, errors first.
func (r *Report) gaps() []*pb.Finding {
	return slices.DeleteFunc(slices.Concat(byRule(r.shown())...), func(f *pb.Finding) bool {
		return r.Unchecked == "" || !f.GetIncomplete()
	})
}

func (r *Report) gapItems(gaps []*pb.Finding) []string {
	var items []string
	for _, f := range gaps[:min(len(gaps), gapsInComment)] {
		items = append(items, "- "+codeSpan(r.shortPosition(f))+": "+codeSpan(f.GetMessage())+"\n")
	}
	if rest := len(gaps) - len(items); rest > 0 {
		items = append(items, fmt.Sprintf("- and %d more\n", rest))
	}
	return items
}

// noteItems says each note once, at its first place.
func (r *Report) noteItems(gaps []*pb.Finding) []string {
	notes := slices.DeleteFunc(r.shown(), func(f *pb.Finding) bool { return isLoud(f) || slices.Contains(gaps, f) })
	var items []string
	for _, alike := range groupBy(notes, (*pb.Finding).GetMessage) {
		place := codeSpan(r.shortPosition(alike[0]))
		if others := total(alike) - 1; others > 0 {
			place += " and " + phrase.Count(others, "more place")
		}
		items = append(items, "- "+place+": "+codeSpan(alike[0].GetMessage()+" ["+alike[0].GetRule()+"]")+"\n")
	}
	return items
}

// waivedItems lists the waived findings that the table lacks.
func (r *Report) waivedItems(rows []row) []string {
	inTable := map[*pb.Finding]bool{}
	for _, row := range rows {
		inTable[row.finding] = true
	}
	var items []string
	for _, f := range slices.DeleteFunc(r.waived(), func(f *pb.Finding) bool { return inTable[f] }) {
		where := codeSpan(f.GetRule()) + " at " + codeSpan(r.shortPosition(f))
		items = append(items, "- "+where+": "+codeSpan(f.GetWaiverReason())+"\n")
	}
	return items
}

// shortPosition is a finding's path in the repository, with its line if that is known.
func (r *Report) shortPosition(f *pb.Finding) string {
	at := f.GetLocation()
	if at.GetLine() == 0 {
		return r.somePath(at)
	}
	return fmt.Sprintf("%s:%d", r.somePath(at), at.GetLine())
}
