package cli

import (
	"context"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc/grpclog"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/transport/telemetry"
	"github.com/plumbline-k8s/plumbline/server"
)

func newServe() *cobra.Command {
	config := server.DefaultConfig()
	var level, format string
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the decisions over gRPC and JSON",
		Long: `Serve answers DecisionService over gRPC, with reflection and the health service, and over JSON on
its own port, which also has a web page at /, /healthz, /readyz, /metrics and /openapi.json.

Traces and metrics go out by OTLP if the standard OTEL_* variables are set.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			signal.Ignore(syscall.SIGPIPE) // Go would end the process when the reader of its log has gone
			log := newLogQueue(command.ErrOrStderr())
			defer log.flush()
			config.Logger = newLogger(log, level, format)
			go log.drain(config.Logger)
			// gRPC and the gateway would write straight to standard error, mostly of callers that have gone.
			debugLog := slog.NewLogLogger(config.Logger.Handler(), slog.LevelDebug).Writer()
			grpclog.SetLoggerV2(grpclog.NewLoggerV2(io.Discard, io.Discard, debugLog))
			telemetry.LogErrors(config.Logger)
			tuneCollector(serveGCPolicy, limit.Size(config.MemoryBudget)/4*5+128*limit.MiB)

			ctx, stop := signal.NotifyContext(command.Context(), syscall.SIGTERM, os.Interrupt)
			defer stop()
			context.AfterFunc(ctx, stop) // a second signal ends the process at once
			if err := server.Run(ctx, config); err != nil {
				return withExitCode(exitUsage, err)
			}
			return nil
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&config.GRPCAddr, "grpc-addr", config.GRPCAddr, "`address` to serve gRPC on")
	flags.StringVar(&config.HTTPAddr, "http-addr", config.HTTPAddr, "`address` to serve JSON, probes and metrics on")
	flags.BoolVar(&config.NoPage, "no-page", false, "serve no web page at /")
	flags.StringVar(&config.TLSCert, "tls-cert", "", "PEM `file` of the certificate; turns on TLS for both ports")
	flags.StringVar(&config.TLSKey, "tls-key", "", "PEM `file` of its key")
	flags.StringVar(&config.TLSClientCA, "tls-client-ca", "",
		"PEM `file` of authorities; requires a client certificate that one of them signed")
	flags.StringVar(&config.TokenFile, "token-file", "", "`file` of bearer tokens, one a line; requires one of them")
	flags.DurationVar(&config.ShutdownDelay, "shutdown-delay", 0,
		"how long to keep serving after SIGTERM, while not ready")
	for _, flag := range []struct {
		value       *time.Duration
		name, usage string
	}{
		{&config.ShutdownTimeout, "shutdown-timeout", "how long calls in flight then get to finish"},
		{&config.ReadTimeout, limit.ReadTimeoutFlag, "how long a caller may take to send a request"},
		{&config.WriteTimeout, limit.WriteTimeoutFlag, "how long a caller may take to read a reply"},
		{&config.IdleTimeout, "idle-timeout", "how long a connection may go without a call"},
		{&config.MaxConnectionAge, "max-connection-age",
			"when a caller is asked to connect anew, so that new replicas get load"},
	} {
		flags.Var((*period)(flag.value), flag.name, flag.usage)
	}
	flags.Var((*limit.Size)(&config.MaxRequestSize), limit.RequestSizeFlag, "largest request, after decompression")
	flags.Var((*limit.Size)(&config.MaxReplySize), limit.ReplySizeFlag, "largest reply")
	documentLimitFlags(flags, (*limit.Size)(&config.MaxYAMLSize), &config.MaxNesting, &config.MaxAliasNodes)
	flags.Var((*count)(&config.MaxBatch), limit.BatchFlag, "most requests in a batch")
	flags.Var((*count)(&config.MaxInFlight), limit.InFlightFlag, "most calls served at once")
	flags.Var((*limit.Size)(&config.MemoryBudget), limit.MemoryBudgetFlag,
		"memory that large requests share; give the process twice this")
	choiceFlag(command, &level, "log-level", "least level to log; debug logs every call",
		"info", "debug", "warn", "error")
	choiceFlag(command, &format, "log-format", "format of the logs, on standard error", "json", "text")
	return command
}

func newLogger(w io.Writer, level, format string) *slog.Logger {
	levels := map[string]slog.Level{
		"debug": slog.LevelDebug,
		"info":  slog.LevelInfo,
		"warn":  slog.LevelWarn,
		"error": slog.LevelError,
	}
	options := &slog.HandlerOptions{Level: levels[level]}
	if format == "text" {
		return slog.New(slog.NewTextHandler(w, options))
	}
	return slog.New(slog.NewJSONHandler(w, options))
}
