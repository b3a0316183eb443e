apiVersion: core.gardener.cloud/v1beta1
kind: ShootState
metadata:
  name: shop
spec:
  gardener:
  - name: ca
    data: {ca.key: hunter2}
