package search

// Reducing a text to the words that are compared.

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// noise is what terminals and logs put into an error. Its letters would stick to the words beside it.
var noise = regexp.MustCompile(
	// A colour code. Its escape character may be there, be spelled out, or have been lost.
	`(?:\x1b|\\x1[bB]|\\u001[bB]|\\033|\\e|\^\[|ESC)\[[0-9;?]*[A-Za-z]|\[[0-9;]+m` +
		// An escape in a quoted string.
		`|\\+(?:[nrt]|u[0-9a-fA-F]{4})`)

// words is a text in lower case, without punctuation or the endings of its words, since Terraform wraps and frames
// its errors, and people write "scale" for "scales".
type words []string

func wordsOf(text string) words {
	text = strings.ToLower(noise.ReplaceAllString(text, " "))
	found := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range found {
		found[i] = stem(word)
	}
	return found
}

// stem need not give a real word, as long as it gives the same for the forms of one.
func stem(word string) string {
	const shortestStem = 3
	for _, ending := range []string{"s", "ing", "ed", "e"} {
		rest, hasEnding := strings.CutSuffix(word, ending)
		if hasEnding && len(rest) >= shortestStem {
			word = rest
		}
	}
	return word
}

var fillers = wordsOf("a all an and are at be but by can did do does for from get has have how i if in is it its my " +
	"no not of on or our t that the this to was we were what when why will with")

// telling returns the words that say something by themselves, each once.
func (w words) telling() words {
	telling := slices.DeleteFunc(slices.Clone(w), func(word string) bool { return slices.Contains(fillers, word) })
	slices.Sort(telling)
	return slices.Compact(telling)
}

// after returns what follows the first place where the words have the phrase, and whether they have it.
func (w words) after(phrase words) (words, bool) {
	for i := 0; i+len(phrase) <= len(w); i++ {
		if slices.Equal(w[i:i+len(phrase)], phrase) {
			return w[i+len(phrase):], true
		}
	}
	return nil, false
}

// has reports whether the words have all the phrases, in order.
func (w words) has(phrases ...words) bool {
	for _, phrase := range phrases {
		rest, found := w.after(phrase)
		if !found {
			return false
		}
		w = rest
	}
	return true
}

// mentions also finds the start of a word, and a long term within one, as "drain" is in enableSpotInterruptionDraining.
func (w words) mentions(term string) bool {
	const shortestWithin = 5
	return slices.ContainsFunc(w, func(word string) bool {
		return strings.HasPrefix(word, term) || len(term) >= shortestWithin && strings.Contains(word, term)
	})
}

// longestShared returns the longest phrase that both have.
func (w words) longestShared(other words) words {
	var longest words
	for i := range w {
		for j := range other {
			length := 0
			for i+length < len(w) && j+length < len(other) && w[i+length] == other[j+length] {
				length++
			}
			if length > len(longest) {
				longest = w[i : i+length]
			}
		}
	}
	return longest
}
