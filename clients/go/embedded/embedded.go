// Package embedded makes Plumbline's decisions in the caller's process, with no server and no network.
package embedded

import (
	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/service"
)

// New returns a client that gives the same answers and errors as a server of this release, within the
// command line's limits.
func New() plumbline.Client {
	return plumbline.FromConn(service.New(limit.Local()).Conn())
}
