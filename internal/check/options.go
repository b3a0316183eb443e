package check

import (
	"errors"
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/object"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/decision/replicas"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// Limits on what findings repeat, or are each compared with.
const (
	longestName   = 4096
	longestReason = 16 << 10
	mostWaivers   = 10_000
	// Matching tries every combination of a pattern's alternatives.
	mostAlternatives = 16
)

func checkLength(field, text string, most int) error {
	if len(text) > most {
		return rule.Refuse(field, fmt.Sprintf("is longer than the limit of %d bytes", most))
	}
	return nil
}

// acceptRequest validates all but the files' content, and returns the options that hold for each file.
func acceptRequest(req *pb.CheckRequest) (object.Options, error) {
	if len(req.GetFiles()) == 0 {
		return nil, rule.Refuse("files", "must hold at least one file")
	}
	if err := ValidateOptions("options", req.GetOptions()); err != nil {
		return nil, err
	}
	if len(req.GetWaivers()) > mostWaivers {
		return nil, rule.Refuse("waivers", fmt.Sprintf("holds more than the limit of %d", mostWaivers))
	}
	for i, w := range req.GetWaivers() {
		if err := ValidateWaiver(fieldpath.Index("waivers", i), w); err != nil {
			return nil, err
		}
		if w.GetUntil() != "" && req.GetOptions().GetNow() == nil {
			return nil, rule.Refuse("options.now", "is required when a waiver has until: a decision reads no clock")
		}
	}
	options := make([]*pb.CheckOptions, len(req.GetFiles()))
	for i, input := range req.GetFiles() {
		if err := checkLength(fieldpath.Index("files", i)+".name", input.GetName(), longestName); err != nil {
			return nil, err
		}
		if err := checkLength(fieldpath.Index("files", i)+".waiverPath", input.GetWaiverPath(), longestName); err != nil {
			return nil, err
		}
		options[i] = req.GetOptions()
		if own := input.GetOptions(); own != nil {
			if err := ValidateOptions(fieldpath.Index("files", i)+".options", own); err != nil {
				return nil, err
			}
			options[i] = &pb.CheckOptions{}
			overlay(options[i], req.GetOptions())
			overlay(options[i], own)
		}
	}
	return func(f *object.File) *pb.CheckOptions { return options[f.Index] }, nil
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
	filter := &pb.KopsUpdateFilter{InstanceGroups: options.GetInstanceGroups(), InstanceGroupRoles: options.GetInstanceGroupRoles()}
	if err := replicas.ValidateFilter(path, filter); err != nil {
		return err
	}
	if refusal, ok := errors.AsType[*rule.Refusal](machine.ValidateSettings(options.GetMcmSettings())); ok {
		return rule.Refuse(fieldpath.Key(path, "mcmSettings")+strings.TrimPrefix(refusal.Field, "settings"), refusal.Reason)
	}
	return nil
}
