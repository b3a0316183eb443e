package service

import (
	_ "embed"
	"sync"

	"go.yaml.in/yaml/v4"
)

// exampleFile holds one finding of every rule. It is a golden file: a test rewrites it from the cases.
//
//go:embed examples.yaml
var exampleFile []byte

type exampleFinding struct{ Case, Field, Message, Remedy string }

var exampleFindings = sync.OnceValue(func() (byRule map[string]exampleFinding) {
	if err := yaml.Load(exampleFile, &byRule); err != nil {
		panic(err)
	}
	return byRule
})
