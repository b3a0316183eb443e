#!/bin/sh
# Runs kube-apiserver, and leaves its process ID beside the link that it was called by, so that a test can pause it.
echo $$ >"$0.pid"
exec "$KUBEBUILDER_ASSETS/kube-apiserver" "$@"
