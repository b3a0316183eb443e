// Package row defines what the probe records of each pair, and its file of JSON lines.
package row

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/schema"
)

// Change is the way in which a pair's two halves differ.
type Change string

// The changes of an attribute, and of a block.
const (
	ChangeValue Change = "change"
	Add         Change = "add"
	Remove      Change = "remove"
	AddBlock    Change = "add-block"
	RemoveBlock Change = "remove-block"
)

// Outcome is what Terraform plans.
type Outcome string

// The outcomes.
const (
	None    Outcome = "none"
	Update  Outcome = "update"
	Replace Outcome = "replace"
)

// Row is one change to one resource, and what a provider release made of it.
type Row struct {
	Kind    string `json:"kind"`
	Release string `json:"release"`
	// Path has no indexes, as in "node_config.machine_type".
	Path   string `json:"path"`
	Change Change `json:"change"`
	// From and To are what is written at the path; nil is unwritten.
	From    any     `json:"from"`
	To      any     `json:"to"`
	Outcome Outcome `json:"outcome"`
	// Forces is the paths that caused a replacement, if neither Path nor anything under it did.
	Forces []string `json:"forces,omitempty"`
	// Invented is true if the provider computes the earlier value, and the probe made one up.
	Invented bool `json:"invented,omitempty"`
	// Before is the attributes in the state.
	Before schema.Object `json:"before"`
	// After is the configuration.
	After schema.Object `json:"after"`
}

// Write writes each row on a line.
func Write(w io.Writer, rows []Row) error {
	encoder := json.NewEncoder(w)
	for _, row := range rows {
		err := encoder.Encode(row)
		if err != nil {
			return err
		}
	}
	return nil
}

// Read reads what Write wrote. It refuses a row without its whole pair, which would be taken for a creation or a
// deletion, and a file without rows, which would agree with any table.
func Read(r io.Reader) ([]Row, error) {
	decoder := json.NewDecoder(r)
	var rows []Row
	for {
		var row Row
		err := decoder.Decode(&row)
		switch {
		case errors.Is(err, io.EOF) && len(rows) == 0:
			return nil, errors.New("there are no rows")
		case errors.Is(err, io.EOF):
			return rows, nil
		case err != nil:
			return nil, fmt.Errorf("row %d: %w", len(rows)+1, err)
		case row.Before == nil || row.After == nil || row.Release == "":
			return nil, fmt.Errorf("row %d lacks before, after or release", len(rows)+1)
		}
		rows = append(rows, row)
	}
}
