package kubelet

// What GKE refuses, whichever tool asks.

import (
	"cmp"
	"slices"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const refusedByGKE = "GKE will refuse this configuration: "

// checkDesired returns what GKE would refuse in the desired configuration.
func checkDesired(r *request, result values) rule.Findings {
	var malformed, outside, misplaced rule.Findings
	for _, s := range r.settings {
		w, held := r.desired.of(s), r.current.of(s)
		switch {
		case w.malformed:
			malformed.Add(invalidValue, w.path(), refusedByGKE+spelled(r, s)+" is "+r.mask(s, describe(w.raw))+", not "+formats[s.kind]+".",
				rule.Say("Write "+spelled(r, s)+" as "+formats[s.kind]+"."))
		case s.kind == opaque, !w.stated, held.stated && w.equal(&held.value): // what GKE holds, it has accepted
		case r.autopilot && r.scope != autoConfig, !r.inPool() && s != port:
			misplaced = append(misplaced, notAllowedFinding(r, s))
		case s.allowed.accepts != nil && !s.allowed.accepts(&w.value):
			outside.Add(outOfRange, w.path(),
				"GKE will refuse "+spelled(r, s)+" "+r.mask(s, quote.Value(w.written))+": it takes values "+s.allowed.description+".",
				rule.Say("Use a value "+s.allowed.description+"."))
		}
	}
	for _, path := range r.desired.badGroups {
		malformed.Add(invalidValue, path, refusedByGKE+path+" is a group of settings, but is not written as an object.",
			rule.Say("Write it as an object, or as one block."))
	}
	found := slices.Concat(malformed, outside, misplaced)
	if len(found) > 0 || !r.desired.hasBlock || len(r.facts.Unknown) > 0 {
		return found
	}
	return checkConstraints(r, result)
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

func notAllowedFinding(r *request, s *setting) *rule.Finding {
	where, remedy := "for a whole cluster", "Set it on a node pool of a Standard cluster, or in a ComputeClass."
	if r.autopilot && r.scope != autoConfig {
		where = "here on an Autopilot cluster"
	}
	if s == port {
		remedy = "Set it in node_pool_auto_config.node_kubelet_config."
	}
	return notAllowed.Finding(r.desired.of(s).path(), refusedByGKE+spelled(r, s)+" cannot be set "+where+".", rule.Say(remedy))
}

func checkConstraints(r *request, result values) (found rule.Findings) {
	number := func(s *setting) float64 { return result.inForce(s).number }
	require := func(holds bool, subject *setting, relation string, other *setting) {
		if !holds {
			found = append(found, conflictFinding(r, result, subject, relation, other))
		}
	}
	require(number(gcLow) < number(gcHigh), gcLow, "must be below", gcHigh)
	require(number(gcMaximumAge) == 0 || number(gcMaximumAge) > number(gcMinimumAge), gcMaximumAge, "must be 0s or above", gcMinimumAge)
	for _, signal := range evictionSignals {
		require(result[signal.threshold] == nil || result[signal.gracePeriod] != nil, signal.threshold, "needs", signal.gracePeriod)
	}
	if result[criticalShutdown] != nil {
		require(result[shutdown] != nil, criticalShutdown, "needs", shutdown)
		require(result[shutdown] == nil || number(criticalShutdown) <= number(shutdown), criticalShutdown, "must not be above", shutdown)
	}
	return found
}

func conflictFinding(r *request, result values, subject *setting, relation string, other *setting) *rule.Finding {
	blamed := cmp.Or(result[subject], result[other])
	if r.desired.of(other).stated && !r.desired.of(subject).stated {
		blamed = result[other]
	}
	name, otherName := subject.nameFor(blamed), other.nameFor(blamed)
	withValue := func(s *setting) string {
		if result[s] == nil {
			return s.nameFor(blamed) + " (" + s.byDefault.text + " by default)"
		}
		return s.nameFor(blamed) + " (" + r.mask(s, quote.Cut(result[s].text)) + ")"
	}
	if relation == "needs" {
		return conflict.Finding(blamed.path(), refusedByGKE+withValue(subject)+" needs "+otherName+", which is not set.",
			rule.Say("Set "+otherName+" too, or remove "+name+"."))
	}
	return conflict.Finding(blamed.path(), refusedByGKE+withValue(subject)+" "+relation+" "+withValue(other)+".",
		rule.Say("Change "+name+" or "+otherName+"."))
}
