// Package survey turns pairs into rows. It plans the creation of each pair's first half, takes that for the state,
// and plans the second half against it.
package survey

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/pair"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/plan"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/row"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/schema"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/workspace"
)

// Planner gives each trial its change or its refusal, as a workspace.Workspace does.
type Planner interface {
	Plan(ctx context.Context, kind string, trials []*workspace.Trial) error
}

// Survey probes one resource type of one provider release.
type Survey struct {
	Planner Planner
	Kind    string
	Release string
	Fields  schema.Fields
}

// Result has a row or a refusal for each pair.
type Result struct {
	Rows    []row.Row
	Refused []Refusal
}

// Refusal is a pair of which Terraform would not plan one half.
type Refusal struct {
	Pair   pair.Pair
	Reason string
}

// experiment is a pair whose second half is to be planned.
type experiment struct {
	pair     pair.Pair
	invented bool
	trial    *workspace.Trial
}

// Run plans the pairs.
func (s Survey) Run(ctx context.Context, pairs []pair.Pair) (Result, error) {
	creations, err := s.planCreations(ctx, pairs)
	if err != nil {
		return Result{}, err
	}
	var result Result
	var experiments []experiment
	var trials []*workspace.Trial
	for i, probed := range pairs {
		if creations[i].Refusal != "" {
			result.Refused = append(result.Refused, Refusal{Pair: probed, Reason: creations[i].Refusal})
			continue
		}
		state, invented := plan.StateAfter(creations[i].Change, s.Fields, probed.Path, probed.Computed)
		trial := &workspace.Trial{State: state, Configuration: probed.Second}
		trials = append(trials, trial)
		experiments = append(experiments, experiment{pair: probed, invented: invented, trial: trial})
	}
	err = s.Planner.Plan(ctx, s.Kind, trials)
	if err != nil {
		return Result{}, err
	}
	for _, done := range experiments {
		if done.trial.Refusal != "" {
			result.Refused = append(result.Refused, Refusal{Pair: done.pair, Reason: done.trial.Refusal})
			continue
		}
		observed, err := s.rowOf(done)
		if err != nil {
			return Result{}, err
		}
		result.Rows = append(result.Rows, observed)
	}
	return result, nil
}

// planCreations returns the planned creation of each pair's first half. Pairs that begin alike share one.
func (s Survey) planCreations(ctx context.Context, pairs []pair.Pair) ([]*workspace.Trial, error) {
	creations := make([]*workspace.Trial, len(pairs))
	byText := map[string]*workspace.Trial{}
	var distinct []*workspace.Trial
	for i, probed := range pairs {
		text, err := json.Marshal(probed.First)
		if err != nil {
			return nil, err
		}
		creation, found := byText[string(text)]
		if !found {
			creation = &workspace.Trial{Configuration: probed.First}
			byText[string(text)] = creation
			distinct = append(distinct, creation)
		}
		creations[i] = creation
	}
	return creations, s.Planner.Plan(ctx, s.Kind, distinct)
}

func (s Survey) rowOf(done experiment) (row.Row, error) {
	outcome, err := plan.Outcome(done.trial.Change)
	if err != nil {
		return row.Row{}, fmt.Errorf("%s: %w", done.pair.Path, err)
	}
	return row.Row{
		Kind:     s.Kind,
		Release:  s.Release,
		Path:     done.pair.Path,
		Change:   done.pair.Change,
		From:     done.pair.From,
		To:       done.pair.To,
		Outcome:  outcome,
		Forces:   plan.OtherCauses(done.trial.Change, done.pair.Path),
		Invented: done.invented,
		Before:   done.trial.State,
		After:    done.pair.Second,
	}, nil
}
