package reader

import (
	"cmp"
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Finding is a rule's finding, with where it stands in the files. Its Field is the path in the file.
type Finding struct {
	rule.Finding
	// Place is the value that it is about. It is zero for a finding about a whole file, an option or a waiver.
	Place input.Place
	// Location is where a reply says that it stands; nil if that is in no file.
	Location *pb.SourceLocation
	// Decisions are those that made it.
	Decisions []*pb.CheckedSubject
	// Fix works out the edit that removes it, which may come to nil. Fix itself is nil if none is offered.
	// Only Check calls it, and only for what it lists.
	Fix func() *pb.Fix
	// WaiverReason is that of the first waiver that covers it.
	WaiverReason string
	// GivenSeverity takes the place of the rule's, if it is set.
	GivenSeverity pb.Severity
	// IsExisting is true if the base has the finding too.
	IsExisting  bool
	Fingerprint string

	// Environments are the variable files with which Terraform source gives it, if a root has several.
	Environments []string
	// IsSecondOpinion is true if it is reported only where no other finding has the same rule and subject.
	IsSecondOpinion bool
	// GivesWayTo lists the rules that say the same better. It is not reported beside one of them on the same subject.
	GivesWayTo []*rule.Rule
	// OtherObjects counts the further objects that it holds for, and is not repeated for.
	OtherObjects int
	// Unlisted counts the findings of the same rule about the same object that are left out after it.
	Unlisted int
}

// IsInSource reports whether the finding stands in Terraform source.
func (f *Finding) IsInSource() bool { return f.Place.Source != nil }

// IsWaived reports whether a waiver covers the finding.
func (f *Finding) IsWaived() bool { return f.WaiverReason != "" }

// Counts reports whether the finding bears on the verdict.
func (f *Finding) Counts() bool { return !f.IsWaived() && !f.IsExisting }

// Severity is the one that the caller gives the rule, or else the rule's own.
func (f *Finding) Severity() pb.Severity { return cmp.Or(f.GivenSeverity, f.Rule.Severity) }

// Absorb makes the finding stand for an equal one too. A fix remains only if both come to the same.
func (f *Finding) Absorb(twin *Finding) {
	for _, decision := range twin.Decisions {
		if !slices.Contains(f.Decisions, decision) {
			f.Decisions = append(f.Decisions, decision)
		}
	}
	if f.Fix == nil || twin.Fix == nil {
		f.Fix = nil
		return
	}
	own := f.Fix
	f.Fix = func() *pb.Fix {
		fix := own()
		if fix == nil || !proto.Equal(fix, twin.Fix()) {
			return nil
		}
		return fix
	}
}

// Proto is the finding as a reply gives it, without its fix.
func (f *Finding) Proto() *pb.Finding {
	reply := f.Finding.Proto()
	reply.Location = proto.CloneOf(f.Location)
	reply.WaiverReason = f.WaiverReason
	reply.Severity = f.Severity()
	reply.Existing = f.IsExisting
	reply.Fingerprint = f.Fingerprint
	reply.Remedy += f.offerWaiver()
	reply.Message += f.describeOrigin()
	if f.OtherObjects > 0 {
		reply.Message += fmt.Sprintf(" That holds for this object and %d more.", f.OtherObjects)
	}
	rule.CountUnlisted(reply, f.Unlisted)
	return reply
}

// offerWaiver ends the remedy of a harm that may be meant. To waive a refusal would not make the apply succeed.
func (f *Finding) offerWaiver() string {
	if f.Harm == nil || f.Harm.IsRefused && !f.Harm.IsUncertain || f.Severity() == rule.Info || f.IsWaived() {
		return ""
	}
	return " To accept this one change, add to the waivers in .plumbline.yaml: " +
		"- {rule: " + f.Rule.ID + `, fingerprint: "` + f.Fingerprint + `", reason: WHY}`
}

// describeOrigin says where a value in Terraform source came from, since its line alone may not show that.
func (f *Finding) describeOrigin() string {
	if !f.IsInSource() {
		return ""
	}
	text := ""
	if f.Place.Source.IsDefault {
		text = " The value is a default."
	}
	if assumed := f.Place.Source.AssumedModule; assumed != "" && f.Rule.Severity > rule.Info && f.Place.At == nil {
		text += " This assumes " + assumed + "."
	}
	about := f.Place.In.File
	switch {
	case f.Place.At != nil:
		text += " This is from the plan " + quote.Value(about.Name) + "."
	case len(f.Environments) > 0:
		text += " This is with " + quote.List(f.Environments) + "."
	case f.Place.Source.IsShared:
		text += " This is for the root " + quote.Value(about.Folder()) + "."
	}
	return text
}

// size is about how many bytes the finding takes in a reply.
func (f *Finding) size() int {
	const framing = 32
	size := framing + len(f.Rule.ID) + len(f.Field) + len(f.Message) + proto.Size(f.Location)
	for _, step := range f.Remedy {
		size += len(step.Text)
	}
	return size
}

// Findings are those of a call.
type Findings []*Finding

// Unplaced returns the findings without where they stand.
func (f Findings) Unplaced() rule.Findings {
	unplaced := make(rule.Findings, len(f))
	for i, finding := range f {
		unplaced[i] = &finding.Finding
	}
	return unplaced
}

// Verdict follows the worst finding that counts. It does not say whether anything went unseen.
func (f Findings) Verdict() pb.Verdict {
	verdict := pb.Verdict_VERDICT_PASS
	for _, finding := range f {
		switch {
		case !finding.Counts():
		case finding.Severity() == rule.Error:
			return pb.Verdict_VERDICT_FAIL
		case finding.Severity() == rule.Warning:
			verdict = pb.Verdict_VERDICT_WARN
		}
	}
	return verdict
}

// Listed leaves out what is past rule.MostOfOneRule. Those that do not count are kept apart, so the verdict stays.
func (f Findings) Listed() Findings {
	type group struct {
		rule          *rule.Rule
		file, subject string
		counts        bool
	}
	groupOf := func(finding *Finding) group {
		return group{finding.Rule, finding.Location.GetFile(), finding.Location.GetSubject(), finding.Counts()}
	}
	var listed Findings
	for finding, unlisted := range rule.Listed(f, groupOf) {
		if unlisted > 0 {
			last := *finding
			last.Unlisted += unlisted
			finding = &last
		}
		listed = append(listed, finding)
	}
	return listed
}

// Protos returns the findings as a reply gives them, without their fixes.
func (f Findings) Protos() []*pb.Finding {
	var replies []*pb.Finding
	for _, finding := range f {
		replies = append(replies, finding.Proto())
	}
	return replies
}
