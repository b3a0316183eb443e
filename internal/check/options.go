package check

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/decision/replicas"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// Limits on what findings repeat, or are each compared with.
const (
	longestName   = 4096
	longestReason = 16 << 10
	mostWaivers   = 10_000
	mostVarFiles  = 100
	// Matching tries every combination of a pattern's alternatives.
	mostAlternatives = 16
)

func checkLength(field, text string, most int) error {
	if len(text) > most {
		return rule.Refuse(field, fmt.Sprintf("is longer than the limit of %d bytes", most))
	}
	return nil
}

// Accept validates all but the files' content, and returns the options that hold for each file.
func Accept(req *pb.CheckRequest) (reader.Options, error) {
	if len(req.GetFiles()) == 0 && req.GetBase() == nil {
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
	if err := validateSeverities(req.GetSeverities()); err != nil {
		return nil, err
	}
	sent := map[string]bool{}
	for _, given := range req.GetFiles() {
		sent[input.CleanPath(given.GetName())] = true
	}
	if err := checkVarFiles("options", req.GetOptions(), sent); err != nil {
		return nil, err
	}
	for i, given := range req.GetFiles() {
		field := fieldpath.Index("files", i)
		if given.GetUnchanged() {
			return nil, rule.Refuse(field+".unchanged", "is only for a file of the base")
		}
		if err := cmp.Or(validateFile(field, given), checkVarFiles(field+".options", given.GetOptions(), sent)); err != nil {
			return nil, err
		}
	}
	ownOptions := optionsOfFiles(req.GetFiles(), req.GetOptions())
	return func(f *input.File) *pb.CheckOptions {
		if f.IsInBase { // the change deletes it
			return req.GetOptions()
		}
		return ownOptions(f)
	}, nil
}

func validateFile(field string, given *pb.InputFile) error {
	err := cmp.Or(
		checkLength(field+".name", given.GetName(), longestName),
		checkLength(field+".waiverPath", given.GetWaiverPath(), longestName),
		checkLength(field+".repositoryPath", given.GetRepositoryPath(), longestName),
	)
	if err != nil || given.GetOptions() == nil {
		return err
	}
	return ValidateOptions(field+".options", given.GetOptions())
}

// optionsOfFiles lays each file's own options over those that all share.
func optionsOfFiles(inputs []*pb.InputFile, shared *pb.CheckOptions) reader.Options {
	options := make([]*pb.CheckOptions, len(inputs))
	for i, given := range inputs {
		options[i] = shared
		if own := given.GetOptions(); own != nil {
			options[i] = &pb.CheckOptions{}
			overlay(options[i], shared)
			overlay(options[i], own)
		}
	}
	return func(f *input.File) *pb.CheckOptions { return options[f.Index] }
}

func checkVarFiles(path string, options *pb.CheckOptions, sent map[string]bool) error {
	for i, name := range options.GetTerraform().GetVarFiles() {
		if !sent[input.CleanPath(name)] {
			return rule.Refuse(fieldpath.Index(path+".terraform.varFiles", i), "must be the name of a file in the request")
		}
	}
	return nil
}

// overlayTerraform replaces whole fields, and shares what it does not replace.
func overlayTerraform(base, top *pb.TerraformOptions) *pb.TerraformOptions {
	if base == nil || top == nil {
		return cmp.Or(top, base)
	}
	merged := &pb.TerraformOptions{}
	for _, layer := range []*pb.TerraformOptions{base, top} {
		for field, value := range layer.ProtoReflect().Range {
			merged.ProtoReflect().Set(field, value)
		}
	}
	return merged
}

// overlay replaces whole fields, where proto.Merge would join lists.
// MCM's flags and Terraform's options each count as a field.
func overlay(base, top *pb.CheckOptions) {
	settings := proto.CloneOf(base.GetMcmSettings())
	terraform := overlayTerraform(base.GetTerraform(), top.GetTerraform())
	top.ProtoReflect().Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		base.ProtoReflect().Set(field, value)
		return true
	})
	base.Terraform = terraform
	if settings != nil {
		proto.Merge(settings, top.GetMcmSettings())
		base.McmSettings = settings
	}
}

// ValidateOptions returns the refusal of options that stand at the given path, if they earn one.
func ValidateOptions(path string, options *pb.CheckOptions) error {
	for _, option := range reader.ReleaseOptions {
		if _, err := option.Tool.Parse(fieldpath.Key(path, option.Field), option.Get(options)); err != nil {
			return err
		}
	}
	if now := options.GetNow(); now != nil && !now.IsValid() {
		return rule.Refuse(fieldpath.Key(path, "now"), "must lie between the years 1 and 9999")
	}
	if pb.TerraformMode_name[int32(options.GetTerraform().GetMode())] == "" {
		return rule.Refuse(fieldpath.Key(path, "terraform")+".mode", "is not a TerraformMode")
	}
	if len(options.GetTerraform().GetVarFiles()) > mostVarFiles {
		reason := fmt.Sprintf("holds more than the limit of %d", mostVarFiles)
		return rule.Refuse(fieldpath.Key(path, "terraform")+".varFiles", reason)
	}
	filter := &pb.KopsUpdateFilter{
		InstanceGroups:     options.GetInstanceGroups(),
		InstanceGroupRoles: options.GetInstanceGroupRoles(),
	}
	if err := replicas.ValidateFilter(path, filter); err != nil {
		return err
	}
	if refusal, ok := errors.AsType[*rule.Refusal](machine.ValidateSettings(options.GetMcmSettings())); ok {
		return rule.Refuse(fieldpath.Key(path, "mcmSettings")+strings.TrimPrefix(refusal.Field, "settings"), refusal.Reason)
	}
	return nil
}
