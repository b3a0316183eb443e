package service

import (
	"context"
	"slices"
	"strings"
	"sync"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/disruption"
	"github.com/plumbline-k8s/plumbline/internal/platform/buildinfo"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/rule/search"
)

// longestQuery holds a pasted error with some lines of log round it.
const longestQuery = 16 << 10

// ListRules implements DecisionService.
func (*Service) ListRules(_ context.Context, req *pb.ListRulesRequest) (*pb.ListRulesResponse, error) {
	return SearchRules(req)
}

// SearchRules is ListRules, for callers without a service.
func SearchRules(req *pb.ListRulesRequest) (*pb.ListRulesResponse, error) {
	query := req.GetQuery()
	switch {
	case query == "":
		return Catalogue(req.GetPrefix()), nil
	case len(query) > longestQuery:
		return nil, rule.Refuse("query", "is longer than the limit of 16 KiB: give only the error")
	case !search.HasWords(query):
		return nil, rule.Refuse("query", "has no words: give an error, some words, or nothing for all rules")
	}
	var entries []*search.Entry
	for _, r := range rulesWithPrefix(req.GetPrefix()) {
		entries = append(entries, searchEntries()[r])
	}
	return catalogueOf(search.Find(entries, query)), nil
}

var searchEntries = sync.OnceValue(func() map[*rule.Rule]*search.Entry {
	entries := map[*rule.Rule]*search.Entry{}
	for _, r := range rule.All() {
		example := exampleFindings()[r.ID]
		entries[r] = search.NewEntry(r, example.Message+"\n"+example.Remedy)
	}
	return entries
})

// Catalogue describes the rules whose identifiers start with the prefix, and this build.
func Catalogue(prefix string) *pb.ListRulesResponse { return catalogueOf(rulesWithPrefix(prefix)) }

func rulesWithPrefix(prefix string) []*rule.Rule {
	return slices.DeleteFunc(rule.All(), func(r *rule.Rule) bool { return !strings.HasPrefix(r.ID, prefix) })
}

func catalogueOf(rules []*rule.Rule) *pb.ListRulesResponse {
	resp := &pb.ListRulesResponse{Version: buildinfo.Version()}
	for _, r := range rules {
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
		points := append(tool.TurningPoints(), disruption.TurningPoints(tool)...)
		for _, point := range release.Later(points, release.Version{}) {
			upstream.TurningPoints = append(upstream.TurningPoints, point.String())
		}
		resp.Upstreams = append(resp.Upstreams, upstream)
	}
	return resp
}
