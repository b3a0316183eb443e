# What Gardener does about a change to one of a Shoot's workers. README.md explains the keys.
# A path starts at the pool, unless it begins with "spec.".
inherits:
  kubernetes.version: spec.kubernetes.version
  kubernetes.kubelet: spec.kubernetes.kubelet
rows:
  - paths: [machine.type, machine.image.name, cri.name, volume.type, volume.size, volume.name, volume.encrypted]
    refused: a pool that is updated in place keeps its machines
    instead: &secondPool To have the new value, add a second pool, drain this one, and remove it.
    when: switched
    if: [inPlace]
    shown: true
    evidence: read
    example: [a, b]
    exampleWith: &inPlace {updateStrategy: AutoInPlaceUpdate}
  - paths: [machine.image.version]
    refused: a pool that is updated in place can't go back to an older image
    instead: *secondPool
    when: lowered
    if: [inPlace]
    shown: true
    evidence: read
    example: [1877.10.0, 1877.4.0]
    exampleWith: *inPlace
  - paths: [spec.systemComponents.nodeLocalDNS.enabled]
    refused: that takes new machines, and a pool that is updated in place keeps its own
    instead: First take the pool to Kubernetes 1.34 or later, with kube-proxy in another mode than IPVS.
    when: switched
    if: [inPlace, hashesDNS]
    shown: true
    evidence: read
    example: [false, true]
    exampleWith: *inPlace
  - paths: [updateStrategy]
    refused: a pool can't switch between rolling updates and updates in place
    instead: *secondPool
    compare: strategy
    default: AutoRollingUpdate
    shown: true
    evidence: read
    example: [null, AutoInPlaceUpdate]
  - paths: [zones]
    refused: a pool's zones can only be added to, at the end
    instead: *secondPool
    when: notExtended
    clouds: [aws, gcp]
    shown: true
    evidence: read
    example: [[a, b], [b, a]]

  - paths: [kubernetes.version]
    effect: roll
    when: switched
    compare: minor
    shown: true
    evidence: read
    example: [1.31.9, 1.32.7]
  - paths: [machine.type, volume.type, volume.size]
    effect: roll
    shown: true
    evidence: read
    example: [a, b]
  - paths: [machine.image.name, machine.image.version]
    effect: roll
    filledIn: true
    shown: true
    evidence: read
    example: [a, b]
  - {paths: [cri.name], effect: roll, default: containerd, shown: true, evidence: read, example: [docker, containerd]}
  - paths: [kubernetes.kubelet.kubeReserved]
    effect: roll
    filledIn: true
    evidence: read
    example: [{cpu: 80m}, {cpu: 200m}]
  - paths: [kubernetes.kubelet.evictionHard]
    effect: roll
    evidence: read
    example: [null, {memoryAvailable: 200Mi}]
  - {paths: [kubernetes.kubelet.cpuManagerPolicy], effect: roll, shown: true, evidence: read, example: [none, static]}
  - paths: [spec.systemComponents.nodeLocalDNS.enabled]
    effect: roll
    if: [hashesDNS]
    default: false
    shown: true
    evidence: read
    example: [null, true]
  - paths: [dataVolumes]
    effect: roll
    clouds: [aws, gcp]
    evidence: read
    example: [null, [{name: data, size: 100Gi}]]
  # Each provider's extension picks the fields that count.
  - {paths: [providerConfig], effect: roll, evidence: unconfirmed, example: [null, {volume: {iops: 4000}}]}

  # These are updated in place. They are listed to say so.
  - {paths: [minimum, maximum, maxSurge, maxUnavailable, kubernetes.kubelet.maxPods], evidence: read, example: [1, 2]}
  - {paths: [labels, annotations, machineControllerManager], evidence: read, example: [null, {a: b}]}
  - {paths: [taints], evidence: read, example: [null, [{key: a, effect: NoSchedule}]]}
