package release

import (
	"fmt"
	"iter"
)

// ReadTool reads the text of a tool's file.
var ReadTool = readTool

// Moves shifts each boundary of the tool one release up and one down, in turn, and puts it back afterwards.
func (t *Tool) Moves() iter.Seq[string] {
	return func(yield func(string) bool) {
		names := []string{"the newest verified release"}
		bounds := []*Version{&t.Newest}
		for _, b := range t.behaviours {
			for i := range b.ranges {
				names = append(names, b.Name, b.Name)
				bounds = append(bounds, &b.ranges[i].from, &b.ranges[i].until)
			}
		}
		for i, bound := range bounds {
			original := *bound
			if !original.named {
				continue
			}
			for _, moved := range original.neighbours() {
				*bound = moved
				goOn := yield(fmt.Sprintf("%s %s: %s moved to %s", t.Name, names[i], original, moved))
				*bound = original
				if !goOn {
					return
				}
			}
		}
	}
}

// neighbours takes 1.35.99 for the release before 1.36.0, as the cases do.
func (v Version) neighbours() [2]Version {
	up := v
	down := v
	up.parts[2]++
	for i := 2; i >= 0; i-- {
		if down.parts[i] > 0 {
			down.parts[i]--
			break
		}
		down.parts[i] = 99
	}
	return [2]Version{up, down}
}
