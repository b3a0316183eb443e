package source

// State, as Terraform stores it and as `terraform show -json` prints it.

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

const stateKind input.Kind = "Terraform state"

func recogniseState(o *input.Object) (input.Kind, string) {
	isEncrypted := o.Has("encrypted_data") && o.Has("encryption_version")
	// This is all that `terraform show -json` prints of empty state, but also what a failed plan leaves.
	isEmpty := o.Len() == 1 && o.Has("format_version") && !o.File.Discovered && !diagnose.IsNamedLikePlan(o.File.Name)
	if o.Has("terraform_version") && (o.Has("lineage") || o.Has("values") || o.Has("resources")) || isEncrypted || isEmpty {
		return stateKind, "state"
	}
	return "", ""
}

// Stored is an instance in state. Its subject is its address.
type Stored struct {
	*input.Object
	// Values are its attributes.
	Values *document.Value
	// Sensitive holds the texts that state marks so.
	Sensitive map[string]bool

	address   syntax.Address
	isTainted bool
	wasMoved  bool
}

// Address is where the instance is, after any moves.
func (s *Stored) Address() syntax.Address { return s.address }

// state is one file's instances of the types that are read. It has none if its file has a fault.
type state struct {
	file      *input.File
	instances []*Stored
	// addresses holds the declarations of all its resources, by which it can be told whose it is.
	addresses []syntax.Address
}

const pullState = "Write it again: `terraform state pull > state.json`."

// readStates also returns the files that are named as state is, and hold none.
func (r *Repository) readStates(in *reader.Inputs, out *reader.Results) []*state {
	var states []*state
	isRead := map[*input.File]bool{}
	for o := range reader.Each(out, in.ByKind[stateKind]) {
		s := &state{file: o.File}
		if fault := r.readState(s, o, out); fault != nil {
			s.instances = nil
			o.File.MarkUnreadable(fault)
		}
		states, isRead[o.File] = append(states, s), true
	}
	for _, f := range in.Files {
		if tfname.IsState(f.Path()) && !isRead[f] && f.Fault != nil {
			states = append(states, &state{file: f})
		}
	}
	return states
}

func (r *Repository) readState(s *state, o *input.Object, out *reader.Results) *diagnose.Diagnosis {
	read := o.Fields()
	switch {
	case isOff(o.File):
		return turnedOff
	case o.Has("encrypted_data"):
		return &diagnose.Diagnosis{Problem: "it is encrypted state", Remedy: "Give the output of `tofu show -json` in its place."}
	case o.Has("format_version"):
		r.readShown(s, o, o.Get("values", "root_module"), read, out)
	case o.Get("version").Text() != "4":
		return &diagnose.Diagnosis{
			At: o.Get("version").Position(), Problem: "it is state of a format other than 4",
			Remedy: "Give the output of `terraform show -json` in its place.",
		}
	default:
		r.readFormat4(s, o, read, out)
	}
	if read.Err != nil {
		return &diagnose.Diagnosis{
			At: read.Err.At.Position(), Problem: "it is state in which " + read.Err.At.Path() + " " + read.Err.Reason, Remedy: pullState,
		}
	}
	return nil
}

func (r *Repository) readFormat4(s *state, o *input.Object, read *input.Fields, out *reader.Results) {
	if !o.Has("resources") {
		read.Fail(o.Get("resources"), "is required")
	}
	for resource := range read.Items(o.Get("resources")) {
		if resource.Get("mode").Text() == "data" {
			continue
		}
		step := syntax.Step{Type: read.Text(resource.Get("type")), Name: read.Text(resource.Get("name"))}
		var module syntax.Address
		if text := resource.Get("module").Text(); text != "" {
			module = parseAddress(resource.Get("module"), read)
		}
		s.addresses = append(s.addresses, module.With(step).Declaration())
		if step.Type == "" || step.Name == "" {
			read.Fail(resource, "lacks its type or name")
		}
		if !slices.Contains(r.storedTypes, step.Type) {
			continue
		}
		if !resource.Has("instances") {
			read.Fail(resource.Get("instances"), "is required")
		}
		for instance := range read.Items(resource.Get("instances")) {
			if instance.Get("deposed").Text() != "" {
				continue
			}
			step.Key = instanceKey(instance.Get("index_key"))
			stored := s.add(o, module.With(step), instance.Get("attributes"), read, out)
			stored.isTainted = instance.Get("status").Text() == "tainted"
			for path := range instance.Get("sensitive_attributes").Items() {
				terraform.CollectAll(stored.Sensitive, followPath(stored.Values, path))
			}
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

// followPath takes a path as format 4 writes one. Where it cannot go on, it returns the whole of what it has reached.
func followPath(v, path *document.Value) *document.Value {
	for step := range path.Items() {
		next := v.Get(step.Get("value").Text())
		if index, isNumber := input.AsInt32(step.Get("value", "value")); isNumber && index >= 0 {
			next = v.Index(int(index))
		} else if step.Get("type").Text() == "index" {
			next = v.Get(step.Get("value", "value").Text())
		}
		if !next.Exists() && step.Get("type").Text() == "index" {
			break
		}
		v = next
	}
	return v
}

func (r *Repository) readShown(s *state, o *input.Object, module *document.Value, read *input.Fields, out *reader.Results) {
	for resource := range read.Items(module.Get("resources")) {
		if resource.Get("mode").Text() == "data" || resource.Get("deposed_key").Text() != "" {
			continue
		}
		address := parseAddress(resource.Get("address"), read)
		if address == nil {
			return
		}
		s.addresses = append(s.addresses, address.Declaration())
		if slices.Contains(r.storedTypes, address.Last().Type) {
			stored := s.add(o, address, resource.Get("values"), read, out)
			stored.isTainted = resource.Get("tainted").IsTrue()
			terraform.CollectMarked(stored.Sensitive, stored.Values, resource.Get("sensitive_values"))
		}
	}
	for child := range read.Items(module.Get("child_modules")) {
		r.readShown(s, o, child, read, out)
	}
}

func parseAddress(v *document.Value, read *input.Fields) syntax.Address {
	const longest = 4096
	address := syntax.ParseAddress(v.Text()[:min(len(v.Text()), longest)])
	if address == nil {
		read.Fail(v, "is no address")
	}
	return address
}

func (s *state) add(o *input.Object, address syntax.Address, values *document.Value, read *input.Fields, out *reader.Results) *Stored {
	const valuesPerInstance = 16
	out.Take(valuesPerInstance)
	if !read.Holds(values, document.Mapping) {
		read.Fail(values, "is required")
	}
	stored := &Stored{Object: o.As(address.String()), Values: values, Sensitive: map[string]bool{}, address: address}
	s.instances = append(s.instances, stored)
	return stored
}
