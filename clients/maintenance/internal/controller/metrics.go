package controller

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

var (
	renewals = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "plumbline_maintenance_renewals_total", Help: "Renewals of a health timeout, by result: made or failed.",
	}, []string{"result"})
	madeRenewals, failedRenewals = renewals.WithLabelValues("made"), renewals.WithLabelValues("failed")

	heldMachines = promauto.With(metrics.Registry).NewGauge(prometheus.GaugeOpts{
		Name: "plumbline_maintenance_held_machines", Help: "Machines that are Unknown and whose Node is annotated.",
	})
	lateMachines = promauto.With(metrics.Registry).NewGauge(prometheus.GaugeOpts{
		Name: "plumbline_maintenance_late_machines", Help: "Held Machines that have gone two thirds of their health timeout without a renewal.",
	})
	leading = promauto.With(metrics.Registry).NewGauge(prometheus.GaugeOpts{
		Name: "plumbline_maintenance_leader", Help: "1 while this replica is the one that renews.",
	})
)
