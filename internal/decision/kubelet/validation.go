package kubelet

// What GKE refuses, whichever tool asks.

import (
	"cmp"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const refusedByGKE = "GKE will refuse this configuration: "

// checkDesired reports what GKE would refuse in the desired configuration.
func checkDesired(r *request, result values, found *report) {
	checkTypes(r, found)
	checkRanges(r, found)
	checkPlaces(r, found)
	if len(r.desired.badGroups) == 0 && r.desired.hasBlock && len(r.facts.Unknown) == 0 {
		checkConstraints(r, result, found)
	}
}

func checkTypes(r *request, found *report) {
	for _, s := range r.settings {
		w := r.desired.of(s)
		if w.malformed {
			found.refuse(invalidValue, w.path(),
				refusedByGKE+spelled(r, s)+" is "+r.mask(s, describe(w.raw))+", not "+formats[s.kind]+".",
				rule.Say("Write "+spelled(r, s)+" as "+formats[s.kind]+".").Sets(rule.AtFault, s.example()))
		}
	}
	for _, path := range r.desired.badGroups {
		found.refuse(invalidValue, path,
			refusedByGKE+path+" is a group of settings, but is not written as an object.",
			rule.Say("Write it as an object, or as one block.").Sets(path, map[string]any{}))
	}
}

// isNew reports whether a known setting is given a value that GKE does not hold. What GKE holds, it has accepted.
func (r *request) isNew(s *setting) bool {
	w := r.desired.of(s)
	held := r.current.of(s)
	isHeld := held.stated && w.equal(&held.value)
	return s.kind != opaque && w.stated && !isHeld
}

// isMisplaced reports whether a setting cannot be made in the request's scope at all.
func (r *request) isMisplaced(s *setting) bool {
	return r.isManagedByAutopilot() || !r.inPool() && s != port
}

func (r *request) isManagedByAutopilot() bool { return r.autopilot && r.scope != autoConfig }

func (r *request) isOutOfRange(s *setting) bool {
	return r.isNew(s) && !r.isMisplaced(s) && s.allowed.accepts != nil && !s.allowed.accepts(&r.desired.of(s).value)
}

// isFaulty reports whether GKE would refuse a setting by itself.
func (r *request) isFaulty(s *setting) bool {
	return r.desired.of(s).malformed || r.isOutOfRange(s) || r.isNew(s) && r.isMisplaced(s)
}

func checkRanges(r *request, found *report) {
	for _, s := range r.settings {
		if r.isOutOfRange(s) {
			w := r.desired.of(s)
			found.refuse(outOfRange, w.path(),
				"GKE will refuse "+spelled(r, s)+" "+r.mask(s, quote.Value(w.written))+
					": it takes values "+s.allowed.description+".",
				rule.Say("Use a value "+s.allowed.description+".").Sets(rule.AtFault, s.example()))
		}
	}
}

func checkPlaces(r *request, found *report) {
	where := "for a whole cluster"
	if r.isManagedByAutopilot() {
		where = "here on an Autopilot cluster"
	}
	for _, s := range r.settings {
		if !r.isNew(s) || !r.isMisplaced(s) {
			continue
		}
		remedy := rule.Say("Set it on a node pool of a Standard cluster, or in a ComputeClass.").
			Sets("scope", nodePool.String()).Deletes("autopilot")
		if s == port {
			remedy = rule.Say("Set it in node_pool_auto_config.node_kubelet_config.").Sets("scope", autoConfig.String())
		}
		found.refuse(notAllowed, r.desired.of(s).path(), refusedByGKE+spelled(r, s)+" cannot be set "+where+".", remedy)
	}
}

// spelled is the setting's name in the spelling of the document that states it.
func spelled(r *request, s *setting) string {
	return s.nameFor(cmp.Or(r.desired.values[s], r.current.of(s)))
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

// relation is how one setting must stand to another, in the words of a message.
type relation string

const (
	isBelow       relation = "must be below"
	isZeroOrAbove relation = "must be 0s or above"
	isAtMost      relation = "must not be above"
	needs         relation = "needs"
)

// checkConstraints reports the settings that do not go together, with their defaults filled in.
func checkConstraints(r *request, result values, found *report) {
	number := func(s *setting) float64 { return result.inForce(s).number }
	if number(gcLow) >= number(gcHigh) {
		reportConflict(r, result, found, gcLow, isBelow, gcHigh)
	}
	if number(gcMaximumAge) != 0 && number(gcMaximumAge) <= number(gcMinimumAge) {
		reportConflict(r, result, found, gcMaximumAge, isZeroOrAbove, gcMinimumAge)
	}
	for _, signal := range evictionSignals {
		if result[signal.threshold] != nil && result[signal.gracePeriod] == nil {
			reportConflict(r, result, found, signal.threshold, needs, signal.gracePeriod)
		}
	}
	switch {
	case result[criticalShutdown] == nil:
	case result[shutdown] == nil:
		reportConflict(r, result, found, criticalShutdown, needs, shutdown)
	case number(criticalShutdown) > number(shutdown):
		reportConflict(r, result, found, criticalShutdown, isAtMost, shutdown)
	}
}

func reportConflict(r *request, result values, found *report, subject *setting, must relation, other *setting) {
	if r.isFaulty(subject) || r.isFaulty(other) {
		return // that fault has its own finding, and mending it may end the conflict
	}
	blamed := cmp.Or(result[subject], result[other])
	if r.desired.of(other).stated && !r.desired.of(subject).stated {
		blamed = result[other]
	}
	name := subject.nameFor(blamed)
	otherName := other.nameFor(blamed)
	withValue := func(s *setting) string {
		if result[s] == nil {
			return s.nameFor(blamed) + " (" + s.byDefault.text + " by default)"
		}
		return s.nameFor(blamed) + " (" + r.mask(s, quote.Cut(result[s].text)) + ")"
	}
	if must == needs {
		found.refuse(conflict, blamed.path(), refusedByGKE+withValue(subject)+" needs "+otherName+", which is not set.",
			rule.Say("Set "+otherName+" too."), rule.Or(rule.Say("Remove "+name+".").Deletes(rule.AtFault)))
		return
	}
	found.refuse(conflict, blamed.path(), refusedByGKE+withValue(subject)+" "+string(must)+" "+withValue(other)+".",
		rule.Say("Change "+name+" or "+otherName+"."))
}
