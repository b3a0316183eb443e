package telemetry

// Choosing OTLP exporters by the standard variables. The exporters read the rest of them themselves.

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"go.opentelemetry.io/otel/exporters/otlp/otlpmetric/otlpmetricgrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlpmetric/otlpmetrichttp"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
)

const (
	overGRPC = "grpc"
	overHTTP = "http/protobuf"
)

// protocolOf returns "" if the signal, TRACES or METRICS, is not to be exported.
func protocolOf(signal string) (string, error) {
	setting := func(name string) string {
		return cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_"+signal+"_"+name), os.Getenv("OTEL_EXPORTER_OTLP_"+name))
	}
	variable := "OTEL_" + signal + "_EXPORTER"
	exporters := strings.ToLower(os.Getenv(variable))
	switch {
	case strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true"), exporters == "" && setting("ENDPOINT") == "":
		return "", nil
	case exporters == "none", exporters == "prometheus" && signal == "METRICS":
		return "", nil
	case exporters != "" && !slices.Contains(strings.Split(exporters, ","), "otlp"):
		return "", fmt.Errorf("%s must be otlp or none", variable)
	}
	protocol := cmp.Or(setting("PROTOCOL"), overHTTP)
	if protocol != overGRPC && protocol != overHTTP {
		return "", fmt.Errorf("OTEL_EXPORTER_OTLP_PROTOCOL must be %s or %s", overGRPC, overHTTP)
	}
	return protocol, nil
}

func spanExporter(ctx context.Context) (sdktrace.SpanExporter, error) {
	switch protocol, err := protocolOf("TRACES"); protocol {
	case overGRPC:
		return otlptracegrpc.New(ctx)
	case overHTTP:
		return otlptracehttp.New(ctx)
	default:
		return nil, err
	}
}

func metricExporter(ctx context.Context) (sdkmetric.Exporter, error) {
	switch protocol, err := protocolOf("METRICS"); protocol {
	case overGRPC:
		return otlpmetricgrpc.New(ctx)
	case overHTTP:
		return otlpmetrichttp.New(ctx)
	default:
		return nil, err
	}
}
