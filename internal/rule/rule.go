// Package rule is how a rule is declared, a finding made and a request refused.
package rule

import (
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
)

// Rule is the one declaration of a kind of finding. ListRules, `plumbline explain`, SARIF and
// the rules reference are all made from it.
type Rule struct {
	ID          string
	Severity    pb.Severity
	Summary     string
	Explanation string
	Sources     []string
}

// Set collects the rules of one domain as they are declared.
type Set struct {
	domain string
	rules  []*Rule
}

// NewSet starts the rules whose identifiers begin with "domain/".
func NewSet(domain string) *Set {
	return &Set{domain: domain}
}

// Error declares a rule for a change that is refused, or does harm that nobody asked for.
func (s *Set) Error(name, summary, explanation string, sources ...string) *Rule {
	return s.declare(pb.Severity_SEVERITY_ERROR, name, summary, explanation, sources)
}

// Warning declares a rule for a change that goes through, but may not do what its author expects.
func (s *Set) Warning(name, summary, explanation string, sources ...string) *Rule {
	return s.declare(pb.Severity_SEVERITY_WARNING, name, summary, explanation, sources)
}

// Info declares a rule for something worth knowing, where nothing goes wrong.
func (s *Set) Info(name, summary, explanation string, sources ...string) *Rule {
	return s.declare(pb.Severity_SEVERITY_INFO, name, summary, explanation, sources)
}

func (s *Set) declare(severity pb.Severity, name, summary, explanation string, sources []string) *Rule {
	r := &Rule{ID: s.domain + "/" + name, Severity: severity, Summary: summary, Explanation: explanation, Sources: sources}
	s.rules = append(s.rules, r)
	return r
}

// All returns the rules in the order of their declaration.
func (s *Set) All() []*Rule {
	return slices.Clone(s.rules)
}

// Finding reports one breach of the rule. The message says what will happen, to what, with the
// values; the remedy says what to type. Users' text goes into either only through package quote.
func (r *Rule) Finding(field, message, remedy string) *pb.Finding {
	return &pb.Finding{Rule: r.ID, Severity: r.Severity, Field: field, Message: message, Remedy: remedy}
}

// Findings is a response's findings, in the order in which they were made.
type Findings []*pb.Finding

// Add appends a finding of the rule.
func (f *Findings) Add(r *Rule, field, message, remedy string) {
	*f = append(*f, r.Finding(field, message, remedy))
}

// Clone copies the findings too.
func (f Findings) Clone() Findings {
	copies := make(Findings, len(f))
	for i, finding := range f {
		copies[i] = proto.CloneOf(finding)
	}
	return copies
}

// Verdict follows the worst finding that is not waived.
func (f Findings) Verdict() pb.Verdict {
	verdict := pb.Verdict_VERDICT_PASS
	for _, finding := range f {
		switch {
		case finding.GetWaiverReason() != "":
		case finding.GetSeverity() == pb.Severity_SEVERITY_ERROR:
			return pb.Verdict_VERDICT_FAIL
		case finding.GetSeverity() == pb.Severity_SEVERITY_WARNING:
			verdict = pb.Verdict_VERDICT_WARN
		}
	}
	return verdict
}

// MostOfOneRule is how many findings of one rule about one object are listed.
const MostOfOneRule = 100

// Capped leaves out what is past MostOfOneRule, and counts it in the last message listed. Waived findings are counted apart,
// so the verdict stays.
func (f Findings) Capped() Findings {
	if len(f) <= MostOfOneRule {
		return f
	}
	type group struct {
		rule, file, subject string
		waived              bool
	}
	var listed Findings
	counts, last := map[group]int{}, map[group]*pb.Finding{}
	for _, finding := range f {
		at := finding.GetLocation()
		g := group{finding.GetRule(), at.GetFile(), at.GetSubject(), finding.GetWaiverReason() != ""}
		counts[g]++
		if counts[g] <= MostOfOneRule {
			listed, last[g] = append(listed, finding), finding
		}
	}
	for g, count := range counts {
		if count > MostOfOneRule {
			last[g].Message += " Not listed: " + phrase.Count(count-MostOfOneRule, "more finding") + " of this rule about the same object."
		}
	}
	return listed
}
