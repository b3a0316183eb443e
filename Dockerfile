ARG BUILDER=golang:1.26
FROM ${BUILDER} AS source
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=devel
ENV CGO_ENABLED=0 LDFLAGS="-s -w -X github.com/plumbline-k8s/plumbline/internal/platform/buildinfo.stamped=${VERSION}"
# The builder's authorities, if it has any: for an OTLP collector or a server behind TLS.
RUN roots=/etc/ssl/certs; [ ! -f $roots/ca-certificates.crt ] || { mkdir -p /image$roots && cp $roots/ca-certificates.crt /image$roots/; }

FROM source AS build-maintenance
RUN go -C clients/maintenance build -trimpath -ldflags "$LDFLAGS" -o /image/plumbline-maintenance ./cmd/plumbline-maintenance

# The controller: build it with --target maintenance.
FROM scratch AS maintenance
COPY --from=build-maintenance /image/ /
USER 65532:65532
ENTRYPOINT ["/plumbline-maintenance"]

FROM source AS build
RUN go build -trimpath -ldflags "$LDFLAGS" -o /image/plumbline ./cmd/plumbline

# The server comes last, so that it is the default.
FROM scratch
COPY --from=build /image/ /
USER 65532:65532
# A container's loopback is of no use to anybody outside it.
ENV PLUMBLINE_GRPC_ADDR=:50051 PLUMBLINE_HTTP_ADDR=:8080
EXPOSE 50051 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["/plumbline", "health"]
ENTRYPOINT ["/plumbline"]
CMD ["serve"]
