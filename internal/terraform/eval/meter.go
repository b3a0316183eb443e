package eval

// The bounds on evaluation. HCL has none: one line can run until it is killed.

import (
	"context"
	"fmt"
	"regexp"

	"github.com/zclconf/go-cty/cty"
)

const (
	// A step is a value in a result, or 16 bytes of text.
	stepsPerEnvironment = 1_000_000
	bytesPerStep        = 16
	// A request gets more steps for each byte of its files, so that a larger repository is judged as fully.
	stepsPerRequest   = 10 * stepsPerEnvironment
	stepsPerGivenByte = 4

	mostElements    = 1024
	largestExponent = 1024
	deepestValue    = 200
	// deepestEvaluation bounds the stack, through expressions and the references between them. The memory budget does
	// not count stack, so the deepest must fit the 2 MiB that a small call gets. A level takes up to 6 KB.
	deepestEvaluation = 300
)

var (
	tooLong        = Limit(fmt.Sprintf("%d steps of evaluation for one environment", stepsPerEnvironment))
	requestTooLong = Limit("steps of evaluation for one request")
	tooWide        = Limit(fmt.Sprintf("%d elements in one collection", mostElements))
	tooLarge       = Limit(fmt.Sprintf("2^±%d for a number", largestExponent))
	valueTooDeep   = Limit(fmt.Sprintf("%d levels in one value", deepestValue))
	tooDeep        = Limit(fmt.Sprintf("%d levels of expressions and references", deepestEvaluation))
	tooMuchMemory  = Limit("memory that one call may use (--memory-budget)")
)

// Budget is the work that one request may cause.
type Budget struct {
	ctx  context.Context
	left int
	// reserve is asked before memory is used, in values.
	reserve func(values int) error
	unpaid  int
	// longestParsed is the length of the longest text that memory was reserved to parse.
	longestParsed int
	spent         *Cause
}

// NewBudget starts a request's budget. It ends early if the context does, or if reserve refuses.
func NewBudget(ctx context.Context, reserve func(values int) error) *Budget {
	return &Budget{ctx: ctx, left: stepsPerRequest, reserve: reserve}
}

// AllowFor adds the steps that so many bytes of source or variables earn.
func (b *Budget) AllowFor(bytes int) { b.left += stepsPerGivenByte * bytes }

// Spend returns nil if the steps may be taken, and else the limit that forbids them.
func (b *Budget) Spend(steps int) *Cause {
	// Most results are garbage at once, so a step holds far less than a document's value does.
	const stepsPerValue = 16
	const stepsBetweenChecks = 1024
	b.left -= steps
	b.unpaid += steps
	switch {
	case b.spent != nil:
	case b.left < 0:
		b.spent = requestTooLong
	case b.unpaid >= stepsBetweenChecks:
		if err := b.reserve(b.unpaid / stepsPerValue); err != nil || b.ctx.Err() != nil {
			b.spent = tooMuchMemory
		}
		b.unpaid = 0
	}
	return b.spent
}

// reserveToParse reserves a value for each byte of a text, since each may be a token. Texts are parsed one at a time,
// so only the longest counts.
func (b *Budget) reserveToParse(length int) *Cause {
	if b.spent == nil && length > b.longestParsed {
		if err := b.reserve(length - b.longestParsed); err != nil {
			b.spent = tooMuchMemory
		}
		b.longestParsed = length
	}
	return b.spent
}

// meter charges the work of one environment.
type meter struct {
	budget *Budget
	used   int
	depth  int
	// spent is the limit that has ended evaluation; nil until one has.
	spent *Cause
}

func (m *meter) spend(steps int) *Cause {
	switch {
	case m.spent != nil:
	case steps > stepsPerEnvironment-m.used:
		m.spent = tooLong
	default:
		m.used += steps
		m.spent = m.budget.Spend(steps)
	}
	return m.spent
}

// payToParse pays for reading a text as an expression, which happens again in each environment.
func (m *meter) payToParse(text string) *Cause {
	m.spent = m.spent.Or(m.budget.reserveToParse(len(text)))
	return m.spend(len(text))
}

// size is what measuring a value found.
type size struct {
	// steps is what it costs, values how many it holds, and depth how deeply they are nested.
	steps, values, depth int
	hasUnknown           bool
	// past is the limit that the value passes, if any.
	past *Cause
}

// charge measures a value and pays for it.
func (m *meter) charge(v cty.Value) size {
	s := size{past: m.spent}
	s.add(v, 1, 0)
	if spent := m.spend(s.steps); spent != nil {
		s.past = spent
	}
	return s
}

// unificationSteps is the cost of finding one type for all in a value, for which go-cty compares every pair of types,
// and may go down each level twice.
func (s size) unificationSteps() int { return s.values*s.values/32 + 1<<min(s.depth, 30)/4 }

// hugeNumeral is a string that HCL would turn into a number that takes seconds to read or to add to.
var hugeNumeral = regexp.MustCompile(`^[+-]?([\d.]+[eEpP][+-]?\d{4,}$|[\d.]{1000})`)

// add counts a value that lies at the depth. Each of its steps counts weight times.
func (s *size) add(v cty.Value, weight, depth int) {
	const stepsPerFraction = 32 // go-cty compares and converts one through its decimal text
	s.steps += weight
	s.values++
	s.depth = max(s.depth, depth)
	t := v.Type()
	switch {
	case s.past != nil:
	case s.steps > stepsPerEnvironment:
		s.past = tooLong
	case depth > deepestValue:
		s.past = valueTooDeep
	case !v.IsKnown(), v.IsNull():
		s.hasUnknown = s.hasUnknown || !v.IsKnown()
		s.addType(t, depth)
	case t == cty.String:
		text := v.AsString()
		s.steps += weight * (len(text) / bytesPerStep)
		if len(text) > 5 && text[0] <= '9' && hugeNumeral.MatchString(text) {
			s.past = tooLarge
		}
	case t == cty.Number:
		number := v.AsBigFloat()
		exponent := number.MantExp(nil)
		if number.IsInf() || exponent > largestExponent || exponent < -largestExponent {
			s.past = tooLarge
		} else if !number.IsInt() {
			s.steps += weight * stepsPerFraction
		}
	case v.CanIterateElements():
		s.addElements(v, weight, depth)
	}
}

func (s *size) addElements(v cty.Value, weight, depth int) {
	count := v.LengthInt()
	switch {
	case count > mostElements:
		s.past = tooWide
		return
	case count == 0:
		s.addType(v.Type(), depth)
	case v.Type().IsSetType(): // it is hashed and sorted on every use
		weight *= 8
	}
	for key, element := range v.Elements() {
		if s.past != nil {
			return
		}
		if key.Type() == cty.String && key.IsKnown() && !key.IsNull() {
			s.add(key, weight, depth)
			s.steps -= weight
			s.values-- // a key counts only as text
		}
		s.add(element, weight, depth+1)
	}
}

// addType counts the type of a value that has no elements to count. Types can double as values do.
func (s *size) addType(t cty.Type, depth int) {
	var parts []cty.Type
	switch {
	case t.IsCollectionType():
		parts = []cty.Type{t.ElementType()}
	case t.IsTupleType():
		parts = t.TupleElementTypes()
	case t.IsObjectType():
		for _, part := range t.AttributeTypes() {
			parts = append(parts, part)
		}
	}
	for _, part := range parts {
		s.add(cty.NullVal(part), 1, depth+1)
	}
}
