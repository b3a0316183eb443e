package kops

// Which release of kOps a manifest is judged for, where no option names one.

import (
	"cmp"
	"path"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var assumedKops = release.Assumed(release.Kops.Newest)

var unusablePin = rule.Declare(rule.Rule{
	ID:       "input/unusable-tool-version",
	Severity: rule.Info,
	Summary:  "A version manager's file names kOps, but no exact release of it.",
	Explanation: "kOps' release is read from the nearest .tool-versions, mise.toml or .mise.toml that names kops. " +
		"If that gives a value such as latest, or can't be read, the newest verified release is assumed.",
})

// pin is what the file of a version manager says of kOps.
type pin struct {
	file    *input.File
	version release.Version
	// fault says why there is no version. It continues a sentence that begins with the file.
	fault string
}

// used takes nil for no file.
func (p *pin) used() release.Used {
	if p == nil || p.fault != "" {
		return assumedKops
	}
	return release.Used{Text: p.version.String(), Origin: pb.ReleaseOrigin_RELEASE_ORIGIN_TOOL_VERSIONS}
}

// pinnedReleases finds the pin that holds for a file.
type pinnedReleases struct {
	byPath map[string]*pin
	// mostStepsUp is how far above the working folder any of them lies.
	mostStepsUp int
}

func findPins(in *reader.Inputs) *pinnedReleases {
	pins := &pinnedReleases{byPath: map[string]*pin{}}
	for _, f := range in.Files {
		if p, isPin := f.Content.(*pin); isPin {
			pins.byPath[f.Path()] = p
			pins.mostStepsUp = max(pins.mostStepsUp, stepsUp(f.Folder()))
		}
	}
	return pins
}

// stepsUp takes a clean path, which has all its steps up at its start.
func stepsUp(folder string) int {
	steps := 0
	for step := range strings.SplitSeq(folder, "/") {
		if step == ".." {
			steps++
		}
	}
	return steps
}

// of returns the nearest pin at or above the file's folder; nil if there is none.
func (r *pinnedReleases) of(f *input.File) *pin {
	if len(r.byPath) == 0 {
		return nil
	}
	for folder := f.Folder(); stepsUp(folder) <= r.mostStepsUp; folder = path.Join(folder, "..") {
		var found *pin
		for _, name := range marks.Shared.ToolFiles { // a later name outranks an earlier, as in mise
			found = cmp.Or(r.byPath[path.Join(folder, name)], found)
		}
		if found != nil || folder == "/" {
			return found
		}
	}
	return nil
}

// usePin gives the cluster the release that holds for its file.
func (c *cluster) usePin(pins *pinnedReleases) {
	c.pin = pins.of(c.subject.File)
	if c.pin != nil && c.pin.fault == "" {
		c.pin.file.MarkChecked("kOps " + c.pin.version.String())
	}
}

func (c *cluster) release(options *pb.CheckOptions) release.Used {
	return c.pin.used().OrOption(options.GetKopsVersion())
}

func (c *cluster) reportUnusablePin(options *pb.CheckOptions, out *reader.Results) {
	if c.pin == nil || !c.release(options).IsAssumed() {
		return
	}
	out.Report(unusablePin.Finding("",
		"kOps "+assumedKops.Text+" is assumed, because "+quote.Value(c.pin.file.Name)+" "+c.pin.fault+".",
		rule.Say("Write an exact release there, or name yours with --kops-version.")), c.subject.Itself())
}

// upgradedFrom returns the cluster's release in the base, if both sides state one and the change raises it.
func (c *cluster) upgradedFrom(options *pb.CheckOptions) (former release.Version, isUpgraded bool) {
	if c.former == nil {
		return release.Version{}, false
	}
	formerOptions := c.former.subject.File.Given.GetOptions()
	hasOwnOption := c.subject.File.Given.GetOptions().GetKopsVersion() != ""
	if formerOptions.GetKopsVersion() == "" && !hasOwnOption { // any option is then that of both sides
		formerOptions = options
	}
	// Options and pins have been validated.
	former, _ = release.Kops.Parse("", c.former.release(formerOptions).Stated())
	now, _ := release.Kops.Parse("", c.release(options).Stated())
	//nolint:forbidigo // This is the direction of the step, and no boundary of a behaviour.
	return former, former.Named() && now.Named() && release.Compare(former, now) < 0
}
