ARG BUILDER=golang:1.26
FROM ${BUILDER} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=devel
RUN CGO_ENABLED=0 go build -trimpath \
    -ldflags "-s -w -X github.com/plumbline-k8s/plumbline/internal/buildinfo.stamped=${VERSION}" \
    -o /plumbline ./cmd/plumbline

FROM scratch
# For an OTLP collector behind TLS, and for `check --server`.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /plumbline /plumbline
USER 65532:65532
# A container's loopback is of no use to anybody outside it.
ENV PLUMBLINE_GRPC_ADDR=:50051 PLUMBLINE_HTTP_ADDR=:8080
EXPOSE 50051 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["/plumbline", "health"]
ENTRYPOINT ["/plumbline"]
CMD ["serve"]
