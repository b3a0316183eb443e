apiVersion: v1
kind: ConfigMap
metadata:
  name: db
data:
  password: hunter2
  cluster.yaml: |
    apiVersion: kops.k8s.io/v1alpha2
    kind: Cluster
    metadata:
      name: shop.example.test
    spec:
      nodeTerminationHandler:
        enabled: "true"
