// Package limit holds the bounds on what one call may ask.
package limit

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// The flags that set the limits. A refusal names its flag, and metrics count refusals by it.
const (
	RequestSizeFlag  = "max-request-size"
	JSONSizeFlag     = "max-json-size"
	YAMLSizeFlag     = "max-yaml-size"
	NestingFlag      = "max-nesting"
	AliasNodesFlag   = "max-alias-nodes"
	BatchFlag        = "max-batch"
	InFlightFlag     = "max-in-flight"
	MemoryBudgetFlag = "memory-budget"
	ReplySizeFlag    = "max-reply-size"
	WriteTimeoutFlag = "write-timeout"
	ReadTimeoutFlag  = "read-timeout"
)

// Flags are those whose limits can make a server refuse a call.
var Flags = []string{
	RequestSizeFlag, ReplySizeFlag, NestingFlag, BatchFlag, InFlightFlag, MemoryBudgetFlag, ReadTimeoutFlag,
}

// Defaults that the clients share with the server.
const (
	DefaultRequestSize = 64 * MiB
	DefaultBatch       = 10_000
)

// Limits bound the content of a call.
type Limits struct {
	JSONSize, YAMLSize Size
	Nesting            int
	AliasNodes         int
	Batch              int
	// ReplySize bounds a reply in protobuf's encoding.
	ReplySize Size
	// Values is what one call may still build from its request; nil for no bound.
	Values *Quota
}

// Local returns the defaults for a process that decides for itself.
func Local() Limits {
	return Limits{
		JSONSize:   512 * MiB,
		YAMLSize:   64 * MiB,
		Nesting:    200,
		AliasNodes: 1_000_000,
		Batch:      DefaultBatch,
		ReplySize:  math.MaxInt64,
	}
}

// Shared returns the defaults for a server, where the size of a request bounds its JSON files.
func Shared() Limits {
	limits := Local()
	limits.JSONSize = math.MaxInt64
	limits.YAMLSize = 16 * MiB
	return limits
}

// Exceeded is the error for a call that passes a limit.
type Exceeded struct {
	Flag    string
	Problem string
	// Busy is true if the load is at fault, and the same call may pass later.
	Busy bool
	// Slow is true if the caller took too long.
	Slow bool
}

func (e *Exceeded) Error() string { return e.Problem + " (--" + e.Flag + ")" }

// TooDeep is the error for a request that passes the limit on nesting.
func TooDeep(limit int) error {
	return &Exceeded{Flag: NestingFlag, Problem: fmt.Sprintf("the request is nested more than %d levels deep", limit)}
}

// CheckReply returns the error for a reply that has grown past the limit.
func (l Limits) CheckReply(size Size) error {
	if size <= l.ReplySize {
		return nil
	}
	return &Exceeded{
		Flag:    ReplySizeFlag,
		Problem: fmt.Sprintf("the reply would be larger than the limit of %s: ask for less at a time", l.ReplySize),
	}
}

// Size is a number of bytes. It is a flag value that takes "64MiB" and the like.
type Size int64

// Units of Size.
const (
	KiB Size = 1 << (10 * (iota + 1))
	MiB
	GiB
)

var units = []struct {
	suffix string
	size   Size
}{{"GiB", GiB}, {"MiB", MiB}, {"KiB", KiB}, {"Gi", GiB}, {"Mi", MiB}, {"Ki", KiB}, {"B", 1}, {"", 1}}

func (s Size) String() string {
	for _, unit := range units[:3] {
		if s >= unit.size && s%unit.size == 0 {
			return strconv.FormatInt(int64(s/unit.size), 10) + unit.suffix
		}
	}
	return strconv.FormatInt(int64(s), 10) + "B"
}

// Set reads a flag's value.
func (s *Size) Set(text string) error {
	for _, unit := range units {
		digits, found := strings.CutSuffix(text, unit.suffix)
		n, err := strconv.ParseInt(strings.TrimSpace(digits), 10, 64)
		if found && err == nil && n > 0 && n <= math.MaxInt64/int64(unit.size) {
			*s = Size(n) * unit.size
			return nil
		}
	}
	return fmt.Errorf("want a positive size in bytes, KiB, MiB or GiB, such as %s", DefaultRequestSize)
}

// Type names the value in a command's help.
func (*Size) Type() string { return "size" }
