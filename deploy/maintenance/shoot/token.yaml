# Kubernetes fills in a token that does not expire. Once one had expired, no suspension could start or end.
apiVersion: v1
kind: Secret
metadata:
  name: plumbline-maintenance
  namespace: kube-system
  annotations:
    kubernetes.io/service-account.name: plumbline-maintenance
type: kubernetes.io/service-account-token
