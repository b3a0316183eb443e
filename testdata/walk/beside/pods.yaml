apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      made-from: |
        apiVersion: kops.k8s.io/v1alpha2
      password: hunter2
kind: List
