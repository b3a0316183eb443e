#!/usr/bin/env bash
# Applies deploy/ to a real kube-apiserver on loopback, under the restricted Pod Security standard.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh
export PATH=$tools/programs/bin:$PATH

free_port() { "$python_bin/python" -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'; }
cd "$scratch"
etcd_url=http://127.0.0.1:$(free_port) peer_url=http://127.0.0.1:$(free_port) port=$(free_port)
openssl genrsa -out sa.key 2048 2>/dev/null
echo test-token,admin,1,system:masters >tokens.csv

start etcd.log etcd --data-dir etcd --listen-client-urls "$etcd_url" --advertise-client-urls "$etcd_url" --listen-peer-urls "$peer_url"
start apiserver.log kube-apiserver --etcd-servers "$etcd_url" --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port "$port" \
  --endpoint-reconciler-type none --cert-dir certs --token-auth-file tokens.csv --service-cluster-ip-range 10.0.0.0/24 \
  --service-account-issuer https://127.0.0.1 --service-account-key-file sa.key --service-account-signing-key-file sa.key
kubectl=(kubectl --kubeconfig /dev/null --cache-dir cache --server "https://127.0.0.1:$port" --certificate-authority certs/apiserver.crt --token test-token --namespace plumbline)
await apiserver.log "${kubectl[@]}" get --raw /readyz

"${kubectl[@]}" create namespace plumbline
"${kubectl[@]}" label namespace plumbline pod-security.kubernetes.io/warn=restricted
apply=("${kubectl[@]}" apply --validate=strict --warnings-as-errors)
"${apply[@]}" -k "$root/deploy"
"${kubectl[@]}" get services -o json | jq -e '[.items[].spec.selector["app.kubernetes.io/name"]] == ["plumbline", "plumbline"]'

# The check can fail: a pod that may escalate is refused.
if kubectl kustomize "$root/deploy" | sed 's/allowPrivilegeEscalation: false/allowPrivilegeEscalation: true/' | "${apply[@]}" --dry-run=server -f - >/dev/null 2>&1; then
  fail "Pod Security is not being checked"
fi
