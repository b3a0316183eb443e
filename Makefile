# Go's tools are pinned in modules of their own under tools/, and built on first use.
BUF     := go tool -modfile=tools/buf/go.mod buf
LINT    := go tool -modfile=tools/lint/go.mod golangci-lint
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LDFLAGS := -s -w -X github.com/plumbline-k8s/plumbline/internal/platform/buildinfo.stamped=$(VERSION)
NODE_MODULES := clients/typescript/node_modules/.package-lock.json

.PHONY: build test golden lint generate generate-go generate-clients baseline dist bench soak fuzz

build:
	CGO_ENABLED=0 go build -trimpath -ldflags '$(LDFLAGS)' -o bin/plumbline ./cmd/plumbline
	CGO_ENABLED=0 go -C clients/maintenance build -trimpath -ldflags '$(LDFLAGS)' -o ../../bin/ ./cmd/plumbline-maintenance

test:
	go test ./...

# Rewrites all golden output: each rule's example finding, the command's scripts, the fixed files, and the reference pages.
golden:
	UPDATE_GOLDEN=1 go test ./internal/service ./internal/release
	UPDATE_GOLDEN=1 go test ./internal/decision/disruption -run TestReferencePage
	UPDATE_GOLDEN=1 go test ./internal/cli/...
	UPDATE_GOLDEN=1 go test ./internal/check -run TestFixesBeforeAndAfter
	go run ./cmd/plumbline rules --format markdown > docs/rules.md

lint:
	$(BUF) lint
	$(BUF) format --diff --exit-code
	$(BUF) breaking --against testdata/contract-baseline.json
	$(LINT) run ./...
	lint=$$(go tool -n -modfile=tools/lint/go.mod golangci-lint) && \
		for module in bench clients/maintenance tools/probe; do (cd $$module && $$lint run ./...) || exit 1; done

generate: generate-go generate-clients

# Needs only Go.
generate-go:
	rm -rf gen
	$(BUF) generate
	cp tools/openapi.go.txt gen/openapi/openapi.go
	go run ./tools/openapi
	go run ./tools/marks
	$(BUF) build --as-file-descriptor-set --exclude-imports -o internal/transport/contract/descriptors.binpb
	go run ./cmd/plumbline rules --format markdown > docs/rules.md

# Needs Node, and Debian's protobuf-compiler and protobuf-compiler-grpc. Only service.proto has stubs worth keeping.
generate-clients: $(NODE_MODULES)
	@command -v grpc_python_plugin >/dev/null || { echo 'Install protobuf-compiler and protobuf-compiler-grpc, or run make generate-go.' >&2; exit 1; }
	$(BUF) generate --template clients/buf.gen.yaml
	find .cache/python-gen -name '*_grpc.py' ! -name 'service_*' -delete
	tools/enum-members.sh .cache/python-gen/plumbline/v1/*.pyi
	rm -f clients/python/src/plumbline/v1/*_pb2*
	mv .cache/python-gen/plumbline/v1/* clients/python/src/plumbline/v1/

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund

# Run after adding to the contract, so that the additions are protected too. It refuses to record a break.
baseline:
	$(BUF) breaking --against testdata/contract-baseline.json
	$(BUF) build --exclude-source-info -o testdata/contract-baseline.json

dist:
	tools/dist.sh '$(VERSION)' '$(LDFLAGS)'

ROUNDS ?= 9
bench: build
	go -C bench run ./compare -rounds $(ROUNDS) -only '$(ONLY)' -plugins '$(PLUGINS)'

soak: build
	go -C bench run ./soak

FUZZTIME ?= 3m
fuzz:
	go test ./internal/document -run '^$$' -fuzz FuzzParse -fuzztime $(FUZZTIME) -fuzzminimizetime 1s
	go test ./internal/check -run '^$$' -fuzz FuzzCheck -fuzztime $(FUZZTIME) -fuzzminimizetime 1s
	go test ./internal/check -run '^$$' -fuzz FuzzFixes -fuzztime $(FUZZTIME) -fuzzminimizetime 1s
	go test ./internal/check -run '^$$' -fuzz FuzzTerraformSource -fuzztime $(FUZZTIME) -fuzzminimizetime 1s
	go test ./internal/terraform/eval -run '^$$' -fuzz FuzzExpression -fuzztime $(FUZZTIME) -fuzzminimizetime 1s
