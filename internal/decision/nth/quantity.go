package nth

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// These bounds are far beyond any real quantity, and keep exact arithmetic cheap.
const (
	maxQuantityLength = 256
	maxExponent       = 1000
)

var (
	quantitySyntax  = regexp.MustCompile(`^([+-]?(?:\d+\.?\d*|\.\d+))([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$`)
	decimalSuffixes = map[string]int64{
		"n": -9, "u": -6, "m": -3, "": 0, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18,
	}
)

// parseQuantity returns the exact value of a Kubernetes quantity, which Kubernetes' own parser would round; nil if text
// is none.
func parseQuantity(text string) *big.Rat {
	if len(text) > maxQuantityLength {
		return nil
	}
	match := quantitySyntax.FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	number := match[1]
	suffix := match[2]
	factor := int64(1)
	exponent, isDecimal := decimalSuffixes[suffix]
	if strings.HasSuffix(suffix, "i") {
		factor <<= 10 * (strings.IndexByte("KMGTPE", suffix[0]) + 1)
	} else if !isDecimal {
		exponent, _ = strconv.ParseInt(suffix[1:], 10, 64) // out of range, it gives the nearest bound
	}
	value, _ := new(big.Rat).SetString(fmt.Sprintf("%se%d", number, min(max(exponent, -maxExponent), maxExponent)))
	return value.Mul(value, big.NewRat(factor, 1))
}
