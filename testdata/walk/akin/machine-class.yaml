apiVersion: machine.sapcloud.io/v1alpha1
kind: MachineClass
metadata: {name: x}
providerSpec: {userData: hunter2}
