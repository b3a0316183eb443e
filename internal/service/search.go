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

// search returns the rules that quote an error which is in the query, or that hold the query; failing that, those with all its words.
func search(rules []*pb.Rule, query string) []*pb.Rule {
	query = words(query)
	where := func(holds func(text string) bool) []*pb.Rule {
		return slices.DeleteFunc(slices.Clone(rules), func(r *pb.Rule) bool { return !holds(textOf(r)) })
	}
	if found := where(func(text string) bool {
		return strings.Contains(words(text), strings.TrimRight(query, " ")) || quotesErrorIn(text, query)
	}); len(found) > 0 {
		return found
	}
	return where(func(text string) bool {
		text = words(text)
		return !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(text, word) })
	})
}

func textOf(r *pb.Rule) string {
	return strings.Join([]string{r.GetId(), r.GetSummary(), r.GetExplanation(), r.GetExample().GetMessage(), r.GetExample().GetRemedy()}, "\n")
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
