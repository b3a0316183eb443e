apiVersion: v1
items:
- apiVersion: machine.sapcloud.io/v1alpha1
  kind: Machine
  metadata:
    name: worker-z1-a
    namespace: shoot--demo--shop
    labels: {name: worker-z1, node: node-a}
  status:
    currentStatus: {phase: Running, lastUpdateTime: "2026-09-04T10:00:00Z"}
kind: List
