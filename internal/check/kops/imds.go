package kops

// Requests for IMDS mode that stand where kOps does not read them.

import (
	"regexp"

	"github.com/plumbline-k8s/plumbline/internal/input"
)

// imdsRequest is enableSQSTerminationDraining set to false, in any likely spelling, outside a comment. It is sought in
// the text, because the tree has lost what stood under the earlier of two equal keys.
var imdsRequest = regexp.MustCompile(
	`(?im)(?:^|\s)#.*$|(sqs[\w-]*drain[\w-]*)["']?\s*:\s*(?:[&!]\S+\s+)?["']?(?:false|no|n|off)\b`)

func countIMDSRequests(f *input.File) int {
	count := 0
	for _, match := range imdsRequest.FindAllSubmatchIndex(f.Data, -1) {
		if isComment := match[2] < 0; !isComment {
			count++
		}
	}
	return count
}

func (b *nthBlock) selectsIMDS() bool {
	return b.spec != nil && b.spec.EnableSqsTerminationDraining != nil && !b.spec.GetEnableSqsTerminationDraining()
}

func (b *nthBlock) turnsScheduledDrainingOff() bool {
	return b.spec != nil && b.spec.EnableScheduledEventDraining != nil && !b.spec.GetEnableScheduledEventDraining()
}

// markStrayIMDSRequests sets mayMeanIMDS where the file asks for IMDS mode anywhere but in the block of another
// cluster: in a misplaced or repeated block, at the wrong depth, or in a second document for the same cluster.
func markStrayIMDSRequests(clusters []*cluster) {
	inPlace := map[*input.File]int{}
	inIMDSMode := map[nameInFile]bool{}
	for _, c := range clusters {
		if c.nth != nil && c.nth.selectsIMDS() {
			inIMDSMode[nameInFile{nameOf(c.subject), c.subject.File}] = true
			if c.manifest != nil { // a pasted block may be meant for any cluster
				inPlace[c.subject.File]++
			}
		}
	}
	written := map[*input.File]int{}
	for _, c := range clusters {
		// Only the deletion of that setting depends on the mode, so other blocks need no search.
		if c.nth == nil || !c.nth.turnsScheduledDrainingOff() || c.nth.selectsIMDS() {
			continue
		}
		file := c.subject.File
		if _, isCounted := written[file]; !isCounted {
			written[file] = countIMDSRequests(file)
		}
		if written[file] > inPlace[file] || inIMDSMode[nameInFile{nameOf(c.subject), file}] {
			c.nth.mayMeanIMDS = true
		}
	}
}
