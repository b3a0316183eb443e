package reader

import (
	"slices"

	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
)

// Task is the judging of one loaded object.
type Task struct {
	// Subject is the object. The options of its file hold.
	Subject input.Place
	// Parts are the other objects that were joined to it.
	Parts []*input.Object
	// Tool is the one whose release the answer depends on; nil if there is none.
	Tool *release.Tool
	// Release is the tool's, unless an option names one; zero if it is not known.
	Release release.Used
	// IsFromPlan is true if the object is that release's own answer.
	IsFromPlan bool
	// TurningPoints returns the releases at which the answer can change, beside the tool's own. It may be nil.
	TurningPoints func(*release.Tool) []release.Version
	// Requirements are the constraints that Terraform modules put on the tool's release.
	Requirements []terraform.Requirement

	// Judge makes the decisions. It changes nothing but out, so it can be repeated with other options.
	Judge func(options *pb.CheckOptions, out *Results)
	// JudgeLater, if set, takes Judge's place where the options name a release after the one in use.
	JudgeLater func(inUse release.Version, options *pb.CheckOptions, out *Results)
}

// ReleaseOption is how a caller names a tool's release.
type ReleaseOption struct {
	Tool *release.Tool
	// Field is the JSON name in CheckOptions and in UpgradeTargets, and Flag the command's.
	Field, Flag string
}

// ReleaseOptions are sorted by the tools' names.
var ReleaseOptions = []ReleaseOption{
	{release.AWSProvider, "awsProviderVersion", "aws-provider-version"},
	{release.GoogleProvider, "googleProviderVersion", "google-provider-version"},
	{release.Kops, "kopsVersion", "kops-version"},
	{release.MCM, "mcmVersion", "mcm-version"},
}

// OptionFor takes a tool that has one.
func OptionFor(tool *release.Tool) ReleaseOption {
	return ReleaseOptions[slices.IndexFunc(ReleaseOptions, func(o ReleaseOption) bool { return o.Tool == tool })]
}

// Get reads the option in CheckOptions or UpgradeTargets.
func (o ReleaseOption) Get(message protoreflect.ProtoMessage) string {
	fields := message.ProtoReflect()
	return fields.Get(fields.Descriptor().Fields().ByJSONName(o.Field)).String()
}

// With returns options that name another release, and share all else with the given ones.
func (o ReleaseOption) With(options *pb.CheckOptions, version release.Version) *pb.CheckOptions {
	changed := &pb.CheckOptions{}
	fields := changed.ProtoReflect()
	for field, value := range options.ProtoReflect().Range {
		fields.Set(field, value)
	}
	fields.Set(fields.Descriptor().Fields().ByJSONName(o.Field), protoreflect.ValueOfString(version.String()))
	return changed
}
