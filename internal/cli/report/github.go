package report

import (
	"bufio"
	"fmt"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var (
	githubLevels = map[pb.Severity]string{pb.Severity_SEVERITY_ERROR: "error", pb.Severity_SEVERITY_WARNING: "warning",
		pb.Severity_SEVERITY_INFO: "notice"}
	messageEscaper  = strings.NewReplacer("%", "%25")
	propertyEscaper = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// printGitHub writes workflow commands, which GitHub Actions shows as annotations on a pull request.
func printGitHub(w *bufio.Writer, r *Report) error {
	message := func(text string) string { return messageEscaper.Replace(quote.Printable(text)) }
	property := func(text string) string { return propertyEscaper.Replace(quote.Printable(text)) }
	for _, f := range r.GetFindings() {
		if f.GetWaiverReason() != "" {
			continue
		}
		at, properties, title := f.GetLocation(), "", f.GetRule()
		if at.GetFile() != "" {
			properties = "file=" + property(strings.TrimPrefix(at.GetFile(), "./")) + ","
		}
		if at.GetLine() > 0 {
			properties += fmt.Sprintf("line=%d,col=%d,", at.GetLine(), max(at.GetColumn(), 1))
		}
		if at.GetSubject() != "" {
			title += " in " + at.GetSubject()
		}
		fmt.Fprintf(w, "::%s %stitle=%s::%s%%0ARemedy: %s\n", githubLevels[f.GetSeverity()], properties, property(title),
			message(f.GetMessage()), message(f.GetRemedy()))
	}
	if r.Unchecked != "" {
		fmt.Fprintf(w, "::error title=plumbline::The check is incomplete: %s.\n", r.Unchecked)
	}
	fmt.Fprintf(w, "plumbline checked %s: %s\n", plural(len(r.filesWith(pb.FileStatus_FILE_STATUS_CHECKED)), "file"), r.counts())
	return nil
}
