package machine

import (
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"
)

// The range of a protobuf Timestamp.
var (
	earliest = time.Date(1, time.January, 1, 0, 0, 0, 0, time.UTC)
	latest   = time.Date(9999, time.December, 31, 23, 59, 59, 0, time.UTC)
)

// instant is a time that may be absent. Go's zero time can't stand for that: it is a valid Timestamp.
type instant struct {
	time.Time
	set bool
}

func at(t time.Time) instant { return instant{t.UTC(), true} }

func instantOf(t *timestamppb.Timestamp) instant {
	if t == nil {
		return instant{}
	}
	return at(t.AsTime())
}

func (i instant) or(fallback time.Time) time.Time {
	if i.set {
		return i.Time
	}
	return fallback
}

func (i instant) plus(t timeout) instant {
	end := later(i.Add(t.Duration), earliest)
	if end.After(latest) {
		end = latest
	}
	return at(end)
}

func (i instant) proto() *timestamppb.Timestamp {
	if !i.set {
		return nil
	}
	return timestamppb.New(i.Time)
}

func (i instant) String() string { return i.Format(time.RFC3339) }

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
