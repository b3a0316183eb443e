package gke

import (
	"strings"
	"sync"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/edit"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// offerFixes takes the findings before they are placed.
func (q *question) offerFixes(req *pb.NormalizeKubeletConfigRequest, origin kubelet.Origin, findings rule.Findings, out *reader.Results) {
	var corrections func() rule.Corrections
	for _, f := range findings {
		if !kubelet.MayBeCorrected(f) || q.written == nil && q.systemConfig == nil {
			continue
		}
		if corrections == nil {
			unplaced := findings.Clone()
			corrections = sync.OnceValue(func() rule.Corrections { return kubelet.Correct(req, origin, unplaced) })
		}
		key := rule.KeyOf(f)
		out.Offer(f, func() *pb.Fix {
			if c, found := corrections()[key]; found {
				return q.correct(c)
			}
			return nil
		})
	}
}

func (q *question) correct(c rule.Correction) *pb.Fix {
	if q.written == nil {
		return edit.InDocument(q.subject.In.File, q.locate(c.Field).At, c)
	}
	blocks := blockPaths[q.scope]
	return q.written.outer.Correct(blocks[len(blocks)-1]+strings.TrimPrefix(c.Field, "desired"), c)
}
