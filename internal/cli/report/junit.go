package report

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

type (
	junitCounts struct {
		Name     string `xml:"name,attr"`
		Tests    int    `xml:"tests,attr"`
		Failures int    `xml:"failures,attr"`
		Errors   int    `xml:"errors,attr"`
	}
	junitSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suite junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		junitCounts
		Skipped int         `xml:"skipped,attr"`
		Cases   []junitCase `xml:"testcase"`
		named   map[string]int
	}
	junitCase struct {
		Name    string        `xml:"name,attr"`
		Class   string        `xml:"classname,attr"`
		Failure *junitOutcome `xml:"failure"`
		Error   *junitOutcome `xml:"error"`
		Skipped *junitOutcome `xml:"skipped"`
		Output  string        `xml:"system-out,omitempty"`
	}
	junitOutcome struct {
		Message string `xml:"message,attr"`
		Type    string `xml:"type,attr,omitempty"`
		Text    string `xml:",chardata"`
	}
)

// add adds and counts a case. It numbers a repeated name, since readers keep only one case of each.
func (s *junitSuite) add(c junitCase) {
	s.named[c.Name]++
	if count := s.named[c.Name]; count > 1 {
		c.Name += fmt.Sprintf(" #%d", count)
	}
	s.Cases = append(s.Cases, c)
	s.Tests++
	switch {
	case c.Failure != nil:
		s.Failures++
	case c.Error != nil:
		s.Errors++
	case c.Skipped != nil:
		s.Skipped++
	}
}

// printJUnit has a test case for each finding, and for each file without one. A case fails exactly if it fails the run.
func printJUnit(w *bufio.Writer, r *Report) error {
	suite := junitSuite{junitCounts: junitCounts{Name: "plumbline"}, named: map[string]int{}}
	hasFindings := map[string]bool{}
	madeBy := r.decisions()
	for _, f := range r.GetFindings() {
		if r.isHidden(f) {
			continue
		}
		at := f.GetLocation()
		hasFindings[at.GetFile()] = true
		what := strings.TrimSuffix(f.GetRule()+" in "+at.GetSubject()+", at "+stableField(f), ", at ")
		name := what + " (" + cmp.Or(at.GetFile(), "plumbline") + ")"
		c := junitCase{Name: quote.Printable(name), Class: quote.Printable(at.GetFile())}
		details := quote.Printable(headlineOf(f)) + "\n" + strings.Join(advice(f, madeBy[f]), "\n")
		switch {
		case f.GetWaiverReason() != "":
			c.Skipped = &junitOutcome{Message: "waived: " + quote.Printable(f.GetWaiverReason())}
		case f.GetExisting():
			c.Skipped = &junitOutcome{Message: "it was there before the change", Text: details}
		case r.Fails(f):
			c.Failure = &junitOutcome{Message: quote.Printable(f.GetMessage()), Type: f.GetRule(), Text: details}
		default:
			c.Output = details
		}
		suite.add(c)
	}
	for _, file := range r.GetFiles() {
		if hasFindings[file.GetName()] {
			continue
		}
		c := junitCase{Name: quote.Printable(file.GetName()), Class: quote.Printable(file.GetName())}
		if file.GetStatus() != pb.FileStatus_FILE_STATUS_CHECKED {
			c.Skipped = &junitOutcome{Message: quote.Printable(file.GetDetail())}
		}
		suite.add(c)
	}
	if r.Unchecked != "" {
		suite.add(junitCase{
			Name:  "everything was checked",
			Class: "plumbline",
			Error: &junitOutcome{Message: r.Unchecked, Type: "incomplete"},
		})
	}
	text, err := xml.MarshalIndent(junitSuites{junitCounts: suite.junitCounts, Suite: suite}, "", "  ")
	if err == nil {
		fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}
