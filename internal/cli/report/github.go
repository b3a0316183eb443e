package report

import (
	"bufio"
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var (
	githubLevels = map[pb.Severity]string{pb.Severity_SEVERITY_ERROR: "error", pb.Severity_SEVERITY_WARNING: "warning",
		pb.Severity_SEVERITY_INFO: "notice"}
	messageEscaper  = strings.NewReplacer("%", "%25", "\n", "%0A")
	propertyEscaper = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// printGitHub writes workflow commands, which GitHub Actions shows as annotations on a pull request.
func printGitHub(w *bufio.Writer, r *Report) error {
	property := func(text string) string { return propertyEscaper.Replace(quote.Printable(text)) }
	madeBy := r.decisions()
	for _, f := range r.shown() {
		at, properties, title := proto.CloneOf(f.GetLocation()), "", f.GetRule()
		if path := r.PathInRepository(at.GetFile()); path != "" {
			at.File, properties = path, "file="+property(path)+","
			if at.GetLine() > 0 {
				properties += fmt.Sprintf("line=%d,col=%d,", at.GetLine(), max(at.GetColumn(), 1))
			}
		}
		if at.GetSubject() != "" {
			title += " in " + at.GetSubject()
		}
		// Past ten of a level, the runner keeps only the message, in the log.
		lines := append([]string{quote.Printable(position(at) + ": " + f.GetMessage() + " [" + title + "]")}, advice(f, madeBy[f])...)
		fmt.Fprintf(w, "::%s %stitle=%s::%s\n", githubLevels[f.GetSeverity()], properties, property(title),
			messageEscaper.Replace(strings.Join(lines, "\n")))
	}
	if r.Unchecked != "" {
		fmt.Fprintf(w, "::error title=plumbline::The check is incomplete: %s.\n", r.Unchecked)
	}
	fmt.Fprintf(w, "plumbline checked %s: %s\n", phrase.Count(len(r.filesWith(pb.FileStatus_FILE_STATUS_CHECKED)), "file"), r.counts())
	return nil
}
