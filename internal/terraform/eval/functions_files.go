package eval

// The functions that read files. They see those of the request, and open nothing.

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// Files are those of a request, as one root sees them. A relative name starts at the root's folder. An absolute one
// starts with Top if it lies in the root's repository.
type Files interface {
	// Has reports whether a file or a folder is listed, with its content or without.
	Has(name string) bool
	// Read returns a file's bytes, and reports whether they were sent.
	Read(name string) ([]byte, bool)
	// List returns the names, without the folder, of the files there that fit a pattern with stars.
	List(folder, pattern string) []string
	// Config returns a file of Terragrunt's; nil if it was not sent or can't be read.
	Config(name string) *syntax.Config
}

// Top stands for the absolute path of a repository's top, which differs from one machine to the next. It has several
// levels, so that a path can lead out of it and back.
const Top = "/" + unnamedFolders + unnamedFolders + unnamedFolder

const (
	unnamedFolder  = "…"
	unnamedFolders = unnamedFolder + "/" + unnamedFolder + "/" + unnamedFolder + "/" + unnamedFolder + "/"
)

// fileFunctions make their values of a file's content alone.
var fileFunctions = map[string]textFunction{
	"file":             asUTF8,
	"filebase64":       encoded(base64Text),
	"filebase64sha256": digest(sha256.New, base64Text),
	"filebase64sha512": digest(sha512.New, base64Text),
	"filemd5":          digest(md5.New, hex.EncodeToString),
	"filesha1":         digest(sha1.New, hex.EncodeToString),
	"filesha256":       digest(sha256.New, hex.EncodeToString),
	"filesha512":       digest(sha512.New, hex.EncodeToString),
}

// readsFile reports whether a function's first argument is the path of a file that it reads or looks for.
func readsFile(function string) bool {
	function = strings.TrimPrefix(function, "core::")
	return fileFunctions[function] != nil || function == "templatefile" || function == "fileexists"
}

// These causes name no path, since a path is a value.
var (
	fileNotSent = &Cause{Reason: "it depends on a file that is missing, lies outside the repository, or was not sent"}
	badTemplate = &Cause{Reason: "it depends on a template that is not valid HCL, or passes a limit on source"}
	nestedFile  = &Cause{Reason: "it depends on a template that renders another"}
)

// locate returns the name by which Files knows a path that the scope's source gives to a function.
func (s *Scope) locate(name string) string {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if s.config != nil {
		return within(path.Dir(s.config.name), name)
	}
	return name
}

// within returns the place of a path that starts at a folder, unless it is absolute.
func within(folder, name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(folder, name)
}

// readFile returns the bytes of the file at a path that the scope's source gives to a function, or else why they are
// not known.
func (s *Scope) readFile(name string) ([]byte, *Cause) {
	if s.root.Files == nil {
		return nil, fileNotSent
	}
	s.root.trace.add(s, name)
	data, isSent := s.root.Files.Read(s.locate(name))
	if !isSent {
		return nil, fileNotSent
	}
	return data, s.root.meter.spend(len(data) / bytesPerStep)
}

// textArgument returns the first argument, of which there must be between least and most. It is unknown or a string.
func textArgument(arguments []cty.Value, least, most int) (Value, error) {
	switch {
	case len(arguments) > 0 && !arguments[0].IsKnown():
		return Value{value: cty.DynamicVal}, nil
	case len(arguments) < least || len(arguments) > most:
		return Value{}, errArguments
	}
	text := Value{value: arguments[0]}.As(cty.String)
	if text.IsNull() || !text.value.IsKnown() {
		return Value{}, errArguments
	}
	return text, nil
}

func (run *evaluation) ofFile(arguments []cty.Value, ofContent textFunction) (cty.Value, error) {
	name, err := textArgument(arguments, 1, 1)
	if err != nil || !name.value.IsKnown() {
		return cty.DynamicVal, err
	}
	data, cause := run.frame.scope.readFile(name.Text())
	if cause != nil {
		return run.unknownFor(cause), nil
	}
	return ofContent(string(data))
}

// fileExists is never false, since a file that was not sent may exist.
func (run *evaluation) fileExists(arguments []cty.Value) (cty.Value, error) {
	return run.ofFile(arguments, func(string) (cty.Value, error) { return cty.True, nil })
}

func (run *evaluation) templateFile(arguments []cty.Value) (cty.Value, error) {
	name, err := textArgument(arguments, 2, 2)
	if err != nil || !name.value.IsKnown() {
		return cty.DynamicVal, err
	}
	if run.isInTemplate { // Terraform refuses it, and OpenTofu does not
		return run.unknownFor(nestedFile), nil
	}
	template, cause := run.frame.scope.template(name.Text())
	switch {
	case cause != nil:
		return run.unknownFor(cause), nil
	case !arguments[1].IsKnown():
		return cty.DynamicVal, nil
	case !Value{value: arguments[1]}.hasMembers():
		return cty.NilVal, errArguments
	}
	variables := arguments[1].AsValueMap()
	for _, reference := range template.Variables() { // a template sees nothing of the module
		if _, isGiven := variables[reference.RootName()]; !isGiven {
			return cty.NilVal, errArguments
		}
	}
	run.isInTemplate = true
	value, diagnostics := run.wrap(template).Value(&hcl.EvalContext{Functions: functions, Variables: variables})
	run.isInTemplate = false
	if diagnostics.HasErrors() {
		return cty.NilVal, errArguments
	}
	return value, nil
}

// template parses a file once in each environment.
func (s *Scope) template(name string) (hclsyntax.Expression, *Cause) {
	data, cause := s.readFile(name)
	if cause != nil {
		return nil, cause
	}
	name = s.locate(name)
	template, isParsed := s.root.templates[name]
	if !isParsed {
		if spent := s.root.meter.payToParse(string(data)); spent != nil {
			return nil, spent
		}
		if utf8.Valid(data) {
			template, _ = syntax.ParseTemplate(data)
		}
		s.root.templates[name] = template
	}
	if template == nil {
		return nil, badTemplate
	}
	return template, nil
}
