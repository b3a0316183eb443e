package main

import (
	"bytes"
	"context"
	"fmt"
	"os"

	"github.com/plumbline-k8s/plumbline/clients/go/embedded"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/compare"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/row"
)

// compareCommand prints how this checkout's tables differ from the rows in each file.
func compareCommand(ctx context.Context, files []string) error {
	client := embedded.New()
	var verdict error
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		rows, err := row.Read(bytes.NewReader(content))
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		differences, err := compare.Differences(ctx, client, rows)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		for _, difference := range differences {
			fmt.Println(difference)
			verdict = errDiffers
		}
		fmt.Printf("%s: %d of %d rows differ\n", file, len(differences), len(rows))
	}
	return verdict
}
