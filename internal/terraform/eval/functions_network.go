package eval

// Terraform's functions of address ranges.

import (
	"math/big"
	"net/netip"
	"regexp"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// addressRange is a prefix, with its addresses as numbers.
type addressRange struct {
	first *big.Int
	// length is that of the prefix, and width that of an address, in bits.
	length, width int
}

// leadingZeros are those of a decimal part, which Terraform takes and netip does not.
var leadingZeros = regexp.MustCompile(`(^|[./])0+(\d)`)

func parseRange(text string) (addressRange, error) {
	prefix, err := netip.ParsePrefix(leadingZeros.ReplaceAllString(text, "$1$2"))
	if err != nil {
		return addressRange{}, err
	}
	first := prefix.Masked().Addr()
	return addressRange{new(big.Int).SetBytes(first.AsSlice()), prefix.Bits(), first.BitLen()}, nil
}

// sizeAt is the number of addresses under a prefix of the length.
func (r addressRange) sizeAt(length int) *big.Int {
	return new(big.Int).Lsh(big.NewInt(1), uint(r.width-length))
}

// address reports false if the offset lies outside the range.
func (r addressRange) address(offset *big.Int) (netip.Addr, bool) {
	if offset.Sign() < 0 || offset.Cmp(r.sizeAt(r.length)) >= 0 {
		return netip.Addr{}, false
	}
	return netip.AddrFromSlice(new(big.Int).Add(r.first, offset).FillBytes(make([]byte, r.width/8)))
}

func (r addressRange) subnet(offset *big.Int, length int) (cty.Value, error) {
	first, isInside := r.address(offset)
	if !isInside {
		return cty.NilVal, errArguments
	}
	return cty.StringVal(netip.PrefixFrom(first, length).String()), nil
}

// extended returns the length of a prefix with more bits, and reports whether an address has room for them.
func (r addressRange) extended(bits *big.Int) (int, bool) {
	return r.length + int(bits.Int64()), bits.Sign() >= 0 && bits.Cmp(big.NewInt(int64(r.width-r.length))) <= 0
}

// ofRange makes a function of a range and whole numbers.
func ofRange(result cty.Type, implementation func(addressRange, []*big.Int) (cty.Value, error)) function.Function {
	return function.New(&function.Spec{
		Params:   []function.Parameter{{Type: cty.String}},
		VarParam: &function.Parameter{Type: cty.Number},
		Type:     function.StaticReturnType(result),
		Impl: func(arguments []cty.Value, _ cty.Type) (cty.Value, error) {
			r, err := parseRange(arguments[0].AsString())
			if err != nil {
				return cty.NilVal, err
			}
			var numbers []*big.Int
			for _, argument := range arguments[1:] {
				number, accuracy := argument.AsBigFloat().Int(nil)
				if accuracy != big.Exact {
					return cty.NilVal, errArguments
				}
				numbers = append(numbers, number)
			}
			return implementation(r, numbers)
		},
	})
}

// cidrHost counts a negative number from the range's end.
var cidrHost = ofRange(cty.String, func(r addressRange, numbers []*big.Int) (cty.Value, error) {
	if len(numbers) != 1 {
		return cty.NilVal, errArguments
	}
	offset := numbers[0]
	if offset.Sign() < 0 {
		offset.Add(offset, r.sizeAt(r.length))
	}
	host, isInside := r.address(offset)
	if !isInside {
		return cty.NilVal, errArguments
	}
	return cty.StringVal(host.String()), nil
})

var cidrSubnet = ofRange(cty.String, func(r addressRange, numbers []*big.Int) (cty.Value, error) {
	if len(numbers) != 2 {
		return cty.NilVal, errArguments
	}
	length, fits := r.extended(numbers[0])
	if !fits {
		return cty.NilVal, errArguments
	}
	return r.subnet(new(big.Int).Mul(numbers[1], r.sizeAt(length)), length)
})

// cidrSubnets gives each subnet the first free place at which one of its size can start.
var cidrSubnets = ofRange(cty.List(cty.String), func(r addressRange, numbers []*big.Int) (cty.Value, error) {
	const mostNewBits = 32
	if len(numbers) == 0 {
		return cty.ListValEmpty(cty.String), nil
	}
	var subnets []cty.Value
	free := new(big.Int)
	for _, bits := range numbers {
		length, fits := r.extended(bits)
		if !fits || length == r.length || length > r.length+mostNewBits {
			return cty.NilVal, errArguments
		}
		size := r.sizeAt(length)
		padding := new(big.Int).Neg(free)
		free.Add(free, padding.Mod(padding, size))
		subnet, err := r.subnet(free, length)
		if err != nil {
			return cty.NilVal, err
		}
		subnets = append(subnets, subnet)
		free.Add(free, size)
	}
	return cty.ListVal(subnets), nil
})

func cidrNetmask(text string) (cty.Value, error) {
	allOnes := netip.AddrFrom4([4]byte{255, 255, 255, 255})
	r, err := parseRange(text)
	if err != nil || r.width != allOnes.BitLen() {
		return cty.NilVal, errArguments
	}
	return cty.StringVal(netip.PrefixFrom(allOnes, r.length).Masked().Addr().String()), nil
}
