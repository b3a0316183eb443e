package service

// Finding rules from a symptom: a few words, or an error as the upstream tool printed it.

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

const (
	// longestQuery holds a pasted error with some lines of log round it.
	longestQuery = 16 << 10
	// shortestError is in words. Shorter quotations are names and values.
	shortestError = 2
)

// search returns the rules that fit best: by an error or a phrase; else by words of their own; else by those of their example too.
func search(rules []*pb.Rule, query string) []*pb.Rule {
	query = words(query)
	terms := strings.Fields(query)
	hasAllTerms := func(text string) bool {
		text = words(text)
		return !slices.ContainsFunc(terms, func(term string) bool { return !strings.Contains(text, term) })
	}
	for _, fits := range []func(*pb.Rule) bool{
		func(r *pb.Rule) bool {
			return len(terms) >= shortestError && strings.Contains(words(wholeText(r)), query) || quotesErrorIn(wholeText(r), query)
		},
		func(r *pb.Rule) bool { return hasAllTerms(ownText(r)) },
		func(r *pb.Rule) bool { return hasAllTerms(wholeText(r)) },
	} {
		if found := slices.DeleteFunc(slices.Clone(rules), func(r *pb.Rule) bool { return !fits(r) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

func ownText(r *pb.Rule) string { return r.GetId() + "\n" + r.GetSummary() + "\n" + r.GetExplanation() }

func wholeText(r *pb.Rule) string {
	return ownText(r) + "\n" + r.GetExample().GetMessage() + "\n" + r.GetExample().GetRemedy()
}

// words keeps only letters and digits, in lower case, with a space round each word. Terraform wraps its errors, and frames them.
func words(text string) string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), isSeparator), " ") + " "
}

var quotation = regexp.MustCompile(`"[^"\n]*"`)

// quotesErrorIn takes a query that words has made. In a quotation, "..." stands for any text.
func quotesErrorIn(text, query string) bool {
	return slices.ContainsFunc(quotation.FindAllString(text, -1), func(quoted string) bool {
		return len(strings.Fields(quoted)) >= shortestError &&
			!slices.ContainsFunc(strings.Split(quoted, "..."), func(part string) bool { return !strings.Contains(query, words(part)) })
	})
}
