package syntax

// Terragrunt's files.

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Config is what is read of a terragrunt.hcl, or of a file that one includes or reads.
type Config struct {
	Locals hclsyntax.Attributes
	// Inputs and Source are nil if they are not written.
	Inputs, Source *hclsyntax.Attribute
	// Includes and ExtraArguments are in the order of the file.
	Includes, ExtraArguments []*hclsyntax.Block
	// Dependencies is by label.
	Dependencies map[string]*hclsyntax.Block
}

// ParseConfig reads a file of Terragrunt's.
func ParseConfig(name string, text []byte) (*Config, *Error) {
	body, err := ParseBody(name, text)
	if err != nil {
		return nil, err
	}
	config := &Config{
		Locals:       hclsyntax.Attributes{},
		Inputs:       body.Attributes["inputs"],
		Dependencies: map[string]*hclsyntax.Block{},
	}
	for _, block := range body.Blocks {
		switch block.Type {
		case "locals":
			for _, local := range slices.SortedFunc(maps.Values(block.Body.Attributes), byPosition) {
				if config.Locals[local.Name] != nil {
					return nil, declaredTwice(local.NameRange, "local."+local.Name)
				}
				config.Locals[local.Name] = local
			}
		case "include":
			config.Includes = append(config.Includes, block)
		case "dependency":
			config.Dependencies[LabelOf(block)] = block
		case "terraform":
			config.addSettings(block)
		}
	}
	return config, nil
}

func (c *Config) addSettings(settings *hclsyntax.Block) {
	if source := settings.Body.Attributes["source"]; source != nil {
		c.Source = source
	}
	for _, block := range settings.Body.Blocks {
		if block.Type == "extra_arguments" {
			c.ExtraArguments = append(c.ExtraArguments, block)
		}
	}
}

// LabelOf returns a block's first label; "" if it has none.
func LabelOf(block *hclsyntax.Block) string {
	if len(block.Labels) == 0 {
		return ""
	}
	return block.Labels[0]
}
