package check

import (
	"errors"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// acceptRequest validates all but the files' content, and gives each file the options that hold for it.
func acceptRequest(req *pb.CheckRequest) ([]*file, error) {
	if len(req.GetFiles()) == 0 {
		return nil, rule.Refuse("files", "must hold at least one file")
	}
	if err := ValidateOptions("options", req.GetOptions()); err != nil {
		return nil, err
	}
	for i, w := range req.GetWaivers() {
		switch {
		case w.GetRule() == "":
			return nil, rule.Refuse(fieldpath.Index("waivers", i)+".rule", "is required")
		case strings.TrimSpace(w.GetReason()) == "":
			return nil, rule.Refuse(fieldpath.Index("waivers", i)+".reason", "is required: say why the finding is accepted")
		}
	}
	files := make([]*file, len(req.GetFiles()))
	for i, input := range req.GetFiles() {
		files[i] = &file{name: input.GetName(), input: input, options: req.GetOptions(), report: &pb.FileReport{Name: input.GetName()}}
		if own := input.GetOptions(); own != nil {
			if err := ValidateOptions(fieldpath.Index("files", i)+".options", own); err != nil {
				return nil, err
			}
			files[i].options = &pb.CheckOptions{}
			overlay(files[i].options, req.GetOptions())
			overlay(files[i].options, own)
		}
	}
	return files, nil
}

// overlay replaces whole fields, where proto.Merge would join lists. MCM's flags each count as a field.
func overlay(base, top *pb.CheckOptions) {
	settings := proto.CloneOf(base.GetMcmSettings())
	top.ProtoReflect().Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		base.ProtoReflect().Set(field, value)
		return true
	})
	if settings != nil {
		proto.Merge(settings, top.GetMcmSettings())
		base.McmSettings = settings
	}
}

// ValidateOptions returns the refusal of options that stand at the given path, if they earn one.
func ValidateOptions(path string, options *pb.CheckOptions) error {
	for _, named := range []struct {
		tool        *release.Tool
		field, text string
	}{
		{release.Kops, "kopsVersion", options.GetKopsVersion()},
		{release.AWSProvider, "awsProviderVersion", options.GetAwsProviderVersion()},
		{release.GoogleProvider, "googleProviderVersion", options.GetGoogleProviderVersion()},
		{release.MCM, "mcmVersion", options.GetMcmVersion()},
	} {
		if _, err := named.tool.Parse(fieldpath.Key(path, named.field), named.text); err != nil {
			return err
		}
	}
	if now := options.GetNow(); now != nil && !now.IsValid() {
		return rule.Refuse(fieldpath.Key(path, "now"), "must lie between the years 1 and 9999")
	}
	var refusal *rule.Refusal
	if errors.As(machine.ValidateSettings(options.GetMcmSettings()), &refusal) {
		return rule.Refuse(fieldpath.Key(path, "mcmSettings")+strings.TrimPrefix(refusal.Field, "settings"), refusal.Reason)
	}
	return nil
}

// usedRelease is the upstream release that an object is judged for.
type usedRelease struct {
	text   string
	origin pb.ReleaseOrigin
}

func optionOrNewest(option string, tool *release.Tool) usedRelease {
	if option != "" {
		return usedRelease{option, pb.ReleaseOrigin_RELEASE_ORIGIN_OPTION}
	}
	return usedRelease{tool.Newest.String(), pb.ReleaseOrigin_RELEASE_ORIGIN_ASSUMED}
}
