word: hunter2
  subnets: []
---
apiVersion: kops.k8s.io/v1alpha2
kind: InstanceGroup
spec:
  role: Node
