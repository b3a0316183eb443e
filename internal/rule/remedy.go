package rule

import (
	"bytes"
	"slices"
	"strings"
)

// Remedy is what to do about a finding, in the order in which the user should read it.
// It may offer several ways: Or and Otherwise each begin another.
type Remedy []Step

// Step is one thing that the user does or has to know.
type Step struct {
	// Text is one or more whole sentences.
	Text string
	// Edits are what taking the step does to the request, where that can be said. A test makes them, and requires that
	// the finding goes and no new error comes.
	Edits []Edit

	link link
}

// link is how a step stands to those before it.
type link uint8

const (
	sameWay link = iota
	otherWayInSameSentence
	otherWay
	everyWay
)

// Edit is a change to one field of a request.
type Edit struct {
	// Field is a path from the request's root, or AtFault.
	Field string
	// Value is what the field becomes, as encoding/json would write it. Without it or From, the field is deleted.
	Value any
	// From is the field whose value is copied. If that is absent, the field is deleted.
	From string
}

// AtFault stands in an Edit for the finding's own field.
const AtFault = ""

// Say returns a step that is only words.
func Say(sentences string) Step { return Step{Text: sentences} }

// Sets returns the step with one more edit, which gives a field a value: the one in the text, or an example.
func (s Step) Sets(field string, value any) Step { return s.with(Edit{Field: field, Value: value}) }

// Deletes returns the step with one more edit, which removes a field.
func (s Step) Deletes(field string) Step { return s.with(Edit{Field: field}) }

// Copies returns the step with one more edit, which gives a field the value of another.
func (s Step) Copies(field, from string) Step { return s.with(Edit{Field: field, From: from}) }

func (s Step) with(edit Edit) Step {
	s.Edits = append(slices.Clip(s.Edits), edit)
	return s
}

// And returns one step that says and does what both do.
func (s Step) And(next Step) Step {
	s.Text = strings.TrimSpace(s.Text + " " + next.Text)
	s.Edits = slices.Concat(s.Edits, next.Edits)
	return s
}

// After begins the step's sentence with some words, as in "Then set it." An empty step stays empty.
func (s Step) After(words string) Step {
	if s.Text != "" {
		s.Text = words + " " + uncapitalised(s.Text)
	}
	return s
}

func uncapitalised(sentence string) string { return strings.ToLower(sentence[:1]) + sentence[1:] }

// Or begins another way in the sentence before it, as in "Delete the key, or upgrade." The step begins with a verb.
func Or(s Step) Step {
	s.link = otherWayInSameSentence
	return s
}

// Otherwise begins another way, in a sentence of its own that says so.
func Otherwise(s Step) Step {
	s.link = otherWay
	return s
}

// Also marks a step that is needed whichever way is taken.
func Also(s Step) Step {
	s.link = everyWay
	return s
}

// String is the remedy as a user reads it. A step without text adds nothing.
func (r Remedy) String() string {
	var space [1 << 10]byte // enough for nearly every remedy, so that only the result is allocated
	text := space[:0]
	for i, step := range r {
		switch {
		case step.Text == "":
		case len(text) == 0 && !slices.ContainsFunc(r[i+1:], Step.hasText):
			return step.Text
		case len(text) == 0:
			text = append(text, step.Text...)
		case step.link == otherWayInSameSentence:
			text = append(bytes.TrimSuffix(text, []byte(".")), ", or "...)
			text = append(text, uncapitalised(step.Text)...)
		default:
			text = append(text, ' ')
			text = append(text, step.Text...)
		}
	}
	return string(text)
}

func (s Step) hasText() bool { return s.Text != "" }

// worded returns the same remedy with all of its text in the first step, so that String has nothing left to join.
func (r Remedy) worded() Remedy {
	worded := Remedy{Say(r.String())}
	for _, step := range r {
		step.Text = ""
		worded = append(worded, step)
	}
	return slices.Clip(worded)
}

// Ways returns the edits of each way that has any.
func (r Remedy) Ways() [][]Edit {
	ways := [][]Edit{nil}
	var shared []Edit
	for _, step := range r {
		switch step.link {
		case everyWay:
			shared = append(shared, step.Edits...)
		case sameWay:
			last := len(ways) - 1
			ways[last] = slices.Concat(ways[last], step.Edits)
		default:
			ways = append(ways, step.Edits)
		}
	}
	ways = slices.DeleteFunc(ways, func(edits []Edit) bool { return len(edits) == 0 })
	for i, edits := range ways {
		ways[i] = slices.Concat(edits, shared)
	}
	return ways
}
