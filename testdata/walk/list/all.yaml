apiVersion: v1
items:
- apiVersion: v1
  kind: Secret
  metadata:
    name: db
  stringData:
    password: hunter2
- apiVersion: kops.k8s.io/v1alpha2
  kind: Cluster
  metadata:
    name: shop.example.test
  spec:
    nodeTerminationHandler:
      enabled: "true"
kind: List
