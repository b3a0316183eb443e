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
	githubLevels = map[pb.Severity]string{
		pb.Severity_SEVERITY_ERROR:   "error",
		pb.Severity_SEVERITY_WARNING: "warning",
		pb.Severity_SEVERITY_INFO:    "notice",
	}
	messageEscaper  = strings.NewReplacer("%", "%25", "\n", "%0A")
	propertyEscaper = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// printGitHub writes workflow commands, which GitHub Actions shows as annotations on a pull request.
func printGitHub(w *bufio.Writer, r *Report) error {
	madeBy := r.decisions()
	for _, f := range r.shown() {
		fmt.Fprintln(w, r.annotation(f, madeBy[f]))
	}
	if r.Unchecked != "" {
		fmt.Fprintf(w, "::error title=plumbline::The check is incomplete: %s.\n", r.Unchecked)
	}
	if r.PassesByOwnSettings {
		fmt.Fprintln(w, "::notice title=plumbline::"+ownSettingsSentence)
	}
	if sentences := r.scopeSentences(); sentences != "" {
		fmt.Fprintln(w, sentences)
	}
	checked := r.filesWith(pb.FileStatus_FILE_STATUS_CHECKED)
	fmt.Fprintf(w, "plumbline checked %s: %s\n", phrase.Count(len(checked), "file"), r.counts())
	return nil
}

// annotation returns the workflow command for one finding.
func (r *Report) annotation(f *pb.Finding, madeBy *pb.CheckedSubject) string {
	escape := func(property string) string { return propertyEscaper.Replace(quote.Printable(property)) }
	at := proto.CloneOf(f.GetLocation())
	properties := ""
	if path := r.PathInRepository(at.GetFile()); path != "" {
		at.File = path
		properties = "file=" + escape(path) + ","
		if at.GetLine() > 0 {
			properties += fmt.Sprintf("line=%d,col=%d,", at.GetLine(), max(at.GetColumn(), 1))
		}
	}
	title := f.GetRule()
	if at.GetSubject() != "" {
		title += " in " + at.GetSubject()
	}
	// The message repeats the place and the title. Past ten of a level, the runner keeps only the message, in the log.
	headline := quote.Printable(position(at) + ": " + f.GetMessage() + " [" + title + "]")
	message := messageEscaper.Replace(headline + "\n" + strings.Join(advice(f, madeBy), "\n"))
	return fmt.Sprintf("::%s %stitle=%s::%s", githubLevels[f.GetSeverity()], properties, escape(title), message)
}
