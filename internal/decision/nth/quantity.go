package nth

import (
	"regexp"
	"strconv"
	"strings"
)

// quantity is the exact value of a Kubernetes quantity: 0.digits × 10^exponent, or zero without
// digits. Kept as digits, "1e999999999" costs no more to compare than "1".
type quantity struct {
	negative bool
	digits   string // no zero at either end
	exponent int64
}

var (
	quantitySyntax  = regexp.MustCompile(`^([+-]?)(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$`)
	decimalSuffixes = map[string]int64{"": 0, "n": -9, "u": -6, "m": -3, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}
)

func parseQuantity(text string) (quantity, bool) {
	match := quantitySyntax.FindStringSubmatch(text)
	if match == nil {
		return quantity{}, false
	}
	sign, number, suffix := match[1], match[2], match[3]
	whole, fraction, _ := strings.Cut(number, ".")
	digits := whole + fraction

	power, isDecimal := decimalSuffixes[suffix]
	switch {
	case isDecimal:
	case strings.HasSuffix(suffix, "i"):
		for range strings.IndexByte("KMGTPE", suffix[0]) + 1 {
			digits = times1024(digits)
		}
	default:
		power, _ = strconv.ParseInt(suffix[1:], 10, 48) // out of range, it gives the nearest bound
	}

	digits = strings.TrimLeft(digits, "0")
	if digits == "" {
		return quantity{}, true
	}
	return quantity{negative: sign == "-", digits: strings.TrimRight(digits, "0"), exponent: int64(len(digits)-len(fraction)) + power}, true
}

func times1024(digits string) string {
	product := []byte("0000" + digits)
	carry := 0
	for i := len(product) - 1; i >= 0; i-- {
		carry += int(product[i]-'0') * 1024
		product[i] = "0123456789"[carry%10]
		carry /= 10
	}
	return string(product)
}

// less compares two quantities that are not negative.
func (q quantity) less(other quantity) bool {
	if q.digits != "" && other.digits != "" && q.exponent != other.exponent {
		return q.exponent < other.exponent
	}
	return q.digits < other.digits
}
