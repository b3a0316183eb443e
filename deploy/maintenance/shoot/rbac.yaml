apiVersion: v1
kind: ServiceAccount
metadata:
  name: plumbline-maintenance
  namespace: kube-system
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: plumbline-maintenance
rules:
  # get confirms what the cache shows, before a suspension starts or ends.
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: plumbline-maintenance
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: plumbline-maintenance
subjects:
  - kind: ServiceAccount
    name: plumbline-maintenance
    namespace: kube-system
