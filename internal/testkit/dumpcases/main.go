// Command dumpcases prints every case as a line of JSON, with its whole request, for the tests of the other languages'
// clients.
package main

import (
	"encoding/json"
	"os"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func main() {
	out := json.NewEncoder(os.Stdout)
	for _, c := range testkit.Cases(testkit.Command) {
		testkit.Must(testkit.Command, out.Encode(map[string]any{
			"name": c.Name, "rpc": c.RPC,
			"request": json.RawMessage(testkit.JSON(testkit.Command, c.Message(testkit.Command))),
			"error":   c.Error, "expect": c.Expect, "rules": c.Rules, "fires": c.Fires, "silent": c.Silent,
			"effectNot": c.EffectNot,
		}))
	}
}
