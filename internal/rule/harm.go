package rule

import pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"

// Harm is what a finding says that a change does to a cluster or a pool that is running.
type Harm struct {
	Effect                 pb.Effect
	IsRefused, IsUncertain bool
	// IsPool is false if a whole cluster is struck.
	IsPool bool
	// Cluster and Pool are names. Each is empty if it is not known or must not be shown.
	Cluster, Pool string
	// Cause is a clause; it may be empty.
	Cause string
	// Values tell this change from any other to the same thing. They hold nothing that is marked as sensitive, but may
	// hold other secrets, so they are only ever hashed.
	Values []string
}

// WithHarm returns the finding with its harm.
func (f *Finding) WithHarm(harm *Harm) *Finding {
	harmful := *f
	harmful.Harm = harm
	return &harmful
}
