// Command serve runs a recorder for the Python and TypeScript tests. It prints its address, and serves until its
// standard input ends.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/plumbline-k8s/plumbline/internal/testkit/recorder"
)

func main() {
	isGreedy := flag.Bool("greedy", false, "ask for files that no check needs")
	flag.Parse()
	record, err := os.Create(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	address, stop, err := recorder.Start(record, *isGreedy)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(address)
	_, _ = io.Copy(io.Discard, os.Stdin) // any end will do
	stop()
}
