package upgrade

// The tools to compare, and why one cannot be.

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// target is a tool to compare.
type target struct {
	reader.ReleaseOption
	// given is the release to move to; not named if the caller left that open.
	given  release.Version
	isUsed bool
	// unknown holds the objects whose release is not known.
	unknown []input.Place
}

func (t *target) field() string { return fieldpath.Key("targets", t.Field) }

// readTargets returns the tools that have a target, or all if none has.
func readTargets(targets *pb.UpgradeTargets) ([]*target, error) {
	var all, given []*target
	for _, option := range reader.ReleaseOptions {
		t := &target{ReleaseOption: option}
		version, err := option.Tool.Parse(t.field(), option.Get(targets))
		if err != nil {
			return nil, err
		}
		t.given = version
		all = append(all, t)
		if t.given.Named() {
			given = append(given, t)
		}
	}
	if len(given) > 0 {
		return given, nil
	}
	return all, nil
}

// ValidateTargets returns the refusal that the targets earn, if any.
func ValidateTargets(targets *pb.UpgradeTargets) error {
	_, err := readTargets(targets)
	return err
}

func (t *target) report(out *reader.Results) {
	if t.given.Named() && !t.isUsed {
		message := "Nothing was compared for " + t.Tool.Title() + " " + t.given.String() +
			": no object in these files depends on that tool's release."
		f := targetUnused.Finding(t.field(), message,
			rule.Say("Give the files that it acts on, and with Terraform source its state: "+
				"without that, a resource may show nothing to compare."),
			rule.Say("Or leave out --to-"+t.Flag+"."))
		f.Incomplete = true
		out.ReportAt(f, nil)
	}
	message := "The release of " + t.Tool.Title() + " in use is not known, so no later one was compared with it."
	remedy := rule.Say("Name it with --" + t.Flag + ", or as " + t.Field + " in the options or in .plumbline.yaml: " +
		t.Tool.HowToFind + ".")
	for place := range reader.Each(out, t.unknown) {
		out.ReportIncomplete(currentUnknown.Finding("", message, remedy), place.OfOption(t.Field))
	}
}

// withoutRepeatedUnknowns keeps one finding for each tool and waiver.
// Each object has had its own until now, so that a waiver covers only its place.
func withoutRepeatedUnknowns(findings reader.Findings) reader.Findings {
	first := map[[2]string]*reader.Finding{}
	return slices.DeleteFunc(findings, func(f *reader.Finding) bool {
		key := [2]string{f.Field, f.WaiverReason}
		switch {
		case f.Rule != currentUnknown:
			return false
		case first[key] == nil:
			first[key] = f
			return false
		default:
			first[key].OtherObjects++
			return true
		}
	})
}
