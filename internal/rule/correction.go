package rule

// Action is the kind of a Correction.
type Action uint8

// The actions.
const (
	// Delete removes the key.
	Delete Action = iota + 1
	// Rename gives the key the name in Text.
	Rename
	// Assign gives the key the value in Text.
	// That is a boolean, a number or a quoted string, which YAML, JSON and HCL write alike.
	Assign
)

// Correction is a change that removes a finding and leaves the user no choice to make. It knows paths, and no bytes.
type Correction struct {
	Action Action
	// Field is the path in the request of what changes.
	Field string
	Text  string
}
