package report

import (
	"bufio"
	"encoding/xml"
	"fmt"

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

func (s *junitSuite) add(c junitCase) {
	s.Cases, s.Tests = append(s.Cases, c), s.Tests+1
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
	suite, hasFindings := junitSuite{junitCounts: junitCounts{Name: "plumbline"}}, map[string]bool{}
	for _, f := range r.GetFindings() {
		at := f.GetLocation()
		hasFindings[at.GetFile()] = true
		c := junitCase{Name: quote.Printable(fmt.Sprintf("%s in %s (line %d)", f.GetRule(), at.GetSubject(), at.GetLine())),
			Class: quote.Printable(at.GetFile())}
		details := quote.Printable(position(at)+": "+severityName(f.GetSeverity())+": "+f.GetMessage()) + "\nRemedy: " +
			quote.Printable(f.GetRemedy())
		switch {
		case f.GetWaiverReason() != "":
			c.Skipped = &junitOutcome{Message: "waived: " + quote.Printable(f.GetWaiverReason())}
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
		suite.add(junitCase{Name: "everything was checked", Class: "plumbline", Error: &junitOutcome{Message: r.Unchecked, Type: "incomplete"}})
	}
	text, err := xml.MarshalIndent(junitSuites{junitCounts: suite.junitCounts, Suite: suite}, "", "  ")
	if err == nil {
		fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}
