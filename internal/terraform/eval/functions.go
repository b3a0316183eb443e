package eval

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// functions are those that are evaluated from their arguments alone; Scope.function has the rest. Any other gives an
// unknown value, and not an error, which try would hide.
var functions = map[string]function.Function{
	"try": tryfunc.TryFunc,
	"can": tryfunc.CanFunc,

	// go-cty lacks these, or its own differ from Terraform's.
	"alltrue":      allOrAny(false),
	"anytrue":      allOrAny(true),
	"base64decode": ofText(base64Decode),
	"base64encode": ofText(encoded(base64Text)),
	"base64sha256": ofText(digest(sha256.New, base64Text)),
	"base64sha512": ofText(digest(sha512.New, base64Text)),
	"basename":     ofText(pathPart(path.Base)),
	"cidrhost":     cidrHost,
	"cidrnetmask":  ofText(cidrNetmask),
	"cidrsubnet":   cidrSubnet,
	"cidrsubnets":  cidrSubnets,
	"coalesce":     ofAnyValues(coalesce),
	"contains":     ofAnyValues(contains),
	"dirname":      ofText(pathPart(path.Dir)),
	"endswith":     textTest(strings.HasSuffix),
	"index":        ofAnyValues(indexOf),
	"length":       ofAnyValues(length),
	"lookup":       ofAnyValues(lookup),
	"matchkeys":    matchKeys,
	"md5":          ofText(digest(md5.New, hex.EncodeToString)),
	"merge":        ofAnyValues(merge),
	"nonsensitive": ofAnyValues(identity),
	"one":          ofAnyValues(one),
	"replace":      replace,
	"sha1":         ofText(digest(sha1.New, hex.EncodeToString)),
	"sha256":       ofText(digest(sha256.New, hex.EncodeToString)),
	"sha512":       ofText(digest(sha512.New, hex.EncodeToString)),
	"startswith":   textTest(strings.HasPrefix),
	"strcontains":  textTest(strings.Contains),
	"sum":          ofAnyValues(sum),
	"transpose":    transpose,
	"urlencode":    ofText(urlEncode),
	"yamldecode":   yamlDecode,

	"abs":             stdlib.AbsoluteFunc,
	"ceil":            stdlib.CeilFunc,
	"chomp":           stdlib.ChompFunc,
	"chunklist":       stdlib.ChunklistFunc,
	"coalescelist":    stdlib.CoalesceListFunc,
	"compact":         stdlib.CompactFunc,
	"concat":          stdlib.ConcatFunc,
	"csvdecode":       stdlib.CSVDecodeFunc,
	"distinct":        stdlib.DistinctFunc,
	"element":         stdlib.ElementFunc,
	"flatten":         stdlib.FlattenFunc,
	"floor":           stdlib.FloorFunc,
	"format":          stdlib.FormatFunc,
	"formatdate":      stdlib.FormatDateFunc,
	"formatlist":      stdlib.FormatListFunc,
	"indent":          stdlib.IndentFunc,
	"join":            stdlib.JoinFunc,
	"jsondecode":      stdlib.JSONDecodeFunc,
	"jsonencode":      stdlib.JSONEncodeFunc,
	"keys":            stdlib.KeysFunc,
	"log":             stdlib.LogFunc,
	"lower":           stdlib.LowerFunc,
	"max":             stdlib.MaxFunc,
	"min":             stdlib.MinFunc,
	"parseint":        stdlib.ParseIntFunc,
	"pow":             stdlib.PowFunc,
	"range":           stdlib.RangeFunc,
	"regex":           stdlib.RegexFunc,
	"regexall":        stdlib.RegexAllFunc,
	"reverse":         stdlib.ReverseListFunc,
	"setintersection": stdlib.SetIntersectionFunc,
	"setproduct":      stdlib.SetProductFunc,
	"setsubtract":     stdlib.SetSubtractFunc,
	"setunion":        stdlib.SetUnionFunc,
	"signum":          stdlib.SignumFunc,
	"slice":           stdlib.SliceFunc,
	"sort":            stdlib.SortFunc,
	"split":           stdlib.SplitFunc,
	"strrev":          stdlib.ReverseFunc,
	"substr":          stdlib.SubstrFunc,
	"timeadd":         stdlib.TimeAddFunc,
	"title":           stdlib.TitleFunc,
	"trim":            stdlib.TrimFunc,
	"trimprefix":      stdlib.TrimPrefixFunc,
	"trimspace":       stdlib.TrimSpaceFunc,
	"trimsuffix":      stdlib.TrimSuffixFunc,
	"upper":           stdlib.UpperFunc,
	"values":          stdlib.ValuesFunc,
	"zipmap":          stdlib.ZipmapFunc,

	"yamlencode": ctyyaml.YAMLEncodeFunc,

	"tobool":   stdlib.MakeToFunc(cty.Bool),
	"tonumber": stdlib.MakeToFunc(cty.Number),
	"tostring": stdlib.MakeToFunc(cty.String),
	"tolist":   stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)),
	"tomap":    stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
	"toset":    stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
}

var errArguments = errors.New("wrong arguments")

func ofAnyValues(implementation func(arguments []cty.Value) (cty.Value, error)) function.Function {
	return function.New(&function.Spec{
		VarParam: &function.Parameter{
			Type: cty.DynamicPseudoType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true,
		},
		Type: function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(arguments []cty.Value, _ cty.Type) (cty.Value, error) { return implementation(arguments) },
	})
}

func identity(arguments []cty.Value) (cty.Value, error) {
	if len(arguments) != 1 {
		return cty.NilVal, errArguments
	}
	return arguments[0], nil
}

// scopedFunction is a function that needs more than its arguments: the files, or the place of the call.
type scopedFunction func(run *evaluation, arguments []cty.Value) (cty.Value, error)

// function returns the scope's own function of a name; nil if it has none.
func (s *Scope) function(name string) scopedFunction {
	switch name {
	case "sensitive":
		return (*evaluation).sensitive
	case "fileexists":
		return (*evaluation).fileExists
	case "fileset":
		return (*evaluation).fileSet
	case "templatefile":
		return (*evaluation).templateFile
	}
	if ofContent := fileFunctions[name]; ofContent != nil {
		return func(run *evaluation, arguments []cty.Value) (cty.Value, error) {
			return run.ofFile(arguments, ofContent)
		}
	}
	return s.terragruntFunction(name)
}

// evaluates reports whether a function can give a known value in the scope.
func (s *Scope) evaluates(name string) bool {
	_, isPure := functions[name]
	return isPure || s.function(name) != nil
}

// callScoped calls a scoped function, which pays for its own work.
func (run *evaluation) callScoped(f scopedFunction, arguments []cty.Value) (cty.Value, hcl.Diagnostics) {
	value, err := f(run, arguments)
	if err != nil {
		return cty.DynamicVal, hcl.Diagnostics{failure}
	}
	return value, nil
}

var markedSensitive = &Cause{Reason: "it depends on a value that is marked sensitive"}

// sensitive gives an unknown value, as a sensitive variable has, so that it is never printed.
func (run *evaluation) sensitive(arguments []cty.Value) (cty.Value, error) {
	if len(arguments) != 1 {
		return cty.NilVal, errArguments
	}
	return run.unknownFor(markedSensitive), nil
}
