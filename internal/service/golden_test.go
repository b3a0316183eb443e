package service_test

import (
	"testing"

	"go.yaml.in/yaml/v4"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/service/answer"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

const examplesFile = "internal/service/examples.yaml"

type example struct{ Case, Field, Message, Remedy string }

// A rule keeps the case that it has, so that a new case changes no other rule's example.
func TestEveryRuleHasAGoldenFinding(t *testing.T) {
	var recorded map[string]example
	testkit.Must(t, yaml.Load(testkit.Read(t, examplesFile), &recorded))
	found := map[string]example{}
	for _, c := range testkit.Cases(t) {
		reply, err := testkit.Call(t, decisions, c.RPC, c.Message(t))
		if err != nil {
			continue
		}
		findings := reply.(answer.Answer).GetFindings()
		if plan, isPlan := reply.(*pb.PlanUpgradeResponse); isPlan {
			for _, upgrade := range plan.GetUpgrades() {
				for _, f := range upgrade.GetFindings() {
					findings = append(findings, f.GetFinding())
				}
			}
		}
		for _, f := range findings {
			id := f.GetRule()
			if earlier, has := found[id]; !has || c.Name == recorded[id].Case && earlier.Case != c.Name {
				found[id] = example{c.Name, f.GetField(), f.GetMessage(), f.GetRemedy()}
			}
		}
	}

	text := "# One finding of every rule, from the case named. `make golden` rewrites this file; `explain` and docs/rules.md show it.\n"
	for _, r := range service.Catalogue("").GetRules() {
		e, fired := found[r.GetId()]
		if !fired {
			t.Errorf("no case fires %s: add one beside its package", r.GetId())
			continue
		}
		delete(found, r.GetId())
		entry, err := yaml.Dump(map[string]example{r.GetId(): e}, yaml.WithLineWidth(-1))
		testkit.Must(t, err)
		text += "\n" + string(entry)
	}
	for id := range found {
		t.Errorf("%s fires, but ListRules lacks it", id)
	}
	testkit.Golden(t, examplesFile, text)
}
