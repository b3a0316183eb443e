package eval

// fileset, for the patterns whose files every client sends.

import (
	"path"
	"regexp"

	"github.com/zclconf/go-cty/cty"
)

// listablePattern has stars only in its last part, which ends as the name of YAML or JSON does. A request may hold just
// some of the files that another pattern fits, and the rest would then seem to be deleted.
var listablePattern = regexp.MustCompile(`^([\w.-]+/)*([\w.-]*\*)+\.(ya?ml|json)$`)

var notListed = &Cause{Reason: `it depends on the function "fileset", and the files that this finds are not known`}

// fileSet is never empty, since files that were not sent may exist.
func (run *evaluation) fileSet(arguments []cty.Value) (cty.Value, error) {
	const mostFiles = 1000 // a client sends no more for one pattern
	folder, err := textArgument(arguments, 2, 2)
	if err != nil || !folder.value.IsKnown() || !arguments[1].IsKnown() {
		return cty.DynamicVal, err
	}
	s := run.frame.scope
	pattern := Value{value: arguments[1]}.Text()
	if s.root.Files == nil || s.config != nil || !listablePattern.MatchString(pattern) {
		return run.unknownFor(notListed), nil
	}
	s.root.trace.add(s, path.Join(folder.Text(), pattern))
	var names []cty.Value
	for _, name := range s.root.Files.List(s.locate(path.Join(folder.Text(), path.Dir(pattern))), path.Base(pattern)) {
		names = append(names, cty.StringVal(path.Join(path.Dir(pattern), name)))
	}
	if len(names) == 0 || len(names) >= mostFiles {
		return run.unknownFor(notListed), nil
	}
	return cty.SetVal(names), nil
}
