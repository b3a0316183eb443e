package check

// Terraform's files that the caller has listed without their content, since they may hold secrets.

import (
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

const sendWithheld = "To send it, give a Terraform mode, as with --terraform-mode standard. " +
	"To leave Terraform's source unchecked, give the mode off."

var (
	withheldCluster = &diagnose.Diagnosis{
		Problem:       "it names a cluster or a pool, but may hold secrets and was not sent",
		Remedy:        sendWithheld,
		IsOpenFailure: true,
	}
	withheldUnit = &diagnose.Diagnosis{
		Problem:       "it or a file that it includes may name a cluster or a pool, but it may hold secrets and was not sent",
		Remedy:        sendWithheld,
		IsOpenFailure: true,
	}
	withheldCompanion = &diagnose.Diagnosis{
		Problem:       "it belongs with a file that was named, but may hold secrets and was not sent",
		Remedy:        sendWithheld,
		IsOpenFailure: true,
	}
)

// markWithheld skips the withheld files. One that lies beside source that was sent is unreadable instead, because the
// rest of its root would be judged wrongly without it.
func markWithheld(files []*file) {
	hasSentSource := map[string]bool{}
	for _, f := range files {
		if len(f.Data) > 0 && tfname.IsSource(f.Path()) {
			hasSentSource[f.Folder()] = true
		}
	}
	for _, f := range files {
		if f.given.GetWithheld() == nil {
			continue
		}
		if hasSentSource[f.Folder()] {
			f.MarkUnreadable(withheldCompanion)
		} else {
			f.MarkSkipped("one of Terraform's files, which may hold secrets and was not sent")
		}
	}
}

// failIfWithheldCluster makes a withheld file that names a cluster unreadable. It comes after the readers, so that no
// mode can turn it into a note: a gate never passes what it did not see.
func (f *file) failIfWithheldCluster() {
	switch {
	case !f.given.GetWithheld().GetNamesCluster():
	case tfname.IsUnit(f.Path()):
		f.MarkUnreadable(withheldUnit)
	default:
		f.MarkUnreadable(withheldCluster)
	}
}
