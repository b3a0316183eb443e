// Package samples holds what a schema leaves unsaid: which values are valid, and which siblings they need.
package samples

import (
	"embed"
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"go.yaml.in/yaml/v4"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/schema"
)

//go:embed *.yaml
var files embed.FS

// Table is the samples of one provider.
type Table struct {
	// Settings is a provider block with which the provider plans without a cloud.
	Settings schema.Object `yaml:"settings"`
	// Kinds lists the resource types to probe.
	Kinds []string `yaml:"kinds"`
	// Paths holds each sample under the end of the paths to which it applies. A whole path begins with its kind.
	Paths map[string]Sample `yaml:"paths"`
}

// Sample says how to write one resource, block or attribute. Whatever a release lacks is left out.
type Sample struct {
	// Values is an attribute's two valid values, A and B, or the only one.
	Values []any `yaml:"values"`
	// Holds is what a resource or block needs beyond the fields that the schema requires.
	Holds schema.Object `yaml:"holds"`
	// With is the siblings that must be there.
	With schema.Object `yaml:"with"`
	// Without is the siblings that must not be there.
	Without []string `yaml:"without"`
	// Resource is the arguments that must be at the top of the resource.
	Resource schema.Object `yaml:"resource"`
	// Stored is what the cloud reports for a computed block that was never written. Without it that is no block.
	Stored schema.Object `yaml:"stored"`
	// Skip is the reason not to probe the field.
	Skip string `yaml:"skip"`
}

// Load returns the table of a provider, such as "aws".
func Load(provider string) (Table, error) {
	content, err := files.ReadFile(provider + ".yaml")
	if err != nil {
		return Table{}, fmt.Errorf("there are no samples for the provider %q: %w", provider, err)
	}
	var table Table
	err = yaml.Load(content, &table, yaml.WithKnownFields())
	if err != nil {
		return Table{}, fmt.Errorf("%s.yaml: %w", provider, err)
	}
	return table, nil
}

// For returns the sample with the longest key that ends the path, or an empty one.
func (t Table) For(path string) Sample {
	for path != "" {
		sample, found := t.Paths[path]
		if found {
			return sample
		}
		_, path, _ = strings.Cut(path, ".")
	}
	return Sample{}
}

// ValuesOf returns the sample's values, or else two of the attribute's type. So a new attribute that takes
// any value is probed without a sample.
func (s Sample) ValuesOf(valueType cty.Type) []any {
	if len(s.Values) > 0 {
		return s.Values
	}
	switch {
	case valueType == cty.Bool:
		return []any{false, true}
	case valueType == cty.Number:
		return []any{2, 4}
	case valueType.IsMapType():
		return []any{schema.Object{"team": "a"}, schema.Object{"team": "b"}}
	case valueType.IsCollectionType():
		elements := s.ValuesOf(valueType.ElementType())
		return []any{elements[:1], elements}
	default:
		return []any{"alpha", "beta"}
	}
}
