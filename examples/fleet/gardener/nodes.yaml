# The Node is about to be powered off for maintenance.
apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: node-a
    annotations:
      node.machine.sapcloud.io/disable-health-timeout: "true"
  status:
    conditions:
    - {type: Ready, status: "True"}
kind: List
