// Package upgrade says what later releases of the tools would do with the same files.
package upgrade

import (
	"context"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/roots"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// comparison is one call.
type comparison struct {
	inventory *check.Inventory
	options   reader.Options
	settings  check.Settings
	// gaps holds what could not be read or compared.
	gaps *reader.Results
	// targetFindings holds what is wrong with the targets themselves.
	targetFindings *reader.Results
}

// Plan reads the files once, and judges them at each turning point on the way to the targets.
func Plan(ctx context.Context, req *pb.PlanUpgradeRequest, limits limit.Limits) (*pb.PlanUpgradeResponse, error) {
	asCheck := &pb.CheckRequest{
		Files:      req.GetFiles(),
		Options:    req.GetOptions(),
		Waivers:    req.GetWaivers(),
		Severities: req.GetSeverities(),
	}
	options, err := check.Accept(asCheck)
	if err != nil {
		return nil, err
	}
	targets, err := readTargets(req.GetTargets())
	if err != nil {
		return nil, err
	}
	inventory, err := check.Load(ctx, req.GetFiles(), options, limits)
	if err != nil {
		return nil, err
	}
	c := &comparison{
		inventory:      inventory,
		options:        options,
		settings:       check.SettingsOf(asCheck),
		targetFindings: reader.NewResults(ctx, limits),
		gaps:           reader.NewResults(ctx, limits),
	}
	groups, rest := c.groupTasks(targets)
	if err := c.noteGaps(ctx, targets, rest); err != nil {
		return nil, err
	}

	resp := &pb.PlanUpgradeResponse{Files: inventory.Reports()}
	for _, g := range groups {
		upgrade, err := c.compare(ctx, g)
		if err != nil {
			return nil, err
		}
		resp.Upgrades = append(resp.Upgrades, upgrade)
		c.gaps.Grow(proto.Size(upgrade))
		if err := c.gaps.Err(); err != nil {
			return nil, err
		}
	}
	if _, err := inventory.Conclude(c.targetFindings, c.settings); err != nil {
		return nil, err
	}
	c.gaps.AddCopies(c.targetFindings.Findings)
	check.SortFindings(c.gaps.Findings)
	resp.Findings = c.gaps.Findings.Listed().Protos()
	resp.Verdict = verdictOf(resp.GetUpgrades())
	if c.targetFindings.Findings.Verdict() == pb.Verdict_VERDICT_FAIL {
		resp.Verdict = pb.Verdict_VERDICT_FAIL
	}
	if inventory.IsIncomplete(c.gaps) {
		resp.Verdict = pb.Verdict_VERDICT_INCOMPLETE
	}
	return resp, c.gaps.Err()
}

// noteGaps judges what is in no comparison, since it too can make the answer incomplete.
func (c *comparison) noteGaps(ctx context.Context, targets []*target, rest *group) error {
	out := c.inventory.NewResults(ctx, rest.loaded)
	for task := range reader.Each(out, rest.tasks) {
		task.Judge(c.options(task.Subject.In.File), out)
	}
	for _, t := range targets {
		t.report(out)
	}
	if _, err := c.inventory.Conclude(out, c.settings); err != nil {
		return err
	}
	for _, f := range withoutRepeatedUnknowns(out.Findings) {
		if isGap(f) {
			c.gaps.Add(f)
		}
	}
	var unverified rule.Findings
	for _, t := range targets {
		t.Tool.NoteUnverified(&unverified, t.field(), t.given)
	}
	for _, f := range unverified {
		c.gaps.ReportAt(f, nil)
	}
	check.ReportExpiredWaivers(c.settings, c.gaps)
	return nil
}

func isGap(f *reader.Finding) bool {
	return f.Incomplete || roots.SaysPassedOver(f)
}

// verdictOf follows the worst finding that a target introduces, unless it is waived. None of them is a mere note.
func verdictOf(upgrades []*pb.Upgrade) pb.Verdict {
	verdict := pb.Verdict_VERDICT_PASS
	for _, upgrade := range upgrades {
		for _, f := range upgrade.GetFindings() {
			if f.GetEffect() != pb.UpgradeEffect_UPGRADE_EFFECT_INTRODUCED || f.GetFinding().GetWaiverReason() != "" {
				continue
			}
			if f.GetFinding().GetSeverity() == rule.Error {
				return pb.Verdict_VERDICT_FAIL
			}
			verdict = pb.Verdict_VERDICT_WARN
		}
	}
	return verdict
}
