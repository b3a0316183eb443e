package service_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/service/answer"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

var decisions = service.New(limit.Local())

func TestRulesAreDeclaredWhole(t *testing.T) {
	id := regexp.MustCompile(`^[a-z]+/[a-z]+(-[a-z]+)*$`)
	rules := service.Catalogue("").GetRules()
	if len(rules) < 100 {
		t.Errorf("only %d rules are declared", len(rules))
	}
	previous := ""
	for _, r := range rules {
		isWhole := r.GetSeverity() != 0 && strings.HasSuffix(r.GetSummary(), ".") && r.GetExplanation() != ""
		if !id.MatchString(r.GetId()) || r.GetId() <= previous || !isWhole {
			t.Errorf("malformed, repeated or out of order: %v", r)
		}
		previous = r.GetId()
	}
}

// isPathOf reports whether the path leads through the message's fields, by their JSON names. An
// index must exist, and so must a key of a Struct; other fields may be unset, as a missing one is.
func isPathOf(message protoreflect.Message, path string) bool {
	steps := fieldpath.Split(path)
	for i := 0; i < len(steps); i++ {
		field := message.Descriptor().Fields().ByJSONName(steps[i].Key)
		last := i == len(steps)-1
		switch {
		case field == nil:
			return false
		case last:
			return true
		case field.IsMap():
			return i == len(steps)-2
		case field.IsList():
			list := message.Get(field).List()
			i++
			if steps[i].Index < 0 || steps[i].Index >= list.Len() {
				return false
			}
			if field.Message() == nil || i == len(steps)-1 {
				return i == len(steps)-1
			}
			message = list.Get(steps[i].Index).Message()
		case field.Message() == nil:
			return false
		case field.Message().FullName() == "google.protobuf.Struct":
			return structHas(message.Get(field).Message().Interface().(interface{ AsMap() map[string]any }).AsMap(), steps[i+1:])
		default:
			message = message.Get(field).Message()
		}
	}
	return false
}

func structHas(value any, steps []fieldpath.Step) bool {
	for _, step := range steps {
		if step.Index >= 0 {
			list, isList := value.([]any)
			if isList && step.Index >= len(list) {
				return false
			}
			if isList {
				value = list[step.Index]
			}
			continue
		}
		if list, ok := value.([]any); ok && len(list) == 1 {
			value = list[0]
		}
		object, _ := value.(map[string]any)
		var present bool
		value, present = object[step.Key]
		if !present {
			return false
		}
	}
	return true
}

// verifyFields decides the request, and fails unless every field that the outcome names is a path of it.
func verifyFields(t *testing.T, rpc string, request proto.Message) proto.Message {
	t.Helper()
	reply, err := testkit.Call(t, decisions, rpc, request)
	if err != nil {
		if refusal, ok := errors.AsType[*rule.Refusal](err); !ok || !isPathOf(request.ProtoReflect(), refusal.Field) {
			t.Fatalf("%v is no refusal that names a field of %v", err, request)
		}
		return nil
	}
	for _, f := range reply.(answer.Answer).GetFindings() {
		if !isPathOf(request.ProtoReflect(), f.GetField()) {
			t.Fatalf("%s has the field %q, which is no path of %v", f.GetRule(), f.GetField(), request)
		}
	}
	return reply
}

func TestFieldsArePathsOfTheRequest(t *testing.T) {
	for _, c := range testkit.Cases(t, testkit.Decisions...) {
		verifyFields(t, c.RPC, c.Message(t))
	}
	request := testkit.NewMessage(t, "ComputeControlPlaneReplicasRequest").ProtoReflect()
	for _, wrong := range []string{"", "role", "kops_version", "instanceGroups[0].role", "filter.role"} {
		if isPathOf(request, wrong) {
			t.Errorf("the test itself takes %q for a path", wrong)
		}
	}
}

func TestDecisionsArePure(t *testing.T) {
	for _, rpc := range testkit.Decisions {
		t.Run(rpc, func(t *testing.T) {
			mutator := testkit.NewRequestMutator(t, rpc)
			answered := 0
			for range 3000 {
				request := mutator.Next()
				before := proto.Clone(request)
				first := verifyFields(t, rpc, request)
				if first == nil {
					continue
				}
				answered++
				want := proto.Clone(first)
				scribbleOver(first.ProtoReflect())
				if !proto.Equal(request, before) {
					t.Fatalf("the decision changed its request, or its reply shares memory with it: %v", before)
				}
				if again := verifyFields(t, rpc, request); !proto.Equal(again, want) {
					t.Fatalf("two answers to %v", request)
				}
			}
			if answered < 1000 {
				t.Errorf("only %d random requests were answered", answered)
			}
		})
	}
}

// scribbleOver clears a reply from its leaves up, as a caller in the same process is free to.
func scribbleOver(message protoreflect.Message) {
	message.Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		switch {
		case field.IsMap():
			value.Map().Range(func(_ protoreflect.MapKey, member protoreflect.Value) bool {
				scribbleOver(member.Message())
				return true
			})
		case field.IsList():
			for i := range value.List().Len() {
				if field.Message() != nil {
					scribbleOver(value.List().Get(i).Message())
				} else {
					value.List().Set(i, value.List().NewElement())
				}
			}
		case field.Message() != nil:
			scribbleOver(value.Message())
		}
		message.Clear(field)
		return true
	})
}
