package kubelet

// What GKE refuses, whichever tool asks.

import (
	"cmp"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// checkDesired reports whether GKE would accept the desired configuration.
func (c *comparison) checkDesired() bool {
	for _, f := range c.fields {
		if f.desired.malformed {
			c.findings.Add(invalidValue, f.desired.path(),
				"GKE will refuse this configuration: "+f.spelled()+" is "+describe(f.desired.raw)+", not "+formats[f.kind]+".",
				"Write "+f.spelled()+" as "+formats[f.kind]+".")
		}
	}
	for _, path := range c.desired.badGroups {
		c.findings.Add(invalidValue, path, "GKE will refuse this configuration: "+path+" is a group of settings, but is not written as an object.", "Write it as an object, or as one block.")
	}
	for _, f := range c.fields {
		if f.isNewValue() && c.allowedHere(f.setting) && f.allowed.accepts != nil && !f.allowed.accepts(&f.desired.value) {
			c.findings.Add(outOfRange, f.desired.path(),
				"GKE will refuse "+f.spelled()+" "+quote.Value(f.desired.written)+": it takes values "+f.allowed.description+".",
				"Use a value "+f.allowed.description+".")
		}
	}
	for _, f := range c.fields {
		if f.isNewValue() && !c.allowedHere(f.setting) {
			c.reportNotAllowed(f)
		}
	}
	if len(c.findings) == 0 && c.desired.hasBlock && len(c.origin.Unknown) == 0 {
		c.checkConstraints()
	}
	return len(c.findings) == 0
}

// isNewValue is false for a value that GKE already holds, and so has accepted.
func (f *field) isNewValue() bool {
	return f.kind != opaque && f.desired.stated && (!f.current.stated || !f.desired.equal(&f.current.value))
}

// spelled is the setting's name in the spelling of the document that states it.
func (f *field) spelled() string {
	if f.desired.terraform || f.desired.raw == nil && f.current.terraform {
		return f.nameInHCL()
	}
	return f.name
}

// describe repeats a scalar, which is the value being judged, and only names anything larger.
func describe(raw *structpb.Value) string {
	switch given := raw.GetKind().(type) {
	case *structpb.Value_StringValue:
		return quote.Value(given.StringValue)
	case *structpb.Value_NumberValue:
		return "the number " + strconv.FormatFloat(given.NumberValue, 'g', -1, 64)
	case *structpb.Value_BoolValue:
		return strconv.FormatBool(given.BoolValue)
	case *structpb.Value_ListValue:
		return "a list of other things"
	default:
		return "an object"
	}
}

func (c *comparison) allowedHere(s *setting) bool {
	if c.autopilot && c.scope != autoConfig {
		return false
	}
	return c.inPool() || s == port
}

func (c *comparison) reportNotAllowed(f *field) {
	where, remedy := "for a whole cluster", "Set it on a node pool of a Standard cluster, or in a ComputeClass."
	if c.autopilot && c.scope != autoConfig {
		where = "here on an Autopilot cluster"
	}
	if f.setting == port {
		remedy = "Set it in node_pool_auto_config.node_kubelet_config."
	}
	c.findings.Add(notAllowed, f.desired.path(), "GKE will refuse this configuration: "+f.spelled()+" cannot be set "+where+".", remedy)
}

func (c *comparison) checkConstraints() {
	if low, high := c.lookUp(gcLow), c.lookUp(gcHigh); low.after().number >= high.after().number {
		c.reportConflict(low, high, "must be below")
	}
	if least, most := c.lookUp(gcMinimumAge), c.lookUp(gcMaximumAge); most.after().number != 0 && most.after().number <= least.after().number {
		c.reportConflict(most, least, "must be 0s or above")
	}
	for _, s := range evictionSignals {
		if threshold, grace := c.lookUp(s.threshold), c.lookUp(s.gracePeriod); threshold.result != nil && grace.result == nil {
			c.reportConflict(threshold, grace, "needs")
		}
	}
	switch critical, total := c.lookUp(criticalShutdown), c.lookUp(shutdown); {
	case critical.result == nil:
	case total.result == nil:
		c.reportConflict(critical, total, "needs")
	case total.result.number < critical.result.number:
		c.reportConflict(critical, total, "must not be above")
	}
}

func (c *comparison) reportConflict(subject, other *field, relation string) {
	blamed := cmp.Or(subject.result, other.result)
	if other.desired.stated && !subject.desired.stated {
		blamed = other.result
	}
	name := func(f *field) string {
		if blamed.terraform {
			return f.nameInHCL()
		}
		return f.name
	}
	withValue := func(f *field) string {
		if f.result == nil {
			return name(f) + " (" + f.byDefault.text + " by default)"
		}
		return name(f) + " (" + quote.Cut(f.result.text) + ")"
	}
	if relation == "needs" {
		c.findings.Add(conflict, blamed.path(),
			"GKE will refuse this configuration: "+withValue(subject)+" needs "+name(other)+", which is not set.",
			"Set "+name(other)+" too, or remove "+name(subject)+".")
		return
	}
	c.findings.Add(conflict, blamed.path(),
		"GKE will refuse this configuration: "+withValue(subject)+" "+relation+" "+withValue(other)+".",
		"Change "+name(subject)+" or "+name(other)+".")
}
