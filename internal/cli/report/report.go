// Package report prints the result of a check, for people and for CI systems.
package report

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli/fix"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Report is a result and what a printer needs beside it.
type Report struct {
	*pb.CheckResponse
	// Catalogue describes the rules and the build that made the result.
	Catalogue *pb.ListRulesResponse
	// Fails reports whether a finding fails the run.
	Fails func(*pb.Finding) bool
	// Unchecked says why the run could not check what it was given; empty if it could.
	Unchecked string
	// PassesByOwnSettings is true if a waiver, exclusion or severity that the change itself brings lets it pass.
	PassesByOwnSettings bool
	// Fixed holds what --fix did.
	Fixed  []fix.Outcome
	Colour bool
	// Width is the terminal's; zero if lines are not to be wrapped.
	Width int
	// Hides reports whether a finding is left out, for being of too little weight. It may be nil.
	Hides func(*pb.Finding) bool
	// GroupsByRule and Verbose bear only on the text.
	GroupsByRule, Verbose bool
	// PathInRepository gives a file's name as CI systems expect it; "" for what is no file.
	PathInRepository func(name string) string
}

// printer writes to a buffer, which keeps the first error for the flush.
type printer func(*bufio.Writer, *Report) error

var printers = map[string]printer{
	"text":     printText,
	"json":     printJSON,
	"sarif":    printSARIF,
	"junit":    printJUnit,
	"github":   printGitHub,
	"gitlab":   printGitLab,
	"markdown": printMarkdown,
}

// Formats names the printers.
var Formats = []string{"text", "json", "sarif", "junit", "github", "gitlab", "markdown"}

// Print writes the report in one of the Formats.
func (r *Report) Print(w io.Writer, format string) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	if err := printers[format](buffered, r); err != nil {
		return err
	}
	return buffered.Flush()
}

func (r *Report) isHidden(f *pb.Finding) bool { return r.Hides != nil && r.Hides(f) }

func (r *Report) findingsWhere(holds func(*pb.Finding) bool) []*pb.Finding {
	return slices.DeleteFunc(slices.Clone(r.GetFindings()), func(f *pb.Finding) bool { return !holds(f) })
}

// shown returns the findings that are neither existing, waived nor hidden.
func (r *Report) shown() []*pb.Finding {
	return r.findingsWhere(func(f *pb.Finding) bool {
		return !f.GetExisting() && f.GetWaiverReason() == "" && !r.isHidden(f)
	})
}

// waived returns the findings that would count but for a waiver.
func (r *Report) waived() []*pb.Finding {
	return r.findingsWhere(func(f *pb.Finding) bool { return !f.GetExisting() && f.GetWaiverReason() != "" })
}

func (r *Report) filesWith(status pb.FileStatus) []*pb.FileReport {
	var files []*pb.FileReport
	for _, f := range r.GetFiles() {
		if f.GetStatus() == status {
			files = append(files, f)
		}
	}
	return files
}

func severityName(s pb.Severity) string {
	return strings.ToLower(strings.TrimPrefix(s.String(), "SEVERITY_"))
}

// position is file:line:column, as far as it is known.
func position(at *pb.SourceLocation) string {
	switch {
	case at.GetFile() == "":
		return "plumbline"
	case at.GetLine() == 0:
		return at.GetFile()
	default:
		return fmt.Sprintf("%s:%d:%d", at.GetFile(), at.GetLine(), max(at.GetColumn(), 1))
	}
}

// headlineOf is a finding's position, severity and message.
func headlineOf(f *pb.Finding) string {
	return position(f.GetLocation()) + ": " + severityName(f.GetSeverity()) + ": " + f.GetMessage()
}

// somePath is a location's path in the repository, for the formats that need one for everything. Standard input goes by
// its name, and what stands in no file is put in the first one that was checked.
func (r *Report) somePath(at *pb.SourceLocation) string {
	name := at.GetFile()
	if name == "" {
		name = cmp.Or(cmp.Or(r.filesWith(pb.FileStatus_FILE_STATUS_CHECKED)...).GetName(), "plumbline")
	}
	return cmp.Or(r.PathInRepository(name), name)
}

func printJSON(w *bufio.Writer, r *Report) error { return Message(w, r.CheckResponse) }

// Message prints a reply as the server's JSON, indented.
func Message(w io.Writer, message proto.Message) error {
	// JSON is about three times the size of the wire format. Grown as it goes, a large buffer is copied many times.
	compact := make([]byte, 0, 3*proto.Size(message))
	compact, err := protojson.MarshalOptions{EmitDefaultValues: true}.MarshalAppend(compact, message)
	if err != nil {
		return err
	}
	return writeJSON(w, compact)
}

// writeJSON writes JSON indented and printable. It indents by itself,
// since protojson's spacing changes from build to build.
func writeJSON(w io.Writer, compact []byte) error {
	indented := bytes.NewBuffer(make([]byte, 0, 2*len(compact)))
	encoder := jsontext.NewEncoder(indented, jsontext.WithIndent("  "),
		jsontext.PreserveRawStrings(true), jsontext.AllowDuplicateNames(true))
	if err := encoder.WriteValue(compact); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	for line := range strings.Lines(indented.String()) {
		_, _ = out.WriteString(quote.Printable(strings.TrimSuffix(line, "\n"))) // Flush returns the error
		_ = out.WriteByte('\n')
	}
	return out.Flush()
}

// marshal returns JSON that leaves <, > and & as they are.
func marshal(v any) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSpace(b.Bytes()), err
}

var resourcePosition = regexp.MustCompile(`^resource_changes\[\d+\]`)

// stableField is a finding's field without the resource's position in the plan, which changes from run to run.
func stableField(f *pb.Finding) string {
	return resourcePosition.ReplaceAllString(f.GetField(), "resource_changes[]")
}
