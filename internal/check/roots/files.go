package roots

// What becomes of the roots' files: checked, skipped or unreadable.

import (
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// fileUse is what the roots that use a file make of it. A module's files are used by every root that calls it.
type fileUse struct {
	// root is one of those roots, and one that is ours if any is.
	root                  *terraform.Root
	isChecked, mustBeRead bool
}

// settleFiles gives each file of a root its status.
func (l *loader) settleFiles(roots []*terraform.Root, files []*input.File) {
	uses := map[*input.File]*fileUse{}
	for root := range reader.Each(l.out, roots) {
		covered := l.coverage[root]
		isChecked := covered.isChecked()
		for _, f := range root.Files {
			if uses[f] == nil {
				uses[f] = &fileUse{root: root}
			}
			use := uses[f]
			if root.IsOurs {
				use.root = root
			}
			use.isChecked = use.isChecked || isChecked
			use.mustBeRead = use.mustBeRead || !covered.isLenient() && (root.IsOurs || !f.Discovered)
		}
	}
	hasNote := map[*terraform.Root]bool{}
	for f := range reader.Each(l.out, files) {
		use := uses[f]
		switch {
		case use == nil:
		case f.Fault == nil:
			use.settleSound(f)
		case use.mustBeRead, f.Fault.IsOpenFailure && !f.Discovered:
			f.MarkUnreadable(f.Fault)
		default:
			f.MarkSkipped(f.Fault.Problem)
			if use.root.IsOurs || !hasNote[use.root] {
				reportPassedOver(f, use.root, l.out)
			}
			hasNote[use.root] = true
		}
	}
}

func (use *fileUse) settleSound(f *input.File) {
	kind := terraform.DescribeFile(f)
	switch {
	case use.root.OnlyReads(f): // it is judged in its own right
	case use.isChecked:
		f.MarkChecked(kind)
	case !use.root.IsReadable:
		f.MarkSkipped(kind + " of a root with a file that could not be read")
	default:
		f.MarkSkipped(kind + " of a root in which nothing could be judged")
	}
}

func reportPassedOver(f *input.File, root *terraform.Root, out *reader.Results) {
	message := "This file was passed over: " + f.Fault.Problem + "."
	remedy := f.Fault.Remedy
	if !root.IsOurs {
		message += " Its root names no cluster or pool."
		remedy = "Nothing needs to be done for this check."
	}
	place := root.PlaceOf(f)
	place.Source.Position = f.Fault.At
	out.Report(notChecked.Finding("", message, rule.Say(remedy)), place)
}

func reportStray(stray terraform.Stray, out *reader.Results) {
	message := "This file sets variables of the root " + quote.Value(stray.Root.Folder()) +
		", but lies outside it, so its values were passed over."
	remedy := "Give it with --var-file " + quote.Word(stray.File.Name, "FILE") + ", or under varFiles in .plumbline.yaml."
	place := stray.Root.PlaceOf(stray.File)
	place.Source.Position = document.Position{Line: 1, Column: 1}
	if stray.IsChanged {
		message += " The change to it was not judged."
		place.Source.Value = "changed" // so that the base's note does not stand for this one
	}
	out.Report(notChecked.Finding("", message, rule.Say(remedy)), place)
}
