# Kubernetes fills in a token that does not expire. One that did could end the renewals in the middle of an outage.
apiVersion: v1
kind: Secret
metadata:
  name: plumbline-maintenance
  namespace: kube-system
  annotations:
    kubernetes.io/service-account.name: plumbline-maintenance
type: kubernetes.io/service-account-token
