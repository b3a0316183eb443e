package service

import (
	"context"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/buildinfo"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// ListRules implements DecisionService.
func (*Service) ListRules(_ context.Context, req *pb.ListRulesRequest) (*pb.ListRulesResponse, error) {
	return SearchRules(req)
}

// SearchRules is ListRules.
func SearchRules(req *pb.ListRulesRequest) (*pb.ListRulesResponse, error) {
	if len(req.GetQuery()) > longestQuery {
		return nil, rule.Refuse("query", "is longer than the limit of 16 KiB: give only the error")
	}
	resp := Catalogue(req.GetPrefix())
	if req.GetQuery() != "" {
		resp.Rules = search(resp.GetRules(), req.GetQuery())
	}
	return resp, nil
}

// Catalogue describes the rules whose identifiers start with the prefix, and this build.
func Catalogue(prefix string) *pb.ListRulesResponse {
	resp := &pb.ListRulesResponse{Version: buildinfo.Version()}
	for _, r := range rule.All() {
		if !strings.HasPrefix(r.ID, prefix) {
			continue
		}
		example := exampleFindings()[r.ID]
		resp.Rules = append(resp.Rules, &pb.Rule{
			Id:          r.ID,
			Severity:    r.Severity,
			Summary:     r.Summary,
			Explanation: r.Explanation,
			Sources:     slices.Clone(r.Sources),
			Example:     r.Finding(example.Field, example.Message, rule.Say(example.Remedy)).Proto(),
		})
	}
	for _, tool := range release.Tools {
		upstream := &pb.Upstream{Name: tool.Name, NewestVerified: tool.Newest.String()}
		for _, point := range tool.TurningPoints() {
			upstream.TurningPoints = append(upstream.TurningPoints, point.String())
		}
		resp.Upstreams = append(resp.Upstreams, upstream)
	}
	return resp
}
