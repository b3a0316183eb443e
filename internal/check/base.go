package check

// Loading both sides of a change: the files as they are, and their base.

import (
	"bytes"
	"context"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
	"github.com/plumbline-k8s/plumbline/internal/terraform/reach"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// base is the files as they were, loaded.
type base struct {
	*Inventory
	options reader.Options
}

// loadChange is Load for a request that has a base. Terraform's files that the change can't bear on are not parsed.
func loadChange(
	ctx context.Context, req *pb.CheckRequest, options reader.Options, limits limit.Limits,
) (*Inventory, error) {
	baseInputs, changed, err := compareInputs(req)
	if err != nil {
		return nil, err
	}
	files, err := listFiles(req.GetFiles(), options, limits)
	if err != nil {
		return nil, err
	}
	terraformFiles, others := splitTerraformFiles(files)
	if err := readAll(ctx, others, limits); err != nil {
		return nil, err
	}
	reached, err := reach.Find(ctx, reach.Change{
		Files:   req.GetFiles(),
		Base:    baseInputs,
		Options: req.GetOptions(),
		Changed: changed,
		Plans:   pathsWith(others, terraform.PlanKind),
		States:  pathsWith(others, terraform.StateKind),
	}, limits)
	if err != nil {
		return nil, err
	}
	markChange(files, changed, reached)
	if err := readAll(ctx, terraformFiles, limits); err != nil {
		return nil, err
	}

	former, err := loadBase(ctx, withWhatExists(baseInputs, files), req.GetOptions(), changed, reached, limits)
	if err != nil {
		return nil, err
	}
	inventory, err := join(ctx, files, &reader.Inputs{Base: former.inputs}, limits)
	if err != nil {
		return nil, err
	}
	inventory.base = former
	for _, f := range former.files { // a deletion stands in a file that only the base has
		if inventory.files[f.Name] == nil {
			inventory.notePaths(f)
		}
	}
	inventory.untouchedRoots = reached.UntouchedRoots
	return inventory, nil
}

// compareInputs returns the base's files, each with its content, and the paths of the files that differ between the
// two sides. A file whose own options differ counts as changed.
func compareInputs(req *pb.CheckRequest) (baseInputs []*pb.InputFile, changed map[string]bool, err error) {
	current := map[string]*pb.InputFile{}
	changed = map[string]bool{}
	for _, given := range req.GetFiles() {
		current[input.CleanPath(given.GetName())] = given
		changed[input.CleanPath(given.GetName())] = true
	}
	for i, given := range req.GetBase().GetFiles() {
		field := fieldpath.Index("base.files", i)
		if err := validateFile(field, given); err != nil {
			return nil, nil, err
		}
		path := input.CleanPath(given.GetName())
		now := current[path]
		if given.GetUnchanged() && now == nil {
			return nil, nil, rule.Refuse(field+".unchanged", "is set, but files has none of that name")
		}
		changed[path] = now == nil || !isSameContent(given, now) || !proto.Equal(given.GetOptions(), now.GetOptions())
		if given.GetUnchanged() {
			given = withContentOf(given, now)
		}
		baseInputs = append(baseInputs, given)
	}
	return baseInputs, changed, nil
}

// isSameContent is false where it can't be told. A named file that is missing on both sides is a mistake to report.
func isSameContent(former, now *pb.InputFile) bool {
	switch now.GetContent().(type) {
	case *pb.InputFile_OpenFailure:
		return former.GetUnchanged() && now.GetDiscovered()
	case *pb.InputFile_Withheld:
		return former.GetUnchanged()
	case *pb.InputFile_SkipReason:
		return former.GetUnchanged() || former.GetSkipReason() != ""
	default:
		isRead := former.GetOpenFailure() == nil && former.GetWithheld() == nil && former.GetSkipReason() == ""
		return former.GetUnchanged() ||
			isRead && former.GetLinkTarget() == now.GetLinkTarget() && bytes.Equal(dataOf(former), dataOf(now))
	}
}

func withContentOf(given, other *pb.InputFile) *pb.InputFile {
	return &pb.InputFile{
		Name:           given.GetName(),
		Content:        other.GetContent(),
		Options:        given.GetOptions(),
		Discovered:     other.GetDiscovered(),
		WaiverPath:     other.GetWaiverPath(),
		RepositoryPath: other.GetRepositoryPath(),
	}
}

func splitTerraformFiles(files []*file) (terraformFiles, others []*file) {
	for _, f := range files {
		if tfname.IsTerraforms(f.Path()) {
			terraformFiles = append(terraformFiles, f)
		} else {
			others = append(others, f)
		}
	}
	return terraformFiles, others
}

func (f *file) holds(kinds ...input.Kind) bool {
	return slices.ContainsFunc(f.objects, func(o *input.Object) bool { return slices.Contains(kinds, o.Kind) })
}

func pathsWith(files []*file, kind input.Kind) []string {
	var paths []string
	for _, f := range files {
		if f.holds(kind) {
			paths = append(paths, f.Path())
		}
	}
	return paths
}

func markChange(files []*file, changed map[string]bool, reached *reach.Result) {
	for _, f := range files {
		f.IsCompared = true
		f.IsUnchanged = !changed[f.Path()]
		f.IsInUntouchedRoot = reached.IsUntouched(f.Path())
	}
}

// withWhatExists gives the base the present state in place of its own, and the descriptions that it lacks, so that
// both sides are judged against the same things that run. It drops the plans, which belong to the change.
func withWhatExists(baseInputs []*pb.InputFile, files []*file) []*pb.InputFile {
	var descriptionKinds []input.Kind
	for _, r := range readers {
		descriptionKinds = append(descriptionKinds, r.Descriptions...)
	}
	isPresentOnly := map[string]bool{}
	for _, f := range files {
		isPresentOnly[f.Path()] = f.holds(terraform.PlanKind, terraform.StateKind)
	}
	var kept []*pb.InputFile
	isKept := map[string]bool{}
	for _, given := range baseInputs {
		if path := input.CleanPath(given.GetName()); !isPresentOnly[path] && !tfname.IsState(path) {
			kept = append(kept, given)
			isKept[path] = true
		}
	}
	for _, f := range files {
		if !isKept[f.Path()] && (f.holds(terraform.StateKind) || f.holds(descriptionKinds...)) {
			kept = append(kept, f.given)
		}
	}
	return kept
}

// loadBase takes the base for its own base, so that it is judged as a change that changes nothing.
func loadBase(
	ctx context.Context, inputs []*pb.InputFile, shared *pb.CheckOptions, changed map[string]bool,
	reached *reach.Result, limits limit.Limits,
) (*base, error) {
	inputs = slices.DeleteFunc(inputs, func(given *pb.InputFile) bool {
		path := input.CleanPath(given.GetName())
		return tfname.IsTerraforms(path) && reached.IsUntouched(path)
	})
	options := optionsOfFiles(inputs, shared)
	files, err := listFiles(inputs, options, limits)
	if err != nil {
		return nil, err
	}
	markChange(files, changed, reached)
	for _, f := range files {
		f.IsInBase = true
	}
	if err := readAll(ctx, files, limits); err != nil {
		return nil, err
	}
	in := &reader.Inputs{}
	in.Base = in
	inventory, err := join(ctx, files, in, limits)
	return &base{inventory, options}, err
}
