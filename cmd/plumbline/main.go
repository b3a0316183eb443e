// Command plumbline makes Kubernetes cluster-lifecycle decisions, as a server or on the command line.
package main

import (
	"os"

	"github.com/plumbline-k8s/plumbline/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
