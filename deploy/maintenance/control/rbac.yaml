apiVersion: v1
kind: ServiceAccount
metadata:
  name: plumbline-maintenance
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: plumbline-maintenance
rules:
  # patch is for the annotations plumbline/suspended-since and plumbline/not-held.
  - apiGroups: [machine.sapcloud.io]
    resources: [machines]
    verbs: [list, watch, patch]
  - apiGroups: [machine.sapcloud.io]
    resources: [machines/status]
    verbs: [patch]
  # patch is for an Event that repeats.
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create, patch]
  # RBAC cannot limit create to a name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [plumbline-maintenance]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: plumbline-maintenance
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: plumbline-maintenance
subjects:
  - kind: ServiceAccount
    name: plumbline-maintenance
