package limit

import (
	"fmt"
	"sync/atomic"
)

// Quota is how many values, such as the nodes of a document or the messages of a request, one call may build. A
// request's size is no guide to that: two bytes on the wire can become two hundred in memory. It never waits. A nil
// Quota grants everything.
type Quota struct {
	size     int64
	taken    atomic.Int64
	wasShort atomic.Bool
}

// NewQuota returns a quota of so many values.
func NewQuota(values int64) *Quota { return &Quota{size: values} }

// Take takes all of the values or none.
func (q *Quota) Take(values int) error {
	if q == nil {
		return nil
	}
	taken := q.taken.Add(int64(values))
	if taken <= q.size {
		return nil
	}
	q.Give(values)
	q.wasShort.Store(true)
	problem := fmt.Sprintf("the request holds more than the %d values that one call may have", q.size)
	return &Exceeded{Flag: MemoryBudgetFlag, Problem: problem}
}

// Give returns values that are no longer held.
func (q *Quota) Give(values int) {
	if q != nil {
		q.taken.Add(-int64(values))
	}
}

// WasShort reports whether anything was refused.
func (q *Quota) WasShort() bool { return q != nil && q.wasShort.Load() }
