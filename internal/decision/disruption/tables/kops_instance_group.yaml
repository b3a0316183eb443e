# What kOps does about a change to an InstanceGroup, in the names of v1alpha2. README.md explains the keys.
# A group's manifest does not name its cloud, so only Check knows it, from the Cluster.
rollsConfirmedOn: aws
rows:
  # What the launch template holds.
  - paths: [spec.image, spec.machineType, spec.rootVolumeType, spec.cpuCredits, spec.tenancy]
    effect: roll
    shown: true
    evidence: read
    example: [a, b]
  - paths: [spec.rootVolumeSize, spec.rootVolumeIops, spec.rootVolumeThroughput]
    effect: roll
    shown: true
    evidence: read
    example: [128, 256]
  - paths:
      - spec.rootVolumeOptimization
      - spec.rootVolumeEncryption
      - spec.rootVolumeDeleteOnTermination
      - spec.associatePublicIp
    effect: roll
    shown: true
    evidence: read
    example: [true, false]
  - paths: [spec.detailedInstanceMonitoring]
    effect: roll
    default: false
    shown: true
    evidence: read
    example: [null, true]
  - {paths: [spec.rootVolumeEncryptionKey, spec.maxPrice], effect: roll, evidence: read, example: ["1", "2"]}
  - {paths: [spec.instanceMetadata, spec.iam], effect: roll, evidence: read, example: [null, {a: b}]}
  - {paths: [spec.volumes, spec.additionalUserData], effect: roll, evidence: read, example: [null, [a: b]]}
  - {paths: [spec.additionalSecurityGroups], effect: roll, compare: set, evidence: read, example: [[sg-1], [sg-2]]}

  # Its tags.
  - {paths: [spec.role], effect: roll, compare: workerRole, shown: true, evidence: read, example: [Node, Bastion]}
  - {paths: [spec.nodeLabels, spec.cloudLabels], effect: roll, evidence: read, example: [{tier: front}, {tier: edge}]}
  - {paths: [spec.taints], effect: roll, compare: set, evidence: read, example: [null, ["a=b:NoSchedule"]]}

  # The node's configuration, of which the template holds a hash.
  - {paths: [spec.kubelet, spec.containerd], effect: roll, evidence: read, example: [null, {a: b}]}
  - {paths: [spec.hooks, spec.fileAssets, spec.volumeMounts], effect: roll, evidence: read, example: [null, [a: b]]}
  - {paths: [spec.sysctlParameters, spec.packages], effect: roll, evidence: read, example: [[a], [a, b]]}
  - {paths: [spec.updatePolicy], effect: roll, shown: true, evidence: read, example: [automatic, external]}

  # These touch no node. They are listed to say so.
  - {paths: [spec.minSize, spec.maxSize, spec.rollingUpdate.maxSurge], evidence: read, example: [1, 2]}
  - {paths: [spec.autoscale], evidence: read, example: [true, false]}
  - {paths: [spec.suspendProcesses, spec.mixedInstancesPolicy.instances], evidence: read, example: [[a], [a, b]]}
  - {paths: [metadata.labels, metadata.annotations], evidence: read, example: [null, {a: b}]}
