// Package telemetry records traces and metrics of calls with OpenTelemetry. No attribute holds users' text.
//
// It instruments calls itself, not through otelgrpc and otelhttp: those would name the two
// transports' metrics differently, and cost more than a decision does.
package telemetry

import (
	"context"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	otelprometheus "go.opentelemetry.io/otel/exporters/prometheus"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"

	"github.com/plumbline-k8s/plumbline/internal/platform/buildinfo"
)

const (
	scope = "github.com/plumbline-k8s/plumbline"
	// flushTimeout is ample for a collector that is up, and no real delay if it is down.
	flushTimeout = 500 * time.Millisecond
)

// Telemetry is the traces and metrics of one server.
type Telemetry struct {
	// Prometheus serves the metrics.
	Prometheus http.Handler

	tracer trace.Tracer // nil unless spans are exported
	*metrics
	stops []func(context.Context) error
}

// Start exports to wherever the standard OTEL_* variables say, and to nowhere if they are unset.
// ruleIDs are the only values that the label "rule" can take.
func Start(ctx context.Context, ruleIDs []string) (_ *Telemetry, err error) {
	res, err := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", "plumbline"), attribute.String("service.version", buildinfo.Version())),
		resource.WithTelemetrySDK(), resource.WithHost(), resource.WithFromEnv())
	if err != nil {
		return nil, err
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	scraped, err := otelprometheus.New(otelprometheus.WithRegisterer(registry), otelprometheus.WithoutScopeInfo())
	if err != nil {
		return nil, err
	}
	options := []sdkmetric.Option{sdkmetric.WithResource(res), sdkmetric.WithReader(scraped)}
	pushed, err := metricExporter(ctx)
	if err != nil {
		return nil, err
	}
	if pushed != nil {
		options = append(options, sdkmetric.WithReader(sdkmetric.NewPeriodicReader(pushed)))
	}
	meters := sdkmetric.NewMeterProvider(options...)

	t := &Telemetry{Prometheus: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}), stops: []func(context.Context) error{meters.Shutdown}}
	defer func() {
		if err != nil {
			t.Stop(ctx)
		}
	}()
	if t.metrics, err = newMetrics(meters.Meter(scope), ruleIDs); err != nil {
		return nil, err
	}
	spans, err := spanExporter(ctx)
	if spans != nil && err == nil {
		// The batcher drops spans when its queue is full; it never blocks a call.
		tracers := sdktrace.NewTracerProvider(sdktrace.WithResource(res), sdktrace.WithBatcher(spans))
		t.tracer, t.stops = tracers.Tracer(scope), append(t.stops, tracers.Shutdown)
	}
	return t, err
}

// Stop sends what is still queued, if the collector takes it at once.
func (t *Telemetry) Stop(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
	defer cancel()
	var stopping sync.WaitGroup
	for _, stop := range t.stops {
		stopping.Go(func() {
			if err := stop(ctx); err != nil {
				otel.Handle(err)
			}
		})
	}
	stopped := make(chan struct{})
	go func() {
		stopping.Wait()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-ctx.Done(): // an export that is under way has a timeout of its own
	}
}

// LogErrors sends OpenTelemetry's own errors, such as a failed export, to the logger. It is global, so it is for main.
func LogErrors(logger *slog.Logger) {
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) {
		logger.Warn("telemetry was not exported", "error", err.Error())
	}))
}
