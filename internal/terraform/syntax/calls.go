package syntax

import (
	"maps"
	"slices"
)

// ModuleSources returns the source of each module that a folder's files call, sorted. The files are in name order.
// Unlike NewModule it takes files that contradict each other, and any subset of a module's files.
func ModuleSources(files []*File) []string {
	byCall := map[string]string{}
	for call := range blocksInMergeOrder(files, "module") {
		if source := Text(Expression(call, "source")); source != "" {
			byCall[call.Labels[0]] = source
		}
	}
	return slices.Compact(slices.Sorted(maps.Values(byCall)))
}
