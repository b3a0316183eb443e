// Package compare finds the rows on which Plumbline's tables and a real provider disagree.
package compare

import (
	"context"
	"fmt"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/structpb"

	plumblinev1 "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/row"
)

// Decider is the part of Plumbline's client that is compared.
type Decider interface {
	PlanDisruption(
		context.Context, *plumblinev1.PlanDisruptionRequest, ...grpc.CallOption,
	) (*plumblinev1.PlanDisruptionResponse, error)
}

// Difference is a row that only one of the provider and Plumbline takes for a replacement.
type Difference struct {
	Row    row.Row
	Answer *plumblinev1.PlanDisruptionResponse
}

// Differences asks Plumbline about each row. Only replacements are compared: a plan does not show whether an update
// rolls nodes, and the tables take whatever they don't know for an update.
func Differences(ctx context.Context, decider Decider, rows []row.Row) ([]Difference, error) {
	var differences []Difference
	for _, observed := range rows {
		answer, err := ask(ctx, decider, observed)
		if err != nil {
			return nil, fmt.Errorf("%s %s %s: %w", observed.Kind, observed.Change, observed.Path, err)
		}
		tablesReplace := answer.GetEffect() == plumblinev1.Effect_EFFECT_REPLACE
		providerReplaces := observed.Outcome == row.Replace
		if tablesReplace != providerReplaces {
			differences = append(differences, Difference{Row: observed, Answer: answer})
		}
	}
	return differences, nil
}

func ask(ctx context.Context, decider Decider, observed row.Row) (*plumblinev1.PlanDisruptionResponse, error) {
	before, err := structpb.NewStruct(observed.Before)
	if err != nil {
		return nil, err
	}
	after, err := structpb.NewStruct(observed.After)
	if err != nil {
		return nil, err
	}
	return decider.PlanDisruption(ctx, &plumblinev1.PlanDisruptionRequest{
		Kind:          observed.Kind,
		Before:        before,
		After:         after,
		BeforeIsState: true,
		Release:       observed.Release,
	})
}
