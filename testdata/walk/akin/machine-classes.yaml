apiVersion: v1
items:
- apiVersion: machine.sapcloud.io/v1alpha1
  kind: MachineClass
  metadata:
    name: a
  providerSpec:
    userData: hunter2
kind: List
