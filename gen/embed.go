// Package gen holds the code and the OpenAPI document that `make generate` makes from proto/.
// This file alone is written by hand: go:embed cannot reach here from another folder.
package gen

import _ "embed"

// OpenAPI describes the JSON routes, in OpenAPI 2.0.
//
//go:embed openapi/plumbline.swagger.json
var OpenAPI string
