package telemetry

// Choosing OTLP exporters by the standard variables. The exporters read the rest of them themselves.
// contrib's autoexport would export to localhost when none is set, open a port of its own for Prometheus, and fail on a
// value that it lacks.

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"slices"
	"strings"

	"go.opentelemetry.io/contrib/propagators/autoprop"
	"go.opentelemetry.io/otel/exporters/otlp/otlpmetric/otlpmetricgrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlpmetric/otlpmetrichttp"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/propagation"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
)

const (
	overGRPC = "grpc"
	overHTTP = "http/protobuf"
)

// namesIn reads a variable that holds a list, in any case and with any spaces.
func namesIn(variable string) []string {
	return strings.Fields(strings.ReplaceAll(strings.ToLower(os.Getenv(variable)), ",", " "))
}

func newPropagator(logger *slog.Logger) propagation.TextMapPropagator {
	names := namesIn("OTEL_PROPAGATORS")
	propagator, err := autoprop.TextMapPropagator(names...)
	if err != nil {
		logger.Warn("ignoring a propagator that this server lacks",
			"variable", "OTEL_PROPAGATORS", "error", err.Error())
	}
	if len(names) == 0 || propagator == nil {
		return propagation.TraceContext{}
	}
	return propagator
}

// protocolOf returns "" if the signal, TRACES or METRICS, is not to be exported. Values that we lack are passed over
// with a warning.
func protocolOf(signal string, logger *slog.Logger) string {
	setting := func(name string) string {
		return cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_"+signal+"_"+name), os.Getenv("OTEL_EXPORTER_OTLP_"+name))
	}
	variable := "OTEL_" + signal + "_EXPORTER"
	var exporters []string
	for _, name := range namesIn(variable) {
		if name == "otlp" || name == "none" || name == "prometheus" && signal == "METRICS" {
			exporters = append(exporters, name)
		} else {
			logger.Warn("ignoring an exporter that this server lacks; it has otlp and none",
				"variable", variable, "value", name)
		}
	}
	wanted := slices.Contains(exporters, "otlp") || len(exporters) == 0 && setting("ENDPOINT") != ""
	if !wanted || strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") {
		return ""
	}
	protocol := strings.ToLower(cmp.Or(setting("PROTOCOL"), overHTTP))
	if protocol == "http/json" && signal == "TRACES" {
		return overHTTP // the same exporter, which reads the variable too
	}
	if protocol != overGRPC && protocol != overHTTP {
		logger.Warn("using "+overHTTP+" in place of a protocol that this server lacks",
			"signal", signal, "value", protocol)
		return overHTTP
	}
	return protocol
}

func spanExporter(ctx context.Context, logger *slog.Logger) (sdktrace.SpanExporter, error) {
	switch protocolOf("TRACES", logger) {
	case overGRPC:
		return otlptracegrpc.New(ctx)
	case overHTTP:
		return otlptracehttp.New(ctx)
	default:
		return nil, nil
	}
}

func metricExporter(ctx context.Context, logger *slog.Logger) (sdkmetric.Exporter, error) {
	switch protocolOf("METRICS", logger) {
	case overGRPC:
		return otlpmetricgrpc.New(ctx)
	case overHTTP:
		return otlpmetrichttp.New(ctx)
	default:
		return nil, nil
	}
}
