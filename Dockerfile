ARG BUILDER=golang:1.26
FROM ${BUILDER} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=devel
RUN CGO_ENABLED=0 go build -trimpath \
    -ldflags "-s -w -X github.com/plumbline-k8s/plumbline/internal/platform/buildinfo.stamped=${VERSION}" \
    -o /image/plumbline ./cmd/plumbline
# The builder's authorities, if it has any: for an OTLP collector behind TLS, and for `check --server`.
RUN roots=/etc/ssl/certs; [ ! -f $roots/ca-certificates.crt ] || { mkdir -p /image$roots && cp $roots/ca-certificates.crt /image$roots/; }

FROM scratch
COPY --from=build /image/ /
USER 65532:65532
# A container's loopback is of no use to anybody outside it.
ENV PLUMBLINE_GRPC_ADDR=:50051 PLUMBLINE_HTTP_ADDR=:8080
EXPOSE 50051 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["/plumbline", "health"]
ENTRYPOINT ["/plumbline"]
CMD ["serve"]
