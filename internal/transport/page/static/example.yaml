apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata:
  name: batch.example.com
spec:
  cloudProvider: aws
  cloudLabels:
    team: data
  nodeTerminationHandler:
    managedASGTag: team
    taintNode: true
    enableScheduledEventDraining: false
