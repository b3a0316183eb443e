package server

// Decoding, deciding and encoding take place in a lane, whose limits keep a call within a fixed share of the memory
// budget.

import (
	"context"
	"errors"
	"time"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

// bytesPerValue is what a decoded message or a document's node takes, with what is made from it.
const bytesPerValue = 256

var errTurnOver = &limit.Exceeded{
	Flag:    limit.MemoryBudgetFlag,
	Problem: "the request takes longer than one call may keep its share of the memory: send less at a time",
}

// lane is a number of places in which calls of one size may work.
type lane struct {
	// share is the memory of one call. The request and the reply may each be an eighth of it.
	share int64
	// turn is how long one call may work.
	turn  time.Duration
	slots chan struct{}
}

// newLanes shares out five eighths of the budget: to many small calls, two medium ones and one large.
func newLanes(budget int64) []*lane {
	const leastShare = int64(2 * limit.MiB)
	return []*lane{
		{share: max(budget/512, leastShare), turn: 2 * time.Second, slots: make(chan struct{}, 32)},
		{share: max(budget/32, leastShare), turn: 10 * time.Second, slots: make(chan struct{}, 2)},
		{share: max(budget/2, leastShare), turn: time.Minute, slots: make(chan struct{}, 1)},
	}
}

// inSmallestLane does the work in the first lane that fits its body. If that lane's limits stop it, it starts afresh in
// the next: every RPC is a pure function. So a call never holds one lane while it waits for another.
func (s *server) inSmallestLane(
	ctx context.Context, bodySize int64, work func(context.Context, limit.Limits) error,
) error {
	for i, l := range s.lanes {
		isLast := i == len(s.lanes)-1
		if bodySize > l.share/8 && !isLast {
			continue
		}
		limits := s.config.limits()
		limits.Values = limit.NewQuota(l.share / bytesPerValue)
		limits.ReplySize = limit.Size(min(l.share/8, s.config.MaxReplySize))
		err := s.inLane(ctx, l, func(ctx context.Context) error { return work(ctx, limits) })

		exceeded, passedLimit := errors.AsType[*limit.Exceeded](err)
		laneBoundsReply := int64(limits.ReplySize) < s.config.MaxReplySize
		replyOutgrewLane := passedLimit && exceeded.Flag == limit.ReplySizeFlag && laneBoundsReply
		if isLast && replyOutgrewLane {
			exceeded.Flag = limit.MemoryBudgetFlag
		}
		outgrewLane := replyOutgrewLane || limits.Values.WasShort() || errors.Is(err, errTurnOver)
		if isLast || !outgrewLane {
			return err
		}
	}
	panic("server: there is no lane")
}

func (s *server) inLane(ctx context.Context, l *lane, work func(context.Context) error) error {
	if l != s.lanes[0] {
		// Larger calls queue, and while they do they must not fill every place in flight.
		defer s.largeInFlight.Add(-1)
		inFlight := s.largeInFlight.Add(1)
		if inFlight > int64(s.config.MaxInFlight+1)/2 {
			return busy(limit.InFlightFlag, "large requests fill their half of the calls in flight")
		}
	}
	if err := l.takeSlot(ctx, s.config.ReadTimeout); err != nil {
		return err
	}
	defer func() { <-l.slots }()
	ctx, cancel := context.WithTimeoutCause(ctx, l.turn, errTurnOver)
	defer cancel()
	err := work(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return context.Cause(ctx)
	}
	return err
}

func (l *lane) takeSlot(ctx context.Context, longestWait time.Duration) error {
	select {
	case l.slots <- struct{}{}: // nearly every call finds a place at once, and needs no timer
		return nil
	default:
	}
	select {
	case l.slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(longestWait):
		return errMemoryInUse
	}
}
