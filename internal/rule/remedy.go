package rule

import "strings"

// Remedy is what to do about a finding, in the order in which the user should read it.
type Remedy []Step

// Step is one thing that the user does or has to know.
type Step struct {
	// Text is one or more whole sentences.
	Text string
}

// Say returns a step that is only words.
func Say(sentences string) Step { return Step{Text: sentences} }

// String is the remedy as a user reads it. A step without text adds nothing.
func (r Remedy) String() string {
	var sentences []string
	for _, step := range r {
		if step.Text != "" {
			sentences = append(sentences, step.Text)
		}
	}
	return strings.Join(sentences, " ")
}
