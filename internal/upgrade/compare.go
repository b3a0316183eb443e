package upgrade

// Judging one group at each release on its way.

import (
	"context"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

func (c *comparison) compare(ctx context.Context, g *group) (*pb.Upgrade, error) {
	tool := g.target.Tool
	last := slices.MaxFunc([]release.Version{g.current, tool.OrNewest(g.target.given)}, release.Compare)
	spans := newSpans()
	noted := map[identity]bool{}
	for _, version := range append([]release.Version{g.current}, tool.TurningPointsOnTheWay(g.current, last)...) {
		out, err := c.judge(ctx, g, version)
		if err != nil {
			return nil, err
		}
		check.SortFindings(out.Findings)
		findings := identify(out.Findings)
		spans.add(version, findings)
		for _, f := range findings {
			if isGap(f.Finding) && !noted[f.identity] {
				noted[f.identity] = true
				c.gaps.Add(f.Finding)
			}
		}
	}
	return &pb.Upgrade{
		Tool: tool.Name, Current: g.current.String(), CurrentOrigin: g.origin, Target: last.String(),
		Recommended: spans.recommended(), Spans: spans.all, Findings: spans.findings(),
		ObjectCount:   countObjects(g.tasks),
		IncludesPlans: slices.ContainsFunc(g.tasks, func(task *reader.Task) bool { return task.IsFromPlan }),
	}, nil
}

func (c *comparison) judge(ctx context.Context, g *group, version release.Version) (*reader.Results, error) {
	out := c.inventory.NewResults(ctx, g.loaded)
	out.DropsDecisions = true
	later := map[*pb.CheckOptions]*pb.CheckOptions{} // most files share their options
	for task := range reader.Each(out, g.tasks) {
		options := c.options(task.Subject.In.File)
		if version == g.current {
			task.Judge(options, out)
			continue
		}
		if later[options] == nil {
			later[options] = g.target.With(options, version)
		}
		if task.JudgeLater != nil {
			task.JudgeLater(g.current, later[options], out)
		} else {
			task.Judge(later[options], out)
		}
	}
	_, err := c.inventory.Conclude(out, c.settings)
	return out, err
}

// countObjects counts a subject once in each file, whatever its environments and parts.
func countObjects(tasks []*reader.Task) int32 {
	subjects := map[[2]string]bool{}
	for _, task := range tasks {
		subjects[[2]string{task.Subject.In.File.Name, task.Subject.In.Subject}] = true
	}
	return int32(len(subjects))
}
