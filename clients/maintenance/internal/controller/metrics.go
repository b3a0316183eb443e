package controller

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

var (
	renewalsByResult = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "plumbline_maintenance_renewals_total",
		Help: "Renewals of a health timeout, by result: made or failed.",
	}, []string{"result"})
	madeRenewals   = renewalsByResult.WithLabelValues("made")
	failedRenewals = renewalsByResult.WithLabelValues("failed")

	heldMachines = promauto.With(metrics.Registry).NewGauge(prometheus.GaugeOpts{
		Name: "plumbline_maintenance_held_machines",
		Help: "Machines that are Unknown and whose health timeout is suspended.",
	})
	lateMachines = promauto.With(metrics.Registry).NewGauge(prometheus.GaugeOpts{
		Name: "plumbline_maintenance_late_machines",
		Help: "Held Machines that have gone two thirds of their health timeout without a renewal.",
	})
	shootVisible = promauto.With(metrics.Registry).NewGauge(prometheus.GaugeOpts{
		Name: "plumbline_maintenance_shoot_visible",
		Help: "1 while this replica can read the shoot's Nodes.",
	})
	leading = promauto.With(metrics.Registry).NewGauge(prometheus.GaugeOpts{
		Name: "plumbline_maintenance_leader",
		Help: "1 while this replica is the leader, which renews first and writes the warnings.",
	})
)
