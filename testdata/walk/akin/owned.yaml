apiVersion: v1
kind: ConfigMap
metadata:
  name: a
  ownerReferences:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: Shoot
    name: shop
data:
  a: hunter2
