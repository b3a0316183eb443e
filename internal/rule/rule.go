// Package rule is how a rule is declared, a finding made and a request refused.
package rule

import (
	"maps"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// The severities of rules.
const (
	// Error is for a change that is refused, or does harm that nobody asked for.
	Error = pb.Severity_SEVERITY_ERROR
	// Warning is for a change that goes through, but may not do what its author expects.
	Warning = pb.Severity_SEVERITY_WARNING
	// Info is for something worth knowing, where nothing goes wrong.
	Info = pb.Severity_SEVERITY_INFO
)

// Rule is the one declaration of a kind of finding. ListRules, `plumbline explain`, SARIF and
// the rules reference are all made from it.
type Rule struct {
	// ID is "domain/name". Users' waivers name it, so it never changes.
	ID       string
	Severity pb.Severity
	// Summary is one sentence.
	Summary string
	// Explanation says why the rule holds, and whether each claim was observed, read or is unconfirmed.
	Explanation string
	// Symptoms are what people see when the rule's fault strikes: the errors that upstream prints, and plain words for
	// the harm. A search finds the rule by them. In an error, leave out what every error of the tool has, and write
	// "..." for a part that varies.
	Symptoms []string
	// Sources are the addresses of what was read.
	Sources []string
}

var declared = map[string]*Rule{}

// Declare adds a rule to the catalogue. Call it only to initialise a package's variable.
func Declare(r Rule) *Rule {
	if declared[r.ID] != nil {
		panic("rule: " + r.ID + " is declared twice")
	}
	declared[r.ID] = &r
	return &r
}

// All returns the rules of every package that is linked into the program, sorted by identifier.
func All() []*Rule {
	return slices.SortedFunc(maps.Values(declared), func(a, b *Rule) int { return strings.Compare(a.ID, b.ID) })
}

// Exists reports whether a rule has the identifier.
func Exists(id string) bool { return declared[id] != nil }
