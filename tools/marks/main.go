// Command marks copies the table of package marks into the Python and TypeScript clients.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

const typeScript = `// Code generated from internal/text/marks by "make generate". DO NOT EDIT.

import type { Table } from "./marks.js";

export const table: Table = %s;
`

func main() {
	if err := writeCopies(); err != nil {
		log.Fatal(err)
	}
}

func writeCopies() error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(marks.Shared); err != nil {
		return err
	}
	module := fmt.Appendf(nil, typeScript, bytes.TrimSpace(text.Bytes()))
	return errors.Join(
		os.WriteFile("clients/python/src/plumbline/_marks.gen.json", text.Bytes(), 0o600),
		os.WriteFile("clients/typescript/src/marks.gen.ts", module, 0o600),
	)
}
