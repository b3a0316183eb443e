apiVersion: machine.sapcloud.io/v1alpha1
kind: MachineSet
metadata:
  name: hunter2
spec:
  template:
    spec:
      class:
        kind: MachineClass
