package upgrade

// Judging one group at each release on its way.

import (
	"cmp"
	"context"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/roots"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/terraform/constraint"
)

func (c *comparison) compare(ctx context.Context, g *group) (*pb.Upgrade, error) {
	tool := g.target.Tool
	last := slices.MaxFunc([]release.Version{g.current, tool.OrNewest(g.target.given)}, release.Compare)
	spans := newSpans()
	noted := map[identity]bool{}
	for _, version := range g.releasesUpTo(last) {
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
	c.reportTarget(g, spans)
	return &pb.Upgrade{
		Tool: tool.Name, Current: g.current.String(), CurrentOrigin: g.origin, Target: last.String(),
		Recommended: spans.recommended(), Spans: spans.all, Findings: spans.findings(),
		ObjectCount:   countObjects(g.tasks),
		IncludesPlans: slices.ContainsFunc(g.tasks, func(task *reader.Task) bool { return task.IsFromPlan }),
	}, nil
}

// reportTarget reports a target that was not compared, or that is worse than a release on the way to it.
func (c *comparison) reportTarget(g *group, compared *spans) {
	t := g.target
	name := t.Tool.Title() + " " + t.given.String()
	place := g.tasks[0].Subject.OfOption(t.field())
	if t.given.Named() && release.IsBefore(t.given, g.current) {
		message := name + " is older than " + g.current.String() + ", which is in use. A downgrade is not compared."
		remedy := "To see what that release does with these files, run `plumbline check --" + t.Flag + " " +
			t.given.String() + "`."
		c.targetFindings.ReportIncomplete(downgrade.Finding("", message, rule.Say(remedy)), place)
	}
	if better := compared.betterThanLast(); t.given.Named() && better != "" {
		message := name + " has more errors for these files than " + better + ", which lies on the way to it."
		remedy := "Move to " + better + " instead, or to a later release that `plumbline upgrade` does not mark."
		c.targetFindings.Report(targetToAvoid.Finding("", message, rule.Say(remedy)), place)
	}
	if !t.given.Named() {
		var notes rule.Findings
		t.Tool.NoteUnverified(&notes, t.field(), g.current)
		for _, note := range notes {
			c.targetFindings.Report(note, place)
		}
	}
}

// releasesUpTo returns the release in use, and then those at which an answer can change.
func (g *group) releasesUpTo(last release.Version) []release.Version {
	points := g.target.Tool.TurningPointsOnTheWay(g.current, last)
	hasOwnPoints := func(task *reader.Task) bool { return task.TurningPoints != nil }
	if i := slices.IndexFunc(g.tasks, hasOwnPoints); i >= 0 {
		points = append(points, g.tasks[i].TurningPoints(g.target.Tool)...)
	}
	for _, task := range g.tasks {
		for _, requirement := range task.Requirements {
			points = append(points, constraint.Bounds(requirement.Constraint)...)
		}
	}
	points = slices.DeleteFunc(points, func(v release.Version) bool {
		return release.Compare(v, g.current) <= 0 || release.Compare(v, last) > 0 && v.Minor() != last.String()
	})
	slices.SortFunc(points, release.Compare)
	return slices.Insert(slices.Compact(points), 0, g.current)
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
		for _, requirement := range task.Requirements {
			if !constraint.Allows(requirement.Constraint, version.String()) &&
				constraint.Allows(requirement.Constraint, g.current.String()) {
				out.Report(roots.ForbiddenRelease(requirement, g.target.Tool, version), requirement.Place)
			}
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
		file := cmp.Or(task.Subject.In.File.Root, task.Subject.In.File) // a plan and its source have the same objects
		subjects[[2]string{file.Name, task.Subject.In.Subject}] = true
	}
	return int32(len(subjects))
}
