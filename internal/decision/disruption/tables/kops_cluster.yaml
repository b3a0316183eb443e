# What kOps does about a change to a Cluster, in the names of v1alpha2. README.md explains the keys.
# A node needs an update when its launch template has a newer version. That was read for AWS alone.
rollsConfirmedOn: aws
rows:
  - paths: ["spec.etcdClusters[]"]
    refused: an etcd cluster can't be removed or renamed
    when: removed
    evidence: read
    example: [[name: main, name: events], [name: main]]
  - paths: ["spec.etcdClusters[].etcdMembers[].instanceGroup"]
    refused: an etcd member stays with its group
    instead: To give it other machines, change the group that it has.
    when: switched
    shown: true
    evidence: read
    example: [control-a, control-b]
  - paths: ["spec.etcdClusters[].etcdMembers[].encryptedVolume"]
    refused: &volume the encryption of an EBS volume is fixed when it is made
    instead: &newVolume To have the new value, back etcd up and restore it onto new volumes.
    when: switched
    clouds: [aws]
    shown: true
    evidence: read
    example: [false, true]
  - paths: ["spec.etcdClusters[].etcdMembers[].kmsKeyId"]
    refused: *volume
    instead: *newVolume
    when: switched
    clouds: [aws]
    evidence: read
    example: [a, b]
  - paths: [spec.networkCIDR]
    refused: the range of a VPC is fixed when it is made
    instead: For more addresses, add a range to additionalNetworkCIDRs.
    when: switched
    clouds: [aws]
    unless: networkID
    evidence: read
    example: [172.20.0.0/16, 172.20.0.0/17]
  - paths: ["spec.subnets[].cidr"]
    refused: the range of a subnet is fixed when it is made
    instead: &secondSubnet To have the new value, add a subnet under another name, and move the groups to it.
    when: switched
    clouds: [aws]
    unless: id
    evidence: read
    example: [172.20.32.0/19, 172.20.64.0/19]
  - paths: ["spec.subnets[].zone"]
    refused: the zone of a subnet is fixed when it is made
    instead: *secondSubnet
    when: switched
    clouds: [aws]
    unless: id
    shown: true
    evidence: read
    example: [eu-north-1a, eu-north-1b]

  - {paths: [spec.kubernetesVersion], effect: roll, shown: true, evidence: read, example: [1.33.4, 1.33.6]}
  - {paths: [spec.containerd, spec.kubeProxy, spec.cloudLabels], effect: roll, evidence: read, example: [null, {a: b}]}
  - {paths: [spec.sysctlParameters], effect: roll, evidence: read, example: [null, [fs.file-max=100000]]}
  - paths: [spec.networking]
    effect: roll
    when: switched
    compare: keys
    evidence: read
    example: [{calico: {}}, {cilium: {}}]
  # kOps takes this block only before 1.29, so a cluster that has it was made by such a release.
  - {paths: [spec.docker], effect: roll, when: lost, evidence: read, example: [{logLevel: info}, {logLevel: warn}]}
  - paths: [spec.hooks, spec.fileAssets]
    effect: roll
    groups: namedRoles
    evidence: read
    example: [null, [{name: a, roles: [Node]}]]
  - {paths: [spec.kubelet], effect: roll, groups: workers, evidence: read, example: [null, {maxPods: 50}]}
  - paths: [spec.masterKubelet, spec.kubeAPIServer, spec.kubeControllerManager, spec.kubeScheduler]
    effect: roll
    groups: controlPlane
    evidence: read
    example: [null, {logLevel: 4}]

  # These touch no node. They are listed to say so.
  - {paths: [spec.sshAccess, spec.kubernetesApiAccess], evidence: read, example: [[0.0.0.0/0], [10.0.0.0/8]]}
  - {paths: [spec.additionalPolicies], evidence: read, example: [null, {node: "[]"}]}
  - {paths: [spec.nodeTerminationHandler.memoryRequest], evidence: read, example: [64Mi, 128Mi]}

# The oldest Kubernetes that each release of kOps takes, as read at its tag.
oldestKubernetes:
  - {releases: [{from: 1.26.0, until: 1.27.0}], version: "1.21"}
  - {releases: [{from: 1.27.0, until: 1.28.0}], version: "1.22"}
  - {releases: [{from: 1.28.0, until: 1.29.0}], version: "1.23"}
  - {releases: [{from: 1.29.0, until: 1.30.0}], version: "1.24"}
  - {releases: [{from: 1.30.0, until: 1.32.0}], version: "1.25"}
  - {releases: [{from: 1.32.0, until: 1.34.0}], version: "1.27"}
  - {releases: [{from: 1.34.0, until: 1.36.0}], version: "1.29"}
  - {releases: [{from: 1.36.0}], version: "1.31"}
