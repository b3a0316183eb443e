package terraform

// State, as Terraform stores it, as `terraform show -json` prints it, and as a plan holds it.

import (
	"regexp"

	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// StateKind is that of state, in any of its forms.
const StateKind input.Kind = "Terraform state"

const pullState = "Write it again: `terraform state pull > state.json`."

var stateName = regexp.MustCompile(`(?i)(^|[/._-])(tf)?state([._-][^/]*)?\.json$`)

// isMarkedAsState reports whether a file that could not be read was probably meant to be state.
// A failed `terraform state pull` leaves one with no other mark than its name.
func isMarkedAsState(f *input.File, text []byte) bool {
	start := text[:min(len(text), 1<<10)]
	return tfname.IsState(f.Path()) || stateName.MatchString(f.Path()) ||
		diagnose.Mentions(start, `"terraform_version"`) && diagnose.Mentions(start, `"serial"`, `"lineage"`)
}

func isState(o *input.Object) bool {
	isEncrypted := o.Has("encrypted_data") && o.Has("encryption_version")
	// This is all that `terraform show -json` prints of empty state, but it is also what a failed plan leaves.
	isMeant := isNamed(o.File) && !diagnose.IsNamedLikePlan(o.File.Name) || stateName.MatchString(o.File.Path())
	isEmpty := isMeant && o.Len() == 1 && o.Has("format_version")
	isBlank := o.Len() == 0 && stateName.MatchString(o.File.Path())
	return isEncrypted || isEmpty || isBlank ||
		o.Has("terraform_version") && (o.Has("lineage") || o.Has("values") || o.Has("resources"))
}

// state is one file's instances of the types that are read. It has none if its file has a fault.
type state struct {
	file      *input.File
	instances []*stored
	// declarations holds the addresses of all its resources, without keys. They show whose state it is.
	declarations []syntax.Address
	// isPartial is true if it has only what a plan changes.
	isPartial bool
}

// stored is an instance in state, or one that the base's source makes.
type stored struct {
	address syntax.Address
	values  Value
	secrets map[string]bool
	// written is the base's own change; nil for an instance in state.
	written   *Change
	isTainted bool
	wasMoved  bool
	// isPaired is true once an instance in source is found to succeed one of the base's.
	isPaired bool
}

// readState marks the file as unreadable if it is malformed.
func readState(o *input.Object) *state {
	s := &state{file: o.File}
	read := o.Fields()
	var fault *diagnose.Diagnosis
	switch {
	case isOff(o.File):
		fault = turnedOff
	case o.Has("encrypted_data"):
		const remedy = "Give the output of `tofu show -json` in its place."
		fault = &diagnose.Diagnosis{Problem: "it is encrypted state", Remedy: remedy}
	case o.Has("format_version"):
		s.readShown(o, o.Get("values", "root_module"), read)
	case o.Get("version").Text() != "4":
		fault = &diagnose.Diagnosis{
			At:      o.Get("version").Position(),
			Problem: "it is state of a format other than 4",
			Remedy:  "Give the output of `terraform show -json` in its place.",
		}
	default:
		for _, resource := range requiredItems(o.Get("resources"), read) {
			s.readFormat4(o, resource, read)
		}
	}
	if read.Err != nil {
		problem := "it is state in which " + read.Err.At.Path() + " " + read.Err.Reason
		fault = &diagnose.Diagnosis{At: read.Err.At.Position(), Problem: problem, Remedy: pullState}
	}
	if fault != nil {
		s.instances = nil
		o.File.MarkUnreadable(fault)
	}
	return s
}

func requiredItems(list *document.Value, read *input.Fields) []*document.Value {
	if !list.Exists() {
		read.Fail(list, "is required")
	}
	if !read.Holds(list, document.List) {
		return nil
	}
	return childrenOf(list)
}

func (s *state) readFormat4(o *input.Object, resource *document.Value, read *input.Fields) {
	if resource.Get("mode").Text() == "data" {
		return
	}
	step := syntax.Step{Type: read.Text(resource.Get("type")), Name: read.Text(resource.Get("name"))}
	var module syntax.Address
	if resource.Get("module").Text() != "" {
		module = parseAddress(resource.Get("module"), read)
	}
	s.declarations = append(s.declarations, module.With(step).Declaration())
	if step.Type == "" || step.Name == "" {
		read.Fail(resource, "lacks its type or name")
	}
	if !isStored(step.Type) {
		return
	}
	for _, entry := range requiredItems(resource.Get("instances"), read) {
		if entry.Get("deposed").Text() != "" {
			continue
		}
		step.Key = instanceKey(entry.Get("index_key"))
		instance := s.add(o, module.With(step), entry.Get("attributes"), read)
		instance.isTainted = entry.Get("status").Text() == "tainted"
		for path := range entry.Get("sensitive_attributes").Items() {
			addAll(instance.secrets, followPath(entry.Get("attributes"), path))
		}
	}
}

func instanceKey(key *document.Value) string {
	if index, isNumber := input.AsInt32(key); isNumber {
		return syntax.KeyOf(cty.NumberIntVal(int64(index)))
	}
	if key.Kind() == document.String {
		return syntax.KeyOf(cty.StringVal(key.Text()))
	}
	return ""
}

// followPath takes a path as format 4 writes one. At an index that is not there, it returns all that it has reached.
func followPath(v, path *document.Value) *document.Value {
	for step := range path.Items() {
		if step.Get("type").Text() != "index" {
			v = v.Get(step.Get("value").Text())
			continue
		}
		key := step.Get("value", "value")
		next := v.Get(key.Text())
		if index, isNumber := input.AsInt32(key); isNumber && index >= 0 {
			next = v.Index(int(index))
		}
		if !next.Exists() {
			break
		}
		v = next
	}
	return v
}

// shownResources returns the managed resources of a module and those below it, as `terraform show -json` has them.
func shownResources(module *document.Value, read *input.Fields) []*document.Value {
	var resources []*document.Value
	for resource := range read.Items(module.Get("resources")) {
		if resource.Get("mode").Text() != "data" && resource.Get("deposed_key").Text() == "" {
			resources = append(resources, resource)
		}
	}
	for child := range read.Items(module.Get("child_modules")) {
		resources = append(resources, shownResources(child, read)...)
	}
	return resources
}

func (s *state) readShown(o *input.Object, module *document.Value, read *input.Fields) {
	for _, resource := range shownResources(module, read) {
		address := parseAddress(resource.Get("address"), read)
		if address == nil {
			continue
		}
		s.declarations = append(s.declarations, address.Declaration())
		if isStored(address.Last().Type) {
			instance := s.add(o, address, resource.Get("values"), read)
			instance.isTainted = resource.Get("tainted").IsTrue()
			addMarked(instance.secrets, resource.Get("values"), resource.Get("sensitive_values"))
		}
	}
}

// priorState returns what existed when the plan was made. If the plan lacks its prior state, its entries show that.
// What is malformed is passed over, since the plan's own Faults report it.
func (p *Plan) priorState() *state {
	s := &state{file: p.File}
	read := p.Fields()
	s.readShown(p.Object, p.Get("prior_state", "values", "root_module"), read)
	s.isPartial = len(s.declarations) == 0
	for _, entries := range p.entries {
		for _, entry := range entries {
			address := parseAddress(entry.Get("address"), read)
			before := entry.Get("change", "before")
			s.declarations = append(s.declarations, address.Declaration())
			if address != nil && s.isPartial && before.IsSet() {
				instance := s.add(p.Object, address, before, read)
				addMarked(instance.secrets, before, entry.Get("change", "before_sensitive"))
			}
		}
	}
	return s
}

func parseAddress(v *document.Value, read *input.Fields) syntax.Address {
	const longest = 4096
	address := syntax.ParseAddress(v.Text()[:min(len(v.Text()), longest)])
	if address == nil {
		read.Fail(v, "is no address")
	}
	return address
}

func (s *state) add(o *input.Object, address syntax.Address, values *document.Value, read *input.Fields) *stored {
	if !read.Holds(values, document.Mapping) {
		read.Fail(values, "is required")
	}
	held := newJSONValue(o.As(address.String()), values)
	held.secrets = map[string]bool{}
	instance := &stored{address: address, values: held, secrets: held.secrets}
	s.instances = append(s.instances, instance)
	return instance
}

// unchanged returns the change of an instance in state that has no source.
func (instance *stored) unchanged(environment *Environment) *Change {
	resource := &Resource{
		Type:        instance.address.Last().Type,
		Subject:     instance.values.Place(""),
		Basis:       FromState,
		Environment: environment,
		Secrets:     instance.secrets,
		address:     instance.address,
	}
	return &Change{Resource: resource, Before: instance.values, After: instance.values, Existence: Existing}
}
