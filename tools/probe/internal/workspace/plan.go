package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-exec/tfexec"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/schema"
)

// batchSize is the most resources in one plan. Starting a provider takes seconds, which favours large plans;
// one refusal has the whole batch planned again, which favours small ones.
const batchSize = 400

// Trial is one resource to plan. Plan sets either its Change or its Refusal.
type Trial struct {
	// State is its attributes in the state, or nil if it is to be created.
	State         schema.Object
	Configuration schema.Object

	Change *tfjson.Change
	// Refusal is the reason why it cannot be planned.
	Refusal string
}

// Plan plans each trial as a resource of the kind.
func (w *Workspace) Plan(ctx context.Context, kind string, trials []*Trial) error {
	for batch := range slices.Chunk(trials, batchSize) {
		err := w.settle(ctx, kind, batch)
		if err != nil {
			return err
		}
	}
	return nil
}

// settle plans a batch until each trial is planned or refused, since one invalid resource stops a whole plan.
func (w *Workspace) settle(ctx context.Context, kind string, batch []*Trial) error {
	for len(batch) > 0 {
		err := w.attempt(ctx, kind, batch)
		if errors.Is(err, errCrashed) {
			return w.bisect(ctx, kind, batch)
		}
		if err != nil {
			return err
		}
		batch = slices.DeleteFunc(slices.Clone(batch), func(trial *Trial) bool {
			return trial.Change != nil || trial.Refusal != ""
		})
	}
	return nil
}

// bisect settles a batch on which the provider crashed, by halves, and so refuses only the trials that crash it.
func (w *Workspace) bisect(ctx context.Context, kind string, batch []*Trial) error {
	if len(batch) == 1 {
		batch[0].Refusal = errCrashed.Error()
		return nil
	}
	half := len(batch) / 2
	err := w.settle(ctx, kind, batch[:half])
	if err != nil {
		return err
	}
	return w.settle(ctx, kind, batch[half:])
}

// attempt plans a batch once. Unless it fails, it gives every trial its Change or at least one its Refusal.
func (w *Workspace) attempt(ctx context.Context, kind string, batch []*Trial) error {
	err := w.writeBatch(kind, batch)
	if err != nil {
		return err
	}
	var log bytes.Buffer
	_, planErr := w.terraform.PlanJSON(ctx, &log, tfexec.Refresh(false), tfexec.Out(planFile))
	if planErr == nil {
		return w.readChanges(ctx, batch)
	}
	reasons, err := refusals(log.Bytes(), len(batch))
	if err != nil {
		return err
	}
	if len(reasons) == 0 {
		return fmt.Errorf("terraform plan: %w", planErr)
	}
	for index, reason := range reasons {
		batch[index].Refusal = reason
	}
	return nil
}

func (w *Workspace) writeBatch(kind string, batch []*Trial) error {
	fields, err := w.Fields(kind)
	if err != nil {
		return err
	}
	sourceContent, err := source(kind, fields, batch)
	if err != nil {
		return err
	}
	stateContent, err := state(w.provider, kind, w.schemas[kind].Version, batch)
	if err != nil {
		return err
	}
	return errors.Join(w.write(resourcesFile, sourceContent), w.write(stateFile, stateContent))
}

func (w *Workspace) readChanges(ctx context.Context, batch []*Trial) error {
	// PlanJSON leaves its log in place as the standard output, which would get a copy of the whole plan.
	w.terraform.SetStdout(nil)
	plan, err := w.terraform.ShowPlanFile(ctx, planFile)
	if err != nil {
		return fmt.Errorf("terraform show: %w", err)
	}
	changes := map[string]*tfjson.Change{}
	for _, resource := range plan.ResourceChanges {
		changes[resource.Name] = resource.Change
	}
	for i, trial := range batch {
		trial.Change = changes[nameAt(i)]
		if trial.Change == nil {
			return fmt.Errorf("the plan lacks the resource %s", nameAt(i))
		}
	}
	return nil
}
