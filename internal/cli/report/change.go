package report

// What a run with a base says of the change as a whole.

import (
	"fmt"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
)

const ownSettingsSentence = "It passes only because of a waiver, an exclusion or another setting " +
	"that this change brings."

func (r *Report) hasBase() bool { return r.GetScope() != nil }

// existing returns the findings that the base has too.
func (r *Report) existing() []*pb.Finding { return r.findingsWhere((*pb.Finding).GetExisting) }

// scopeSentences says how much changed, and how much was wrong before. It is empty if there is nothing to count.
func (r *Report) scopeSentences() string {
	var sentences []string
	if scope := r.GetScope(); scope.GetRoots() > 0 {
		roots := phrase.Count(int(scope.GetRoots()), "Terraform root")
		sentences = append(sentences, fmt.Sprintf("%d of %s changed.", scope.GetChangedRoots(), roots))
	}
	switch count := total(r.existing()); count {
	case 0:
	case 1:
		sentences = append(sentences, "1 finding was there before, and fails nothing.")
	default:
		sentences = append(sentences, phrase.Count(count, "finding")+" were there before, and fail nothing.")
	}
	return strings.Join(sentences, " ")
}

func (p *textPrinter) change() {
	if sentences := p.scopeSentences(); sentences != "" {
		p.prose("", sentences)
	}
	if p.Verbose {
		for _, f := range p.existing() {
			p.prose("  ", "- "+headlineOf(f)+" ["+f.GetRule()+"]")
		}
	}
	if p.PassesByOwnSettings {
		p.prose("", ownSettingsSentence)
	}
}
