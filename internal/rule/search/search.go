// Package search finds rules from what a user has: an error as its tool printed it, a part of one, or plain words.
package search

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// These are counts of words.
const (
	// shortestError is the least that counts as an error. Anything shorter is a name or a value.
	shortestError = 3
	// shortestPart is the least of an error that counts, when the query has other words too.
	shortestPart = 5
)

// platforms holds the names of what the rules of each domain are about.
var platforms = map[string][]string{
	"eks":      {"AWS", "Amazon EKS", "AWS EKS", "Auto Mode", "EKS Auto Mode", "Terraform", "OpenTofu"},
	"kubelet":  {"GKE", "GCP", "Google", "Google Cloud", "Google Kubernetes Engine", "Terraform", "OpenTofu"},
	"machine":  {"Gardener", "MCM", "machine-controller-manager"},
	"nth":      {"kOps", "AWS", "Node Termination Handler", "aws-node-termination-handler"},
	"replicas": {"kOps"},
}

// Entry is a rule, prepared for searching.
type Entry struct {
	rule *rule.Rule
	// errors are its symptoms and the quotations in its texts, each split at "...".
	errors    [][]words
	platforms []words
	// own are the words of its declaration, and all has those of its example too.
	own, all words
}

var quotation = regexp.MustCompile(`"[^"\n]*"`)

// NewEntry takes a rule and the text of one of its findings.
func NewEntry(r *rule.Rule, example string) *Entry {
	e := &Entry{rule: r}
	domain, _, _ := strings.Cut(r.ID, "/")
	for _, name := range platforms[domain] {
		e.platforms = append(e.platforms, wordsOf(name))
	}
	for _, text := range slices.Concat(r.Symptoms, quotation.FindAllString(r.Explanation+"\n"+example, -1)) {
		if len(wordsOf(text)) < shortestError || !strings.Contains(text, " ") {
			continue
		}
		var parts []words
		for part := range strings.SplitSeq(text, "...") {
			parts = append(parts, wordsOf(part))
		}
		e.errors = append(e.errors, parts)
	}
	e.own = wordsOf(strings.Join(append([]string{r.ID, r.Summary, r.Explanation}, r.Symptoms...), "\n"))
	e.all = slices.Concat(e.own, wordsOf(example))
	return e
}

// query is what is searched for.
type query struct {
	words words
	// terms are its telling words.
	terms words
	// ids holds whatever in it is written like a rule's identifier.
	ids []string
}

var identifier = regexp.MustCompile(`[a-z]+/[a-z]+(?:-[a-z]+)*`)

// HasWords reports whether a text holds anything to search for.
func HasWords(text string) bool { return len(wordsOf(text)) > 0 }

// Find returns the rules that fit a text best, in the order given. If the text names rules, those come first.
func Find(entries []*Entry, text string) []*rule.Rule {
	q := &query{words: wordsOf(text), ids: identifier.FindAllString(noise.ReplaceAllString(text, " "), -1)}
	q.terms = q.words.telling()
	if len(q.terms) == 0 {
		q.terms = q.words
	}
	named := best(entries, q.names)
	if len(named) > 0 {
		others := slices.DeleteFunc(best(entries, q.isPhraseIn), func(r *rule.Rule) bool {
			return slices.Contains(named, r)
		})
		return append(named, others...)
	}
	// The surest sign comes first, and the first that any rule shows decides.
	for _, score := range []func(*Entry) int{
		q.isPlatformOf, q.holdsErrorOf, q.isPhraseIn, q.sharesPartOfError, q.isAllInDeclaration, q.isMostlyIn,
	} {
		if found := best(entries, score); len(found) > 0 {
			return found
		}
	}
	return nil
}

// best returns the rules with the highest score, unless that is 0.
func best(entries []*Entry, score func(*Entry) int) []*rule.Rule {
	var found []*rule.Rule
	highest := 1
	for _, e := range entries {
		points := score(e)
		if points > highest {
			highest = points
			found = nil
		}
		if points == highest {
			found = append(found, e.rule)
		}
	}
	return found
}

func oneIf(fits bool) int {
	if fits {
		return 1
	}
	return 0
}

func (q *query) names(e *Entry) int { return oneIf(slices.Contains(q.ids, e.rule.ID)) }

// isPlatformOf fits nothing unless the query is the name of a platform. Then any rule that mentions it fits too.
func (q *query) isPlatformOf(e *Entry) int {
	isQuery := func(name words) bool { return slices.Equal(name, q.words) }
	return oneIf(slices.ContainsFunc(allPlatforms(), isQuery) &&
		(slices.ContainsFunc(e.platforms, isQuery) || e.own.has(q.words)))
}

var allPlatforms = sync.OnceValue(func() []words {
	var all []words
	for _, names := range platforms {
		for _, name := range names {
			all = append(all, wordsOf(name))
		}
	}
	return all
})

func (q *query) holdsErrorOf(e *Entry) int {
	return oneIf(slices.ContainsFunc(e.errors, func(parts []words) bool { return q.words.has(parts...) }))
}

func (q *query) isPhraseIn(e *Entry) int { return oneIf(len(q.words) > 1 && e.all.has(q.words)) }

// sharesPartOfError is the length of the longest part of an error that the query has.
func (q *query) sharesPartOfError(e *Entry) int {
	longest := 0
	for _, part := range slices.Concat(e.errors...) {
		shared := part.longestShared(q.words)
		if len(shared) >= shortestPart && len(shared.telling()) >= shortestError {
			longest = max(longest, len(shared))
		}
	}
	return longest
}

func (q *query) isAllInDeclaration(e *Entry) int {
	return oneIf(!slices.ContainsFunc(q.terms, func(term string) bool { return !e.mentions(e.own, term) }))
}

// isMostlyIn is the number of terms that the rule or its example has, if it lacks at most one in four.
func (q *query) isMostlyIn(e *Entry) int {
	lacking := 0
	for _, term := range q.terms {
		if !e.mentions(e.all, term) {
			lacking++
		}
		if lacking > min(len(q.terms)/4, mostLacking) {
			return 0
		}
	}
	return len(q.terms) - lacking
}

// mostLacking keeps a long paste about something else from fitting by chance, and from taking long.
const mostLacking = 2

// mentions looks for a term in some of the entry's words, and in the names of its platforms.
func (e *Entry) mentions(text words, term string) bool {
	return text.mentions(term) || slices.ContainsFunc(e.platforms, func(name words) bool {
		return slices.Contains(name, term)
	})
}
