# What Gardener does about a change to a Shoot as a whole. README.md explains the keys.
# shoot_worker.yaml has the pools, and shoot_obstacles.go the order of versions.
rows:
  - paths: [spec.region, spec.provider.type, spec.networking.type]
    refused: it is fixed when a Shoot is made
    instead: &secondShoot To have the new value, make a second Shoot and move the workloads to it.
    when: switched
    shown: true
    evidence: read
    example: [a, b]
  - paths: [spec.networking.pods, spec.networking.services]
    refused: it is fixed when a Shoot is made
    instead: *secondShoot
    when: switched
    evidence: read
    example: [100.96.0.0/11, 100.64.0.0/13]
  - paths: [spec.dns.domain]
    refused: it is fixed once it is set
    instead: *secondShoot
    when: switched
    shown: true
    evidence: read
    example: [a.example.com, b.example.com]
  - paths: [spec.cloudProfile]
    refused: a Shoot stays with its CloudProfile and those that descend from it
    instead: *secondShoot
    when: switched
    compare: rootProfile
    evidence: read
    example: [{kind: CloudProfile, name: a}, {name: b}]
  - paths: [spec.secretBindingName]
    refused: it is fixed when a Shoot is made
    instead: To use other credentials, move to credentialsBindingName.
    when: switched
    evidence: read
    example: [a, b]
  - paths: [spec.kubernetes.kubeControllerManager.nodeCIDRMaskSize]
    refused: it is fixed when a Shoot is made
    instead: *secondShoot
    when: switched
    shown: true
    evidence: read
    example: [24, 25]
  - paths: [spec.controlPlane.highAvailability.failureTolerance.type]
    refused: high availability can be added, but its type is then fixed
    instead: *secondShoot
    when: switched
    shown: true
    evidence: read
    example: [node, zone]

  # These are updated in place. They are listed to say so.
  - {paths: [spec.networking.nodes], evidence: read, example: [10.250.0.0/16, 10.250.0.0/15]}
  - {paths: [spec.hibernation.enabled], evidence: read, example: [false, true]}
  - {paths: [spec.hibernation.schedules], evidence: read, example: [null, [start: 0 20 * * *]]}
