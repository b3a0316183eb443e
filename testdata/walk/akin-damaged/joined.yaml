apiVersion: kops.k8s.io/v1alpha2
kind: Keyset
metadata: {name: kubernetes-ca}
spec:
  type: Keypair
  keys:
  - privateMaterial: hunter2
apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata: {name: a}
