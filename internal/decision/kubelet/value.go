package kubelet

import (
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/structpb"
)

// kind is the type of a setting.
type kind uint8

const (
	opaque kind = iota // of a setting that Plumbline does not know
	text
	capitalised // text, of which the API also takes the lower-case spelling
	boolean
	integer
	integerAsString // an int64, which the API's JSON writes in quotes
	duration
	size
	percent
	set
)

func (k kind) isInteger() bool { return k == integer || k == integerAsString }

var formats = map[kind]string{
	text:            "a string",
	capitalised:     "a string",
	boolean:         "true or false",
	integer:         "a whole number",
	integerAsString: "a whole number",
	duration:        `a duration with its unit, such as "100ms" or "1m30s"`,
	size:            `a size in Ki, Mi or Gi, such as "50Mi"`,
	percent:         `a percentage, such as "10%"`,
	set:             "a list of strings",
}

// value is a setting's value. Its zero is "none".
type value struct {
	text    string  // canonical
	written string  // in the document's own text and order
	number  float64 // for ranges: the count, nanoseconds, Ki or per cent
	// json and identity are set for an opaque value only.
	json     *structpb.Value
	identity string
}

func (v *value) equal(other *value) bool {
	if v.json != nil && other.json != nil {
		return v.identity == other.identity
	}
	return v.text == other.text
}

func parse(k kind, raw *structpb.Value) (value, bool) {
	switch given := raw.GetKind().(type) {
	case *structpb.Value_StringValue:
		return parseText(k, given.StringValue)
	case *structpb.Value_BoolValue:
		return plain(strconv.FormatBool(given.BoolValue), 0), k == boolean
	case *structpb.Value_NumberValue:
		n := given.NumberValue
		whole := n == math.Trunc(n) && math.Abs(n) < math.MaxInt64
		return plain(strconv.FormatInt(int64(n), 10), n), whole && k.isInteger()
	case *structpb.Value_ListValue:
		var items []string
		for _, item := range given.ListValue.GetValues() {
			if !isString(item) {
				return value{}, false
			}
			items = append(items, item.GetStringValue())
		}
		return parseSet(strings.Join(items, ",")), k == set
	default:
		return value{}, false
	}
}

// plain is a value whose spelling never shows in a plan.
func plain(text string, number float64) value {
	return value{text: text, written: text, number: number}
}

func parseText(k kind, s string) (value, bool) {
	switch k {
	case boolean:
		s = strings.ToLower(s)
		return plain(s, 0), s == "true" || s == "false"
	case integer, integerAsString:
		n, err := strconv.ParseInt(s, 10, 64)
		return plain(strconv.FormatInt(n, 10), float64(n)), err == nil
	case duration:
		d, err := time.ParseDuration(s)
		return value{text: d.String(), written: s, number: float64(d)}, err == nil
	case size:
		return parseSize(s)
	case percent:
		return parsePercent(s)
	case set:
		return parseSet(s), true
	case capitalised:
		if s == "none" || s == "static" {
			return value{text: strings.ToUpper(s[:1]) + s[1:], written: s}, true
		}
	default:
	}
	return plain(s, 0), true
}

func mustParse(k kind, s string) value {
	v, ok := parseText(k, s)
	if !ok {
		panic("kubelet: the table of settings holds the malformed value " + s)
	}
	return v
}

// The bounds on the digits keep exact arithmetic cheap.
var (
	sizeSyntax    = regexp.MustCompile(`^(\d{1,100}(?:\.\d{1,100})?)([KMG]i)$`)
	percentSyntax = regexp.MustCompile(`^(\d+)(?:\.(\d+))?%$`)
	kibibytesIn   = map[string]int64{"Ki": 1, "Mi": 1 << 10, "Gi": 1 << 20}
)

func parseSize(s string) (value, bool) {
	match := sizeSyntax.FindStringSubmatch(s)
	if match == nil {
		return value{}, false
	}
	kibibytes, _ := new(big.Rat).SetString(match[1])
	kibibytes.Mul(kibibytes, big.NewRat(kibibytesIn[match[2]], 1))
	v := value{text: s, written: s}
	v.number, _ = kibibytes.Float64()
	for _, unit := range []string{"Gi", "Mi", "Ki"} {
		if count := new(big.Rat).Quo(kibibytes, big.NewRat(kibibytesIn[unit], 1)); count.IsInt() {
			v.text = count.Num().String() + unit
			break
		}
	}
	return v, true
}

func parsePercent(s string) (value, bool) {
	match := percentSyntax.FindStringSubmatch(s)
	if match == nil {
		return value{}, false
	}
	digits := strings.TrimLeft(match[1], "0")
	if digits == "" {
		digits = "0"
	}
	if fraction := strings.TrimRight(match[2], "0"); fraction != "" {
		digits += "." + fraction
	}
	number, _ := strconv.ParseFloat(digits, 64) // too large, it gives infinity, which is out of range
	return value{text: digits + "%", written: s, number: number}, true
}

func parseSet(s string) value {
	var items []string
	for item := range strings.SplitSeq(s, ",") {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	written := strings.Join(items, ",")
	slices.Sort(items)
	return value{text: strings.Join(slices.Compact(items), ","), written: written}
}

// asJSON is the value as the GKE API takes it.
func (v *value) asJSON(k kind) *structpb.Value {
	switch k {
	case opaque:
		return v.json
	case boolean:
		return structpb.NewBoolValue(v.text == "true")
	case integer:
		return structpb.NewNumberValue(v.number)
	case set:
		list := &structpb.ListValue{}
		for item := range strings.SplitSeq(v.text, ",") {
			list.Values = append(list.Values, structpb.NewStringValue(item))
		}
		return structpb.NewListValue(list)
	default:
		return structpb.NewStringValue(v.text)
	}
}
