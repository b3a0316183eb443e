package eval

// What a call of a function costs, worked out before it runs.

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	regexpsyntax "regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"go.yaml.in/yaml/v4"
)

// payForCall pays beforehand for a function whose work or result can far outgrow its arguments.
func (m *meter) payForCall(name string, arguments []cty.Value) *Cause {
	switch name {
	case "length", "keys", "values", "element", "merge", "nonsensitive":
		return m.spent
	case "contains": // it walks the value once for each element, and unifies nothing
		if len(arguments) != 2 {
			return m.spent
		}
		return m.spendProduct(countOf(arguments[0]), m.charge(arguments[1]).steps-1)
	case "lookup": // it converts only its default, and only for a map
		if len(arguments) != 3 || !arguments[0].Type().IsMapType() {
			return m.spent
		}
		arguments = arguments[2:]
	}
	all := size{}
	for _, argument := range arguments {
		all.add(argument, 1, 0)
	}
	text := func(i int) string {
		if i >= len(arguments) {
			return ""
		}
		return Value{value: arguments[i]}.Text()
	}
	switch name {
	case "format":
		return m.spend(formatSteps(text(0), all.steps))
	case "formatlist":
		return m.spendProduct(formatSteps(text(0), all.steps), longestList(arguments))
	case "join":
		return m.spend(all.unificationSteps() + all.values*len(text(0))/bytesPerStep)
	case "indent":
		return m.spendProduct(indentSteps(arguments), strings.Count(text(1), "\n")+1)
	case "trim": // each character may be looked for among all the others
		return m.spendProduct(len(text(0))/bytesPerStep, len(text(1))/bytesPerStep)
	case "parseint":
		return m.spendProduct(all.steps, all.steps/bytesPerStep)
	case "replace":
		return m.payToReplace(text(0), text(1), text(2))
	case "regex", "regexall":
		_, past := m.payToMatch(text(0), text(1))
		return past
	case "jsonencode", "yamlencode": // each level is indented, or has its type compared
		return m.spendProduct(all.steps, all.depth+1)
	case "jsondecode":
		return m.payForJSON(text(0))
	case "yamldecode":
		return m.payForYAML(text(0))
	case "csvdecode": // each row repeats the header
		header, _, _ := strings.Cut(strings.TrimLeft(text(0), "\r\n"), "\n")
		return m.payToParse(text(0)).Or(m.spendProduct(strings.Count(text(0), "\n"), len(header)/bytesPerStep))
	case "setproduct":
		return m.payForProduct(arguments, all)
	case "distinct", "matchkeys", "transpose": // each element is compared with each, or may repeat each
		return m.spendProduct(all.values, all.steps)
	case "toset", "setintersection", "setunion", "setsubtract":
		if all.hasUnknown { // unknown elements have one hash
			return m.spendProduct(all.values, all.steps)
		}
	case "split":
		if strings.Count(text(1), text(0)) > mostElements {
			return tooWide
		}
	case "range":
		if rangeLength(arguments) > mostElements {
			return tooWide
		}
	}
	return m.spend(all.unificationSteps())
}

// spendProduct spends a product that may be too large for an int.
func (m *meter) spendProduct(a, b int) *Cause {
	return m.spend(int(min(float64(a)*float64(b), stepsPerEnvironment+1)))
}

var (
	formatVerb = regexp.MustCompile(`%[^a-zA-Z%]*`)
	digits     = regexp.MustCompile(`\d+`)
)

// formatSteps allows for each verb's width and precision, and for its repeating every argument.
func formatSteps(format string, argumentSteps int) int {
	steps := strings.Count(format, "%")*argumentSteps + len(format)/bytesPerStep
	if steps > stepsPerEnvironment {
		return steps
	}
	for _, verb := range formatVerb.FindAllString(format, -1) {
		for _, number := range digits.FindAllString(verb, -1) {
			width, _ := strconv.ParseInt(number, 10, 32) // out of range, it gives the largest number
			steps += int(width) / bytesPerStep
		}
	}
	return steps
}

// countOf returns the number of a collection's elements; 1 for any other value.
func countOf(v cty.Value) int {
	if !v.IsKnown() || v.IsNull() || !v.CanIterateElements() {
		return 1
	}
	return v.LengthInt()
}

func longestList(arguments []cty.Value) int {
	longest := 1
	for _, argument := range arguments {
		longest = max(longest, countOf(argument))
	}
	return longest
}

// numberAt returns an argument as a number, or the fallback if it is none.
func numberAt(arguments []cty.Value, i int, fallback float64) float64 {
	if i >= len(arguments) {
		return fallback
	}
	number := Value{value: arguments[i]}.As(cty.Number).value
	if !number.IsKnown() || number.IsNull() {
		return fallback
	}
	rounded, _ := number.AsBigFloat().Float64()
	return rounded
}

// indentSteps is what the indentation of one line costs.
func indentSteps(arguments []cty.Value) int {
	return 1 + int(min(max(numberAt(arguments, 0, 0), 0)/bytesPerStep, stepsPerEnvironment))
}

// rangeLength takes the end or the start, the end, and the step.
func rangeLength(arguments []cty.Value) float64 {
	return math.Abs((numberAt(arguments, 1, 0) - numberAt(arguments, 0, 0)) / numberAt(arguments, 2, 1))
}

func (m *meter) payForProduct(arguments []cty.Value, all size) *Cause {
	count := 1
	for _, argument := range arguments {
		count = min(count*countOf(argument), mostElements+1)
	}
	if count > mostElements {
		return tooWide
	}
	if all.hasUnknown { // a set compares each with each
		m.spendProduct(count*count, len(arguments))
	}
	for _, argument := range arguments {
		one := size{}
		one.add(argument, 1, 0)
		m.spendProduct(one.steps, count/max(countOf(argument), 1))
	}
	return m.spend(all.unificationSteps())
}

func (m *meter) payToReplace(text, part, replacement string) *Cause {
	pattern, isPattern := betweenSlashes(part)
	if !isPattern {
		return m.spendProduct(strings.Count(text, part), len(replacement)/bytesPerStep+1)
	}
	matches, past := m.payToMatch(pattern, text)
	if past != nil {
		return past
	}
	m.spendProduct(matches, len(replacement)/bytesPerStep+1)
	return m.spendProduct(strings.Count(replacement, "$"), len(text)/bytesPerStep) // each group may be all of a match
}

// stepsPerPattern keeps one costly call from ending the evaluation of all else.
const stepsPerPattern = stepsPerEnvironment / 4

var patternTooSlow = Limit(fmt.Sprintf("%d steps for one regular expression", stepsPerPattern))

// payToMatch pays for finding all matches, and returns their number. The search for each may run every part of the
// pattern over all the text that it can reach, so no more are looked for than can be paid for.
func (m *meter) payToMatch(pattern, text string) (matches int, past *Cause) {
	const partsPerStep = 64
	if spent := m.payToParse(pattern); spent != nil {
		return 0, spent
	}
	tree, err := regexpsyntax.Parse(pattern, regexpsyntax.Perl)
	if err != nil {
		return 0, nil // the function fails
	}
	parts := min(partsOf(tree)*(1+tree.MaxCap()/bytesPerStep), stepsPerEnvironment)
	perPass := parts + parts*len(text)/partsPerStep
	perMatch := 1 + tree.MaxCap() + parts*reachOf(tree, text)/partsPerStep
	if perPass > stepsPerPattern {
		return 0, patternTooSlow
	}
	if spent := m.spend(perPass); spent != nil {
		return 0, spent
	}
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return 0, nil
	}
	mostMatches := stepsPerPattern / perMatch
	matches = len(compiled.FindAllStringIndex(text, mostMatches+1))
	if spent := m.spendProduct(matches, perMatch); spent != nil || matches <= mostMatches {
		return matches, spent
	}
	return matches, patternTooSlow
}

// reachOf is how far a search may read beyond its match: to the line's end, unless the pattern can pass that.
func reachOf(tree *regexpsyntax.Regexp, text string) int {
	if takesNewline(tree) {
		return len(text)
	}
	longest := 0
	for line := range strings.Lines(text) {
		longest = max(longest, len(line))
	}
	return longest
}

func takesNewline(tree *regexpsyntax.Regexp) bool {
	switch tree.Op {
	case regexpsyntax.OpAnyChar:
		return true
	case regexpsyntax.OpLiteral:
		return slices.Contains(tree.Rune, '\n')
	case regexpsyntax.OpCharClass:
		for bounds := range slices.Chunk(tree.Rune, 2) {
			if bounds[0] <= '\n' && '\n' <= bounds[1] {
				return true
			}
		}
	}
	return slices.ContainsFunc(tree.Sub, takesNewline)
}

// partsOf is about the size of a pattern's program, in which a counted repetition is written out.
func partsOf(tree *regexpsyntax.Regexp) int {
	parts := 1 + len(tree.Rune)/2
	for _, sub := range tree.Sub {
		parts += partsOf(sub)
	}
	return min(parts*max(tree.Min, tree.Max, 1), stepsPerEnvironment+1)
}

// payForJSON looks at the depth first, since go-cty recurses without a bound and reads each level's text again.
func (m *meter) payForJSON(text string) *Cause {
	if spent := m.payToDecode(text); spent != nil {
		return spent
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	depth := 0
	deepest := 0
	for deepest <= deepestValue {
		token, err := decoder.Token()
		if err != nil { // the text has ended, or the function fails here
			return m.spendProduct(deepest, len(text)/bytesPerStep)
		}
		if number, isNumber := token.(json.Number); isNumber && hugeNumeral.MatchString(number.String()) {
			return tooLarge
		}
		switch token {
		case json.Delim('['), json.Delim('{'):
			depth++
		case json.Delim(']'), json.Delim('}'):
			depth--
		}
		deepest = max(deepest, depth)
	}
	return valueTooDeep
}

// payToDecode pays for parsing data, which is quicker than parsing HCL.
func (m *meter) payToDecode(text string) *Cause {
	const bytesPerDecodingStep = 4
	m.spent = m.spent.Or(m.budget.reserveToParse(len(text)))
	return m.spend(len(text) / bytesPerDecodingStep)
}

var notYAML = &Cause{Reason: "it depends on a text that is not valid YAML"}

// payForYAML pays for a document with its aliases written out. The decoder has no bounds, so it gets only what a
// parser with bounds has read.
func (m *meter) payForYAML(text string) *Cause {
	if spent := m.payToDecode(text); spent != nil {
		return spent
	}
	var documents []yaml.Node
	if err := yaml.Load([]byte(text), &documents, yaml.WithAllDocuments()); err != nil {
		return notYAML
	}
	for i := range documents {
		if past := m.payForNode(&documents[i], 0); past != nil {
			return past
		}
	}
	return nil
}

func (m *meter) payForNode(n *yaml.Node, depth int) *Cause {
	switch {
	case depth > deepestValue:
		return valueTooDeep
	case n.Alias != nil:
		return m.payForNode(n.Alias, depth+1)
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) == 0 && hugeNumeral.MatchString(n.Value):
		return tooLarge
	}
	past := m.spend(1 + len(n.Value)/bytesPerStep)
	for i := 0; past == nil && i < len(n.Content); i++ {
		past = m.payForNode(n.Content[i], depth+1)
	}
	return past
}
