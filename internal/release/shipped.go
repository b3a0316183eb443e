package release

// Which release of MCM comes with each release of Gardener.

import (
	_ "embed"
	"sync"

	"go.yaml.in/yaml/v4"
)

//go:embed shipped/gardener.yaml
var shippedFile []byte

// shipment is the release of MCM in the releases of Gardener from one on.
type shipment struct{ from, mcm Version }

var shipments = sync.OnceValue(func() []shipment {
	var rows []struct{ From, MCM string }
	if err := yaml.Load(shippedFile, &rows, yaml.WithKnownFields()); err != nil {
		panic("release: shipped/gardener.yaml: " + err.Error())
	}
	table := make([]shipment, len(rows))
	for i, row := range rows {
		table[i] = shipment{from: MustParse(row.From), mcm: mustParseOptional(row.MCM)}
	}
	return table
})

// MCMShippedWith returns the release of MCM that a release of Gardener ships. It is not named if that is not known.
func MCMShippedWith(gardener Version) Version {
	var mcm Version
	if !gardener.named {
		return mcm
	}
	for _, row := range shipments() {
		if gardener.isBefore(&row.from) {
			break
		}
		mcm = row.mcm
	}
	return mcm
}
