package report

import (
	"bufio"
	"fmt"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	blue   style = "1;34"
)

var severityStyles = map[pb.Severity]style{pb.Severity_SEVERITY_ERROR: red, pb.Severity_SEVERITY_WARNING: yellow,
	pb.Severity_SEVERITY_INFO: blue}

// textPrinter sends every piece through quote.Printable, whoever wrote it.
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

func (p *textPrinter) line(format string, values ...any) {
	fmt.Fprintln(p.w, quote.Printable(fmt.Sprintf(format, values...)))
}

func printText(w *bufio.Writer, r *Report) error {
	p := &textPrinter{r, w}
	madeBy, last := r.decisionsByFinding(), map[*pb.CheckedSubject]int{}
	for i, f := range r.GetFindings() {
		if f.GetWaiverReason() == "" {
			last[madeBy[i]] = i
		}
	}
	for i, f := range r.GetFindings() {
		if f.GetWaiverReason() != "" {
			continue
		}
		p.finding(f)
		if last[madeBy[i]] == i {
			for _, line := range usefulPart(madeBy[i].GetDecision()) {
				p.line("  %s", line)
			}
		}
		p.line("")
	}
	p.summary()
	return nil
}

func (p *textPrinter) finding(f *pb.Finding) {
	at := f.GetLocation()
	where := position(at) + ":"
	if strings.HasPrefix(strings.TrimSpace(where), "::") {
		where = "./" + where // a line that starts with :: is a command to GitHub's runner
	}
	fmt.Fprintln(p.w, p.styled(bold, where), p.styled(severityStyles[f.GetSeverity()], severityName(f.GetSeverity())+":"),
		quote.Printable(f.GetMessage()), p.styled(faint, "["+f.GetRule()+"]"))
	if subject := at.GetSubject(); subject != "" && subject != at.GetFile() {
		fmt.Fprintln(p.w, p.styled(faint, strings.TrimSuffix("  in "+subject+", at "+f.GetField(), ", at ")))
	}
	p.line("  remedy: %s", f.GetRemedy())
}
