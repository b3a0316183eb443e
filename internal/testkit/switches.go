package testkit

import pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"

// NTHSwitches gives each combination of NTH's six mode and event switches: on an old release of kOps for n from 0 to
// 63, and on a new one from 64 to 127.
func NTHSwitches(n int) *pb.ValidateNTHRequest {
	on := func(bit int, byDefault bool) *bool { return new(n>>bit&1 == 1 != byDefault) }
	return &pb.ValidateNTHRequest{
		KopsVersion: []string{"1.28.4", "1.36.2"}[n/64],
		NodeTerminationHandler: &pb.NTHSpec{
			EnableScheduledEventDraining:   on(0, true),
			EnableSpotInterruptionDraining: on(1, true),
			EnableRebalanceMonitoring:      on(2, false),
			EnableRebalanceDraining:        on(3, false),
			EnableSqsTerminationDraining:   on(4, true),
			Enabled:                        on(5, true),
		},
	}
}
