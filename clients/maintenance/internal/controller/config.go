package controller

import (
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"

	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
)

// Config is all that the controller needs.
type Config struct {
	// Control is the way to the control cluster, which has the Machines.
	Control *rest.Config
	// Shoot is the way to the cluster that has the Nodes.
	Shoot *rest.Config
	// Namespace is the shoot's namespace in the control cluster.
	Namespace string
	// Decisions is Plumbline, in this process or on a server.
	Decisions plumbline.Client

	// HealthTimeout is MCM's flag --machine-health-timeout.
	HealthTimeout time.Duration
	// NodeConditions is MCM's flag --node-conditions, or nil for its default.
	NodeConditions *string
	// WarnAfter is the age at which a suspension counts as forgotten. With zero, none does.
	WarnAfter time.Duration

	DryRun      bool
	LeaderElect bool
	MetricsAddr string
	ProbeAddr   string
}

// healthTimeoutOf returns the timeout that MCM applies to a Machine: its own, or else that of the flag.
func (c Config) healthTimeoutOf(machine *unstructured.Unstructured) time.Duration {
	own, err := time.ParseDuration(textAt(machine, "spec", "healthTimeout"))
	if err != nil {
		return c.HealthTimeout
	}
	return own
}
