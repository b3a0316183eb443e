apiVersion: kops.k8s.io/v1alpha2
kind: Keyset
metadata: {name: kubernetes-ca}
spec:
  type: Keypair
  keys:
  - privateMaterial: hunter2
---
apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata:
  name: shop.example.com
spec:
  cloudProvider: aws
  etcdClusters:
  - name: main
    etcdMembers:
    - {name: a, instanceGroup: control-plane-a}
    - {name: b, instanceGroup: control-plane-b}
    - {name: c, instanceGroup: control-plane-c}
  nodeTerminationHandler:
    enabled: true
    enableSQSTerminationDraining: true
    enableScheduledEventDraining: false
---
apiVersion: kops.k8s.io/v1alpha2
kind: InstanceGroup
metadata:
  name: control-plane-a
  labels: {kops.k8s.io/cluster: shop.example.com}
spec: {role: Master, minSize: 1, maxSize: 1}
---
apiVersion: kops.k8s.io/v1alpha2
kind: InstanceGroup
metadata:
  name: control-plane-b
  labels: {kops.k8s.io/cluster: shop.example.com}
spec: {role: Master, minSize: 1, maxSize: 1}
---
apiVersion: kops.k8s.io/v1alpha2
kind: InstanceGroup
metadata:
  name: control-plane-c
  labels: {kops.k8s.io/cluster: shop.example.com}
spec: {role: Master, minSize: 1, maxSize: 1}
---
apiVersion: kops.k8s.io/v1alpha2
kind: InstanceGroup
metadata:
  name: nodes
  labels: {kops.k8s.io/cluster: shop.example.com}
spec: {role: Node, minSize: 2, maxSize: 6}
---
apiVersion: kops.k8s.io/v1alpha2
kind: SSHCredential
metadata:
  name: admin
  labels:
    kops.k8s.io/cluster: shop.example.com
spec:
  publicKey: hunter2
