package report

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// The entries of GitLab's Code Quality report.
type (
	gitlabEntry struct {
		Description string         `json:"description"`
		CheckName   string         `json:"check_name"`
		Fingerprint string         `json:"fingerprint"`
		Severity    string         `json:"severity"`
		Location    gitlabLocation `json:"location"`
	}
	gitlabLocation struct {
		Path  string      `json:"path"`
		Lines gitlabLines `json:"lines"`
	}
	gitlabLines struct {
		Begin int32 `json:"begin"`
	}
)

var gitlabSeverities = map[pb.Severity]string{
	pb.Severity_SEVERITY_ERROR:   "critical",
	pb.Severity_SEVERITY_WARNING: "major",
	pb.Severity_SEVERITY_INFO:    "info",
}

// printGitLab writes a Code Quality report. An incomplete run has an entry of its own, or it might read as a clean one.
func printGitLab(w *bufio.Writer, r *Report) error {
	entries := []gitlabEntry{}
	if r.Unchecked != "" {
		entries = append(entries, gitlabEntry{
			Description: "The check is incomplete: " + r.Unchecked + ".",
			CheckName:   "plumbline",
			Fingerprint: "plumbline-incomplete",
			Severity:    "blocker",
			Location:    r.gitlabLocation(nil),
		})
	}
	repeats := map[string]int{}
	madeBy := r.decisions()
	for _, f := range r.shown() {
		// GitLab shows only one of the entries that share a fingerprint.
		fingerprint := cmp.Or(f.GetFingerprint(), alertHash(f))
		repeats[fingerprint]++
		if count := repeats[fingerprint]; count > 1 {
			fingerprint += fmt.Sprintf("-%d", count)
		}
		entries = append(entries, gitlabEntry{
			Description: quote.Printable(f.GetMessage()) + "\n" + strings.Join(advice(f, madeBy[f]), "\n"),
			CheckName:   f.GetRule(),
			Fingerprint: fingerprint,
			Severity:    gitlabSeverities[f.GetSeverity()],
			Location:    r.gitlabLocation(f.GetLocation()),
		})
	}
	text, err := marshal(entries)
	if err != nil {
		return err
	}
	return writeJSON(w, text)
}

func (r *Report) gitlabLocation(at *pb.SourceLocation) gitlabLocation {
	return gitlabLocation{Path: r.somePath(at), Lines: gitlabLines{Begin: max(at.GetLine(), 1)}}
}
