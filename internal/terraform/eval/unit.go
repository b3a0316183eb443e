package eval

// A Terragrunt unit as a root: what it says of its module, and how its inputs reach that.

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// Unit says that a root takes its inputs from a terragrunt.hcl.
type Unit struct {
	// Name is that file's absolute path among the Files.
	Name string
	// Call stands for a module block, if the root's module is a model. Only its place is read.
	Call *hclsyntax.Block
	// Lacks reports whether the release that the model stands for has no variable of a name.
	Lacks func(input string) bool
}

// attachUnit gives a root's scope its unit. A model takes its variables from a call, so it gets one with no address.
func (s *Scope) attachUnit() {
	r := s.root
	r.unit = r.configAt(r.Unit.Name)
	if !s.Module.IsModel {
		return
	}
	body := &Body{block: r.Unit.Call, frame: r.unit.frame, IsWritten: true}
	body.given = func(name string) (Value, bool) {
		if r.Unit.Lacks(name) {
			return Value{}, false
		}
		return r.unit.given(s.readVariable(name), r.Inputs[name])
	}
	s.Call = &Instance{Body: body}
	s.Address = s.Module.Within
}

// unitInput returns what the root's unit gives a variable, if there is a unit. Inputs reach Terraform as text, so a
// string is parsed if the variable takes a collection.
func (s *Scope) unitInput(v *variable) (Value, bool) {
	if s.root.unit == nil {
		return Value{}, false
	}
	value := *s.root.unit.input(v.name)
	takesCollection := v.constraint != cty.DynamicPseudoType && !v.constraint.IsPrimitiveType()
	if takesCollection && value.value.Type() == cty.String && value.Text() != "" {
		parsed, _ := s.given(v, Input{Text: new(value.Text())})
		value.value = parsed.value
		value.cause = parsed.cause
	}
	return value, !value.IsNull()
}

// Settings is a terragrunt.hcl with its includes, apart from any module. It is not safe for concurrent use.
type Settings struct{ scope *Scope }

// OpenSettings returns nil if the file can't be read.
func OpenSettings(name string, files Files, budget *Budget) *Settings {
	unit := Root{Module: &Module{}, Files: files, Unit: &Unit{Name: name}}.Open(budget).root.unit
	if unit == nil {
		return nil
	}
	return &Settings{unit}
}

// Fault returns nil if every include can be followed.
func (s *Settings) Fault() *Fault { return s.scope.config.fault }

// HasIncludes reports whether an include is written.
func (s *Settings) HasIncludes() bool { return len(s.scope.config.Includes) > 0 }

// Included returns the absolute paths of the files that it includes.
func (s *Settings) Included() []string {
	var names []string
	for _, included := range s.scope.config.includes {
		names = append(names, included.scope.config.name)
	}
	return names
}

// Source returns terraform.source, and where it is written. It is null if there is none.
func (s *Settings) Source() (Value, hcl.Range) {
	for _, scope := range slices.Backward(s.scope.merged()) {
		if source := scope.config.Source; source != nil {
			return scope.frame.originOf(source).evaluate().As(cty.String), source.NameRange
		}
	}
	return Value{value: null}, hcl.Range{}
}

// InputPlaces returns where each input that is known to be given is written.
func (s *Settings) InputPlaces() map[string]hcl.Range {
	places, _ := s.scope.inputPlaces()
	return places
}

// InputsText returns a text that differs if the known part of an input does. It may hold secrets.
func (s *Settings) InputsText() string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(s.InputPlaces())) {
		text.WriteString(name + "=" + s.scope.input(name).value.GoString() + "\n")
	}
	return text.String()
}

// Argument is a variable file or a variable that extra_arguments gives to Terraform.
type Argument struct {
	At hcl.Range
	// File is the absolute path of a variable file. If it is empty, Name and Text are those of a -var.
	File, Name, Text string
	// IsOptional is true of a file that Terragrunt passes over if it is missing.
	IsOptional bool
	// Unknown says why it is not known what is given.
	Unknown *Cause
}

// Arguments returns them in the order in which Terraform gets them, so a later one wins.
func (s *Settings) Arguments() []Argument {
	var arguments []Argument
	for _, body := range s.extraArguments() {
		arguments = append(arguments, s.flagsIn(body.Argument("arguments"))...)
		arguments = append(arguments, s.variableFilesIn(body.Argument("required_var_files"), false)...)
		arguments = append(arguments, s.variableFilesIn(body.Argument("optional_var_files"), true)...)
	}
	return arguments
}

// extraArguments returns the blocks that may hold for an apply. A later block takes the place of its namesake.
func (s *Settings) extraArguments() []*Body {
	var bodies []*Body
	for _, scope := range s.scope.merged() {
		for _, block := range scope.config.ExtraArguments {
			if scope.root.meter.spend(len(bodies)) != nil {
				break
			}
			body := &Body{block: block, frame: scope.frame}
			i := slices.IndexFunc(bodies, func(b *Body) bool { return syntax.LabelOf(b.block) == syntax.LabelOf(block) })
			if i < 0 {
				bodies = append(bodies, body)
			} else {
				bodies[i] = body
			}
		}
	}
	return slices.DeleteFunc(bodies, func(body *Body) bool {
		commands, isKnown := body.Argument("commands").Items()
		return isKnown && !slices.ContainsFunc(commands, func(command Value) bool {
			return slices.Contains([]string{"plan", "apply", ""}, command.Text())
		})
	})
}

func (s *Settings) variableFilesIn(list Value, isOptional bool) []Argument {
	items, isList := list.Items()
	if !isList && !list.IsNull() {
		items = []Value{list.Unknown(list.Cause().Or(wrongType))}
	}
	var arguments []Argument
	for _, item := range items {
		argument := Argument{At: item.keyPlace(), IsOptional: isOptional, Unknown: item.Cause()}
		if argument.Unknown == nil {
			argument.File = within(s.scope.unitFolder(), item.Text())
		}
		arguments = append(arguments, argument)
	}
	return arguments
}

// flagsIn reads -var and -var-file, each with its value after "=" or as the next word.
func (s *Settings) flagsIn(list Value) []Argument {
	words, _ := list.Items()
	var arguments []Argument
	for i, word := range words {
		flag, text, hasText := strings.Cut(word.Text(), "=")
		argument := Argument{At: word.keyPlace(), Unknown: word.Cause()}
		if argument.Unknown != nil {
			flag, _, _ = strings.Cut(word.literalStart(), "=")
		} else if !hasText && i+1 < len(words) {
			text = words[i+1].Text()
			argument.Unknown = words[i+1].Cause()
		}
		switch flag {
		case "-var-file", "--var-file":
			argument.File = within(s.scope.unitFolder(), text)
		case "-var", "--var":
			argument.Name, argument.Text, _ = strings.Cut(text, "=")
		default:
			continue
		}
		arguments = append(arguments, argument)
	}
	return arguments
}

// literalStart returns the text with which an unknown template begins.
func (v Value) literalStart() string {
	if template, isTemplate := v.follow().expr.(*hclsyntax.TemplateExpr); isTemplate && len(template.Parts) > 0 {
		return syntax.Text(template.Parts[0])
	}
	return ""
}
