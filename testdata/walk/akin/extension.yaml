apiVersion: extensions.gardener.cloud/v1alpha1
kind: Cluster
metadata:
  name: hunter2
spec:
  shoot:
    apiVersion: core.gardener.cloud/v1beta1
    kind: Shoot
    spec: {provider: {workers: []}}
