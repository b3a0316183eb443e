package eval

// Terraform's functions of text, where go-cty has none or another.

import (
	"encoding/base64"
	"hash"
	"net/url"
	"strings"
	"unicode/utf8"

	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// textFunction makes a value of one text, which is a string or the bytes of a file.
type textFunction func(text string) (cty.Value, error)

func ofText(implementation textFunction) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{{Type: cty.String}},
		Type:   function.StaticReturnType(cty.String),
		Impl: func(arguments []cty.Value, _ cty.Type) (cty.Value, error) {
			return implementation(arguments[0].AsString())
		},
	})
}

func textTest(holds func(text, part string) bool) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{{Type: cty.String}, {Type: cty.String}},
		Type:   function.StaticReturnType(cty.Bool),
		Impl: func(arguments []cty.Value, _ cty.Type) (cty.Value, error) {
			return cty.BoolVal(holds(arguments[0].AsString(), arguments[1].AsString())), nil
		},
	})
}

var base64Text = base64.StdEncoding.EncodeToString

func encoded(encode func([]byte) string) textFunction {
	return func(text string) (cty.Value, error) { return cty.StringVal(encode([]byte(text))), nil }
}

func digest(newHash func() hash.Hash, encode func([]byte) string) textFunction {
	return func(text string) (cty.Value, error) {
		h := newHash()
		h.Write([]byte(text))
		return cty.StringVal(encode(h.Sum(nil))), nil
	}
}

// pathPart is unknown where it would name a folder above the repository's top, or the top itself.
func pathPart(part func(string) string) textFunction {
	return func(name string) (cty.Value, error) {
		if part(name) == unnamedFolder {
			return cty.UnknownVal(cty.String), nil
		}
		return cty.StringVal(part(name)), nil
	}
}

// asUTF8 fails for other bytes, which no string of Terraform's holds.
func asUTF8(text string) (cty.Value, error) {
	if !utf8.ValidString(text) {
		return cty.NilVal, errArguments
	}
	return cty.StringVal(text), nil
}

func base64Decode(text string) (cty.Value, error) {
	decoded, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return cty.NilVal, err
	}
	return asUTF8(string(decoded))
}

func urlEncode(text string) (cty.Value, error) { return cty.StringVal(url.QueryEscape(text)), nil }

// replace takes a part between slashes for a regular expression.
var replace = function.New(&function.Spec{
	Params: []function.Parameter{{Type: cty.String}, {Type: cty.String}, {Type: cty.String}},
	Type:   function.StaticReturnType(cty.String),
	Impl: func(arguments []cty.Value, _ cty.Type) (cty.Value, error) {
		if pattern, isPattern := betweenSlashes(arguments[1].AsString()); isPattern {
			return stdlib.RegexReplace(arguments[0], cty.StringVal(pattern), arguments[2])
		}
		return stdlib.Replace(arguments[0], arguments[1], arguments[2])
	},
})

func betweenSlashes(text string) (string, bool) {
	text, starts := strings.CutPrefix(text, "/")
	text, ends := strings.CutSuffix(text, "/")
	return text, starts && ends
}

// yamlDecode parses once, where the library's own function parses again for the type.
var yamlDecode = function.New(&function.Spec{
	Params: []function.Parameter{{Type: cty.String}},
	Type:   function.StaticReturnType(cty.DynamicPseudoType),
	Impl: func(arguments []cty.Value, _ cty.Type) (cty.Value, error) {
		return ctyyaml.Standard.Unmarshal([]byte(arguments[0].AsString()), cty.DynamicPseudoType)
	},
})
