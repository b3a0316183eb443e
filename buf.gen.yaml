# Go messages, stubs, the gateway and OpenAPI. These need only Go; the other
# languages are in clients/buf.gen.yaml. `make generate` runs both.
version: v2
managed:
  enabled: true
  override:
    - file_option: go_package_prefix
      value: github.com/plumbline-k8s/plumbline/gen
plugins:
  - local: [go, tool, -modfile=tools/gen/go.mod, protoc-gen-go]
    out: gen
    opt: paths=source_relative
  - local: [go, tool, -modfile=tools/gen/go.mod, protoc-gen-go-grpc]
    out: gen
    opt: paths=source_relative
  # Standalone, so that clients that import the messages don't link the gateway.
  - local: [go, tool, -modfile=tools/gen/go.mod, protoc-gen-grpc-gateway]
    out: gen/gateway
    opt: [paths=source_relative, standalone=true, grpc_api_configuration=proto/http.yaml]
  - local: [go, tool, -modfile=tools/gen/go.mod, protoc-gen-openapiv2]
    out: gen/openapi
    strategy: all
    opt:
      - allow_merge=true
      - merge_file_name=plumbline
      - grpc_api_configuration=proto/http.yaml
      - openapi_configuration=proto/openapi.yaml
