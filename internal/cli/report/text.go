package report

import (
	"bufio"
	"fmt"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// style is the parameters of a terminal's escape sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	blue   style = "1;34"
)

var severityStyles = map[pb.Severity]style{
	pb.Severity_SEVERITY_ERROR:   red,
	pb.Severity_SEVERITY_WARNING: yellow,
	pb.Severity_SEVERITY_INFO:    blue,
}

// textPrinter writes a report for people. It sends every piece through quote.Printable, whoever wrote it.
type textPrinter struct {
	*Report
	w *bufio.Writer
}

func (p *textPrinter) styled(s style, text string) string {
	text = quote.Printable(text)
	if p.Colour {
		return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
	}
	return text
}

// line prints one line. It is never wrapped, so it suits commands and blocks.
func (p *textPrinter) line(format string, values ...any) {
	fmt.Fprintln(p.w, quote.Printable(fmt.Sprintf(format, values...)))
}

func (p *textPrinter) prose(indent, text string) {
	for _, line := range hang(indent, text, p.Width) {
		p.line("%s", line)
	}
}

func printText(w *bufio.Writer, r *Report) error {
	p := &textPrinter{r, w}
	if r.GroupsByRule {
		p.findingsByRule()
	} else {
		p.findingsByPlace()
	}
	p.summary()
	return nil
}

func (p *textPrinter) findingsByPlace() {
	listed, repeats := p.withoutRepeatedNotes(p.shown())
	// A decision's commands and block are printed once, under its most severe finding.
	madeBy := p.decisions()
	mostSevere := map[*pb.CheckedSubject]*pb.Finding{}
	for _, f := range listed {
		if f.GetSeverity() >= mostSevere[madeBy[f]].GetSeverity() {
			mostSevere[madeBy[f]] = f
		}
	}
	for _, f := range listed {
		p.headline(f)
		if where := subjectAndField(f); where != "" {
			for _, line := range hang("  ", "in "+where, p.Width) {
				fmt.Fprintln(p.w, p.styled(faint, line))
			}
		}
		if repeats[f] > 0 {
			p.prose("  ", "and in "+phrase.Count(repeats[f], "more place")+", which --verbose lists")
		}
		p.prose("  ", "remedy: "+f.GetRemedy())
		if mostSevere[madeBy[f]] == f {
			p.decision("  ", usefulPart(madeBy[f].GetDecision()))
		}
		p.line("")
	}
}

// withoutRepeatedNotes keeps the first of the notes that say the same, and counts the others for it.
func (p *textPrinter) withoutRepeatedNotes(
	findings []*pb.Finding,
) (listed []*pb.Finding, repeats map[*pb.Finding]int) {
	first := map[[3]string]*pb.Finding{}
	repeats = map[*pb.Finding]int{}
	for _, f := range findings {
		words := [3]string{f.GetRule(), f.GetMessage(), f.GetRemedy()}
		if f.GetSeverity() == pb.Severity_SEVERITY_INFO && !p.Verbose && first[words] != nil {
			repeats[first[words]] += weight(f)
			continue
		}
		first[words] = f
		listed = append(listed, f)
	}
	return listed, repeats
}

func (p *textPrinter) headline(f *pb.Finding) {
	where := position(f.GetLocation()) + ":"
	if strings.HasPrefix(strings.TrimSpace(where), "::") {
		where = "./" + where // a line that starts with :: is a command to GitHub's runner
	}
	where = p.styled(bold, where)
	severity := p.styled(severityStyles[f.GetSeverity()], severityName(f.GetSeverity())+":")
	rule := "[" + f.GetRule() + "]"
	if p.Width == 0 {
		fmt.Fprintln(p.w, where, severity, quote.Printable(f.GetMessage()), p.styled(faint, rule))
		return
	}
	fmt.Fprintln(p.w, where, severity)
	for _, line := range wrap(f.GetMessage()+" "+rule, p.Width-2) {
		p.line("  %s", line)
	}
}

// subjectAndField says where in its file a finding stands. It is empty for a finding about a whole file.
func subjectAndField(f *pb.Finding) string {
	if at := f.GetLocation(); at.GetSubject() != "" && at.GetSubject() != at.GetFile() {
		return strings.TrimSuffix(at.GetSubject()+", at "+f.GetField(), ", at ")
	}
	return ""
}

// decision prints what usefulPart gave, in which commands and blocks are indented.
func (p *textPrinter) decision(indent string, lines []string) {
	for _, line := range lines {
		if strings.HasPrefix(line, " ") {
			p.line("%s%s", indent, line)
		} else {
			p.prose(indent, line)
		}
	}
}
