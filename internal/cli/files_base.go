package cli

// The flags that name the base of a change, and the base in a request.

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli/git"
	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
)

type baseFlags struct {
	revision, folder string
}

func (b *baseFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&b.revision, "base", "",
		"judge only the change since the merge base of this Git `revision` and HEAD")
	flags.StringVar(&b.folder, "base-dir", "",
		"judge only the change from this `folder`, which stands for the working folder as it was")
}

// open returns nil if no base is named. The caller calls release once it has read the base's files.
func (b *baseFlags) open(ctx context.Context, flags *pflag.FlagSet) (base *walk.Base, release func(), err error) {
	hasRevision, hasFolder := flags.Changed("base"), flags.Changed("base-dir")
	if hasRevision && hasFolder { // a flag wins over a variable
		hasRevision = !isFromEnvironment(flags.Lookup("base"))
		hasFolder = !isFromEnvironment(flags.Lookup("base-dir"))
		if hasRevision == hasFolder {
			return nil, nil, errors.New("give --base or --base-dir, not both")
		}
	}
	switch {
	case hasRevision:
		return b.openRevision(ctx)
	case hasFolder:
		base, err = b.openFolder()
	}
	return base, func() {}, err
}

func (b *baseFlags) openFolder() (*walk.Base, error) {
	if b.folder == "" {
		return nil, errors.New("--base-dir is empty; name the folder that stands for the working folder as it was")
	}
	base, err := walk.FolderBase(b.folder)
	if err != nil {
		return nil, fmt.Errorf("--base-dir %s: %w", walk.Name(b.folder), errors.Unwrap(err))
	}
	return base, nil
}

func (b *baseFlags) openRevision(ctx context.Context) (base *walk.Base, release func(), err error) {
	if b.revision == "" { // as from a variable that CI did not set, which must not pass for no base
		return nil, nil, errors.New("--base is empty; name a branch or a commit, such as origin/main")
	}
	repository, err := git.Open(ctx)
	if errors.Is(err, git.ErrNoRepository) {
		return nil, nil, fmt.Errorf("--base: %w; --base-dir needs none", err)
	}
	if err != nil {
		return nil, nil, gitFailure(err)
	}
	revision, err := repository.Base(ctx, b.revision)
	if err != nil {
		repository.Close()
		return nil, nil, gitFailure(err)
	}
	return walk.RevisionBase(revision), repository.Close, nil
}

func gitFailure(err error) error {
	return withExitCode(exitCouldNotCheck, fmt.Errorf("--base: %w", err))
}

// baseFor returns the base as it may be sent with some files, which are the run's own or edited copies; nil if the run
// has no base. A file that --fix has edited is no longer the same on both sides.
func (r *filesRun) baseFor(files []*pb.InputFile) *pb.Base {
	if r.request.GetBase() == nil {
		return nil
	}
	unedited := map[string]*pb.InputFile{}
	for i, original := range r.request.GetFiles() {
		if files[i] != original {
			unedited[original.GetName()] = original
		}
	}
	former := slices.Clone(r.request.GetBase().GetFiles())
	for i, f := range former {
		if original := unedited[f.GetName()]; original != nil && f.GetUnchanged() {
			former[i] = proto.CloneOf(f)
			former[i].Content = original.GetContent()
		}
	}
	return &pb.Base{Files: r.files.ScreenBase(former)}
}
