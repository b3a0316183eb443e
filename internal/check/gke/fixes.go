package gke

import (
	"strings"
	"sync"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/edit"
	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// corrector returns what turns the corrections of the findings into fixes.
func (q *question) corrector(
	req *pb.NormalizeKubeletConfigRequest, facts kubelet.Facts, findings rule.Findings,
) func(rule.Correction) *pb.Fix {
	isSafe := sync.OnceValue(func() bool { return kubelet.CanBeCorrected(req, facts, findings) })
	return func(c rule.Correction) *pb.Fix {
		if !isSafe() {
			return nil
		}
		return q.correct(c)
	}
}

func (q *question) correct(c rule.Correction) *pb.Fix {
	if q.written == nil {
		return edit.InDocument(q.subject.In.File, q.locate(c.Field).At, c)
	}
	blocks := blockPaths[q.scope]
	return q.written.outer.Correct(blocks[len(blocks)-1]+strings.TrimPrefix(c.Field, "desired"), c)
}
