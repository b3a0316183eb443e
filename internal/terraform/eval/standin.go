package eval

// Stand-ins: texts that take the place of unknown values, and are equal if those are made the same way.

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// A stand-in is a digest between characters of Unicode's private area. Its first says whether it is made from a secret.
const (
	openingMark = "\ue000"
	secretMark  = "\ue001"
	closingMark = "\ue002"
)

var standInPattern = regexp.MustCompile("[" + openingMark + secretMark + "][0-9a-f]+" + closingMark)

// StandIn returns the text that stands for what an operation makes of some recipes.
func StandIn(operation string, operands ...cty.Value) cty.Value {
	text := []byte(operation)
	for _, operand := range operands {
		text = appendSpelling(text, operand)
	}
	mark := openingMark
	if strings.Contains(string(text), secretMark) {
		mark = secretMark
	}
	sum := sha256.Sum256(text)
	return cty.StringVal(mark + hex.EncodeToString(sum[:12]) + closingMark)
}

// appendSpelling ignores types, since Terraform converts between them wherever it can.
func appendSpelling(text []byte, v cty.Value) []byte {
	switch {
	case !v.IsKnown() || v.IsNull():
		return append(text, " null"...)
	case v.CanIterateElements():
		text = append(text, '[')
		hasKeys := Value{value: v}.hasMembers()
		for key, element := range v.Elements() {
			if hasKeys {
				text = appendSpelling(text, key)
			}
			text = appendSpelling(text, element)
		}
		return append(text, ']')
	default:
		scalar := Value{value: v}.Text()
		return append(append(strconv.AppendInt(text, int64(len(scalar)), 10), ':'), scalar...)
	}
}

// IsSameRecipe reports whether two recipes make the same value.
func IsSameRecipe(a, b cty.Value) bool {
	return string(appendSpelling(nil, a)) == string(appendSpelling(nil, b))
}

// StandInsOf returns those in a text, in their order.
func StandInsOf(text string) []string {
	if !HasStandIn(text) {
		return nil
	}
	return standInPattern.FindAllString(text, -1)
}

// HasStandIn reports whether a text is in any part unknown.
func HasStandIn(text string) bool { return strings.Contains(text, closingMark) }

// HasSecret reports whether a text is made from a sensitive value.
func HasSecret(text string) bool { return strings.Contains(text, secretMark) }

// HoldsStandIn reports whether any part of a recipe is unknown.
func HoldsStandIn(recipe cty.Value) bool { return HasStandIn(string(appendSpelling(nil, recipe))) }

// isUnknownText reports whether a recipe is a text with a stand-in, which may stand for a value of any type.
func isUnknownText(recipe cty.Value) bool {
	return isKey(recipe, cty.String) && HasStandIn(recipe.AsString())
}

// secretStandIn hides a recipe, so that neither a message nor a fingerprint can show it.
func secretStandIn(recipe cty.Value) cty.Value { return StandIn(secretMark, recipe) }

// withDoubt returns the recipe of a default that a caller may replace. A map keeps its keys.
func withDoubt(name string, recipe cty.Value) cty.Value {
	if !(Value{value: recipe}).hasMembers() {
		return StandIn("default of "+name, recipe)
	}
	members := map[string]cty.Value{otherMembers: StandIn("default of " + name)}
	for key, member := range recipe.AsValueMap() {
		members[key] = withDoubt(name+"."+key, member)
	}
	return cty.ObjectVal(members)
}
