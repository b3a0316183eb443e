#!/usr/bin/env bash
# Installs the command from a local git URL, as users will from the real one, and imports the client from another module.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh

module=github.com/plumbline-k8s/plumbline
git clone --quiet --bare . "$scratch/origin.git"
git -C "$scratch/origin.git" tag v0.0.1-test "$(git rev-parse HEAD)"

# A module cache of its own keeps that tag out of the real one, which still serves the dependencies.
GOPROXY="file://$(go env GOMODCACHE)/cache/download,$(go env GOPROXY)"
export GOPROXY GOMODCACHE=$scratch/modules GOPRIVATE=github.com/plumbline-k8s GOBIN=$scratch/bin GOFLAGS="-trimpath -mod=mod"
export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=url.file://$scratch/origin.git.insteadOf GIT_CONFIG_VALUE_0=https://$module
cd "$scratch"
go install "$module/cmd/plumbline@v0.0.1-test" 2>install.log || { cat install.log; exit 1; }
bin/plumbline version | grep '^plumbline v0.0.1-test '
bin/plumbline call ValidateNTH "$root/examples/requests/nth.json" | grep '"valid": true'

mkdir caller && cd caller
cat >main.go <<'GO'
package main

import (
	"context"
	"fmt"

	"github.com/plumbline-k8s/plumbline/clients/go/embedded"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

func main() {
	reply, err := embedded.New().ValidateNTH(context.Background(), &pb.ValidateNTHRequest{})
	fmt.Println(reply.GetMode(), err)
}
GO
{ go mod init example.com/caller && go get "$module@v0.0.1-test" && go build -o caller .; } 2>build.log || { cat build.log; exit 1; }
./caller | grep '^NTH_MODE_QUEUE_PROCESSOR <nil>$'
