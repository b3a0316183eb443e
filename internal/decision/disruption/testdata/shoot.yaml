rpc: PlanDisruption
evidence: read
cases:
  # A new minor version rolls a Shoot's pools.
  - name: minor-rolls
    request:
      kind: Shoot
      before:
        apiVersion: core.gardener.cloud/v1beta1
        kind: Shoot
        metadata:
          name: meadow
          namespace: garden-acme
        spec:
          region: eu-north-1
          cloudProfile: {name: aws}
          credentialsBindingName: acme
          networking: {type: calico, nodes: 10.250.0.0/16}
          kubernetes:
            version: 1.32.7
          provider:
            type: aws
            workers:
            - name: web
              machine:
                type: m6i.large
                image: {name: gardenlinux, version: 1877.4.0}
              volume: {type: gp3, size: 50Gi}
              minimum: 2
              maximum: 4
              zones: [eu-north-1a]
      after:
        apiVersion: core.gardener.cloud/v1beta1
        kind: Shoot
        metadata:
          name: meadow
          namespace: garden-acme
        spec:
          region: eu-north-1
          cloudProfile: {name: aws}
          credentialsBindingName: acme
          networking: {type: calico, nodes: 10.250.0.0/16}
          kubernetes:
            version: 1.33.4
          provider:
            type: aws
            workers:
            - name: web
              machine:
                type: m6i.large
                image: {name: gardenlinux, version: 1877.4.0}
              volume: {type: gp3, size: 50Gi}
              minimum: 2
              maximum: 4
              zones: [eu-north-1a]
    expect:
      effect: EFFECT_ROLL
      causes: [{field: spec.kubernetes.version, effect: EFFECT_ROLL, pool: web}]
      findings: [{rule: gardener/nodes-rolled, field: after.spec.kubernetes.version}]
    says:
      - 'pool "web" of Shoot "meadow"'
      - 'from "1.32.7" to "1.33.4"'
      - 'maxSurge'
    neverSays: [Terraform]

  # A new patch version only restarts the kubelets.
  - name: patch-only
    request:
      kind: Shoot
      before:
        apiVersion: core.gardener.cloud/v1beta1
        kind: Shoot
        metadata:
          name: meadow
          namespace: garden-acme
        spec:
          region: eu-north-1
          cloudProfile: {name: aws}
          credentialsBindingName: acme
          networking: {type: calico, nodes: 10.250.0.0/16}
          kubernetes:
            version: 1.32.7
          provider:
            type: aws
            workers:
            - name: web
              machine:
                type: m6i.large
                image: {name: gardenlinux, version: 1877.4.0}
              volume: {type: gp3, size: 50Gi}
              minimum: 2
              maximum: 4
              zones: [eu-north-1a]
      after:
        apiVersion: core.gardener.cloud/v1beta1
        kind: Shoot
        metadata:
          name: meadow
          namespace: garden-acme
        spec:
          region: eu-north-1
          cloudProfile: {name: aws}
          credentialsBindingName: acme
          networking: {type: calico, nodes: 10.250.0.0/16}
          kubernetes:
            version: 1.32.9
          provider:
            type: aws
            workers:
            - name: web
              machine:
                type: m6i.large
                image: {name: gardenlinux, version: 1877.4.0}
              volume: {type: gp3, size: 50Gi}
              minimum: 2
              maximum: 4
              zones: [eu-north-1a]
    expect: {effect: EFFECT_UPDATE, refused: false}
    rules: []

  # Gardener upgrades one minor version at a time.
  - name: skips-a-minor
    request:
      kind: Shoot
      before:
        apiVersion: core.gardener.cloud/v1beta1
        kind: Shoot
        metadata:
          name: meadow
          namespace: garden-acme
        spec:
          region: eu-north-1
          cloudProfile: {name: aws}
          credentialsBindingName: acme
          networking: {type: calico, nodes: 10.250.0.0/16}
          kubernetes:
            version: 1.32.7
          provider:
            type: aws
            workers:
            - name: web
              machine:
                type: m6i.large
                image: {name: gardenlinux, version: 1877.4.0}
              volume: {type: gp3, size: 50Gi}
              minimum: 2
              maximum: 4
              zones: [eu-north-1a]
      after:
        apiVersion: core.gardener.cloud/v1beta1
        kind: Shoot
        metadata:
          name: meadow
          namespace: garden-acme
        spec:
          region: eu-north-1
          cloudProfile: {name: aws}
          credentialsBindingName: acme
          networking: {type: calico, nodes: 10.250.0.0/16}
          kubernetes:
            version: 1.34.1
          provider:
            type: aws
            workers:
            - name: web
              machine:
                type: m6i.large
                image: {name: gardenlinux, version: 1877.4.0}
              volume: {type: gp3, size: 50Gi}
              minimum: 2
              maximum: 4
              zones: [eu-north-1a]
    expect: {effect: EFFECT_ROLL, refused: true}
    rules: [gardener/change-refused, gardener/nodes-rolled]
    says:
      - 'Apply 1.33 first'

  # A pool that is updated in place can't change its machine type.
  - name: in-place-machine-type
    request:
      kind: Shoot
      before:
        apiVersion: core.gardener.cloud/v1beta1
        kind: Shoot
        metadata:
          name: meadow
          namespace: garden-acme
        spec:
          region: eu-north-1
          cloudProfile: {name: aws}
          credentialsBindingName: acme
          networking: {type: calico, nodes: 10.250.0.0/16}
          kubernetes:
            version: 1.32.7
          provider:
            type: aws
            workers:
            - name: web
              machine:
                type: m6i.large
                image: {name: gardenlinux, version: 1877.4.0}
              volume: {type: gp3, size: 50Gi}
              minimum: 2
              maximum: 4
              zones: [eu-north-1a]
              updateStrategy: AutoInPlaceUpdate
      after:
        apiVersion: core.gardener.cloud/v1beta1
        kind: Shoot
        metadata:
          name: meadow
          namespace: garden-acme
        spec:
          region: eu-north-1
          cloudProfile: {name: aws}
          credentialsBindingName: acme
          networking: {type: calico, nodes: 10.250.0.0/16}
          kubernetes:
            version: 1.32.7
          provider:
            type: aws
            workers:
            - name: web
              machine:
                type: m6i.xlarge
                image: {name: gardenlinux, version: 1877.4.0}
              volume: {type: gp3, size: 50Gi}
              minimum: 2
              maximum: 4
              zones: [eu-north-1a]
              updateStrategy: AutoInPlaceUpdate
    expect: {effect: EFFECT_UPDATE, refused: true}
    rules: [gardener/change-refused]
    says:
      - 'from "m6i.large" to "m6i.xlarge"'
      - 'add a second pool'

  # A pool with a new name is a new pool, and the old one is deleted.
  - name: pool-renamed
    request:
      kind: Shoot
      before:
        apiVersion: core.gardener.cloud/v1beta1
        kind: Shoot
        metadata:
          name: meadow
          namespace: garden-acme
        spec:
          region: eu-north-1
          cloudProfile: {name: aws}
          credentialsBindingName: acme
          networking: {type: calico, nodes: 10.250.0.0/16}
          kubernetes:
            version: 1.32.7
          provider:
            type: aws
            workers:
            - name: web
              machine:
                type: m6i.large
                image: {name: gardenlinux, version: 1877.4.0}
              volume: {type: gp3, size: 50Gi}
              minimum: 2
              maximum: 4
              zones: [eu-north-1a]
      after:
        apiVersion: core.gardener.cloud/v1beta1
        kind: Shoot
        metadata:
          name: meadow
          namespace: garden-acme
        spec:
          region: eu-north-1
          cloudProfile: {name: aws}
          credentialsBindingName: acme
          networking: {type: calico, nodes: 10.250.0.0/16}
          kubernetes:
            version: 1.32.7
          provider:
            type: aws
            workers:
            - name: front
              machine:
                type: m6i.large
                image: {name: gardenlinux, version: 1877.4.0}
              volume: {type: gp3, size: 50Gi}
              minimum: 2
              maximum: 4
              zones: [eu-north-1a]
    expect:
      effect: EFFECT_DELETE
      findings: [{rule: gardener/pool-deleted, field: "before.spec.provider.workers[0]"}]
    says:
      - 'pool "web"'
    neverSays: [Terraform]

  # Sizes, labels and taints are not in a pool's hash, and a new pool disturbs no other.
  - name: scales-and-is-labelled
    request:
      kind: Shoot
      before:
        apiVersion: core.gardener.cloud/v1beta1
        kind: Shoot
        metadata:
          name: meadow
          namespace: garden-acme
        spec:
          region: eu-north-1
          cloudProfile: {name: aws}
          credentialsBindingName: acme
          networking: {type: calico, nodes: 10.250.0.0/16}
          kubernetes:
            version: 1.32.7
          provider:
            type: aws
            workers:
            - name: web
              machine:
                type: m6i.large
                image: {name: gardenlinux, version: 1877.4.0}
              volume: {type: gp3, size: 50Gi}
              minimum: 2
              maximum: 4
              zones: [eu-north-1a]
      after:
        apiVersion: core.gardener.cloud/v1beta1
        kind: Shoot
        metadata:
          name: meadow
          namespace: garden-acme
        spec:
          region: eu-north-1
          cloudProfile: {name: aws}
          credentialsBindingName: acme
          networking: {type: calico, nodes: 10.250.0.0/16}
          kubernetes:
            version: 1.32.7
          provider:
            type: aws
            workers:
            - name: web
              machine:
                type: m6i.large
                image: {name: gardenlinux, version: 1877.4.0}
              volume: {type: gp3, size: 50Gi}
              minimum: 2
              maximum: 12
              zones: [eu-north-1a]
              labels: {tier: front}
              taints:
              - {key: front, effect: PreferNoSchedule}
            - name: jobs
              machine:
                type: c6i.xlarge
                image: {name: gardenlinux, version: 1877.4.0}
              volume: {type: gp3, size: 50Gi}
              minimum: 2
              maximum: 4
              zones: [eu-north-1a]
    expect: {effect: EFFECT_UPDATE, refused: false}
    rules: []

  - name: manifest-removed
    request:
      kind: Shoot
      before: {metadata: {name: meadow, namespace: garden-acme}, spec: {provider: {workers: [name: web]}}}
    expect: {effect: EFFECT_DELETE, refused: false}
    rules: [gardener/cluster-deleted]
    says:
      - 'confirmation.gardener.cloud/deletion'
    neverSays: [Terraform]

  - name: moved-to-another-namespace
    request:
      kind: Shoot
      before: {metadata: {name: meadow, namespace: garden-a}, spec: {provider: {workers: [name: web]}}}
      after: {metadata: {name: meadow, namespace: garden-b}, spec: {provider: {workers: [name: web]}}}
    expect: {effect: EFFECT_DELETE, refused: false}
    rules: [gardener/cluster-deleted]
    says:
      - 'metadata.namespace changes'
    evidence: model-labelled

  - name: created
    request:
      kind: Shoot
      after: {metadata: {name: meadow, namespace: garden-a}, spec: {provider: {workers: [name: web]}}}
    expect: {effect: EFFECT_CREATE, refused: false}
    rules: []

  - name: each-pool-has-its-finding
    request:
      kind: Shoot
      before:
        spec:
          provider:
            workers:
              - {name: a, volume: {size: 50Gi}}
              - {name: b, machine: {type: m6i.large}}
              - {name: c}
              - {name: d}
      after:
        spec:
          provider:
            workers:
              - {name: d}
              - {name: b, machine: {type: m7i.large}}
              - {name: a, volume: {size: 80Gi}}
    expect:
      effect: EFFECT_DELETE
      causes:
        - {field: "spec.provider.workers[2]", effect: EFFECT_DELETE, pool: c}
        - {field: "spec.provider.workers[1].machine.type", effect: EFFECT_ROLL, pool: b}
        - {field: "spec.provider.workers[2].volume.size", effect: EFFECT_ROLL, pool: a}
      findings: [rule: gardener/pool-deleted, rule: gardener/nodes-rolled, rule: gardener/nodes-rolled]

  - name: pools-reordered
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: a}, {name: b}]}}}
      after: {spec: {provider: {workers: [{name: b}, {name: a}]}}}
    expect: {effect: EFFECT_NONE, refused: false}
    rules: []

  - name: pinned-pool-stays
    request:
      kind: Shoot
      before:
        spec:
          kubernetes: {version: "1.32.7"}
          provider: {workers: [{name: web}, {name: old, kubernetes: {version: "1.32.7"}}]}
      after:
        spec:
          kubernetes: {version: "1.33.4"}
          provider: {workers: [{name: web}, {name: old, kubernetes: {version: "1.32.7"}}]}
    expect: {causes: [pool: web]}
    rules: [gardener/nodes-rolled]

  - name: pinning-what-runs
    request:
      kind: Shoot
      before: {spec: {kubernetes: {version: "1.32.7"}, provider: {workers: [{name: old}]}}}
      after:
        spec:
          kubernetes: {version: "1.32.7"}
          provider: {workers: [{name: old, kubernetes: {version: "1.32.7"}}]}
    expect: {effect: EFFECT_UPDATE, refused: false}
    rules: []

  - name: unpinned-pool-skips-minors
    request:
      kind: Shoot
      before:
        spec:
          kubernetes: {version: "1.33.4"}
          provider: {workers: [{name: old, kubernetes: {version: "1.31.9"}}]}
      after: {spec: {kubernetes: {version: "1.33.4"}, provider: {workers: [{name: old}]}}}
    expect: {effect: EFFECT_ROLL, refused: false}
    rules: [gardener/nodes-rolled]

  - name: in-place-pool-skips-a-minor
    request:
      kind: Shoot
      before:
        spec:
          kubernetes: {version: "1.33.4"}
          provider:
            workers:
              - {name: web, updateStrategy: AutoInPlaceUpdate, kubernetes: {version: "1.31.9"}}
      after:
        spec:
          kubernetes: {version: "1.33.4"}
          provider:
            workers:
              - {name: web, updateStrategy: AutoInPlaceUpdate, kubernetes: {version: "1.33.4"}}
    rules: [gardener/change-refused, gardener/nodes-rolled]
    says:
      - 'Apply 1.32 first'

  - name: pool-version-falls
    request:
      kind: Shoot
      before:
        spec:
          kubernetes: {version: "1.33.4"}
          provider: {workers: [{name: old, kubernetes: {version: "1.32.7"}}]}
      after:
        spec:
          kubernetes: {version: "1.33.4"}
          provider: {workers: [{name: old, kubernetes: {version: "1.32.6"}}]}
    rules: [gardener/change-refused]

  - name: pool-passes-the-shoot
    request:
      kind: Shoot
      before:
        spec:
          kubernetes: {version: "1.33.4"}
          provider: {workers: [{name: old, kubernetes: {version: "1.33.4"}}]}
      after:
        spec:
          kubernetes: {version: "1.33.4"}
          provider: {workers: [{name: old, kubernetes: {version: "1.33.5"}}]}
    rules: [gardener/change-refused]
    says:
      - 'newer than'

  - name: new-pool-passes-the-shoot
    request:
      kind: Shoot
      before: {spec: {kubernetes: {version: "1.33.4"}, provider: {workers: [{name: web}]}}}
      after:
        spec:
          kubernetes: {version: "1.33.4"}
          provider: {workers: [{name: web}, {name: old, kubernetes: {version: "1.34.1"}}]}
    rules: [gardener/change-refused]

  - name: pool-three-minors-behind
    request:
      kind: Shoot
      before:
        spec:
          kubernetes: {version: "1.32.7"}
          provider: {workers: [{name: old, kubernetes: {version: "1.30.9"}}]}
      after:
        spec:
          kubernetes: {version: "1.33.4"}
          provider: {workers: [{name: old, kubernetes: {version: "1.30.9"}}]}
    rules: []

  - name: pool-four-minors-behind
    request:
      kind: Shoot
      before:
        spec:
          kubernetes: {version: "1.33.4"}
          provider: {workers: [{name: old, kubernetes: {version: "1.30.9"}}]}
      after:
        spec:
          kubernetes: {version: "1.34.1"}
          provider: {workers: [{name: old, kubernetes: {version: "1.30.9"}}]}
    rules: [gardener/change-refused]
    says:
      - 'to 1.31 or later'

  - name: patch-falls
    request:
      kind: Shoot
      before: {spec: {kubernetes: {version: "1.32.10"}, provider: {workers: [{name: web}]}}}
      after: {spec: {kubernetes: {version: "1.32.9"}, provider: {workers: [{name: web}]}}}
    expect: {effect: EFFECT_UPDATE, refused: true}
    rules: [gardener/change-refused]

  - name: version-without-its-patch
    request:
      kind: Shoot
      before: {spec: {kubernetes: {version: "1.32.10"}, provider: {workers: [{name: web}]}}}
      after: {spec: {kubernetes: {version: "1.32"}, provider: {workers: [{name: web}]}}}
    expect: {effect: EFFECT_UPDATE, refused: false}
    rules: []

  - name: version-first-written
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: web}]}}}
      after: {spec: {kubernetes: {version: "1.32.7"}, provider: {workers: [{name: web}]}}}
    expect: {effect: EFFECT_UPDATE, refused: false}
    rules: []

  - name: own-kubelet-hides-the-shoots
    request:
      kind: Shoot
      before:
        spec:
          kubernetes: {kubelet: {kubeReserved: {cpu: 80m}}}
          provider: {workers: [{name: web}, {name: own, kubernetes: {kubelet: {maxPods: 50}}}]}
      after:
        spec:
          kubernetes: {kubelet: {kubeReserved: {cpu: 200m}}}
          provider: {workers: [{name: web}, {name: own, kubernetes: {kubelet: {maxPods: 50}}}]}
    expect: {causes: [{field: spec.kubernetes.kubelet.kubeReserved, pool: web}]}
    rules: [gardener/nodes-rolled]

  - name: first-own-kubelet-drops-the-shoots
    request:
      kind: Shoot
      before: {spec: {kubernetes: {kubelet: {cpuManagerPolicy: static}}, provider: {workers: [{name: web}]}}}
      after:
        spec:
          kubernetes: {kubelet: {cpuManagerPolicy: static}}
          provider: {workers: [{name: web, kubernetes: {kubelet: {maxPods: 50}}}]}
    rules: [gardener/nodes-rolled]
    says:
      - 'cpuManagerPolicy is removed'

  - name: kubelet-moves-into-the-pool
    request:
      kind: Shoot
      before: {spec: {kubernetes: {kubelet: {cpuManagerPolicy: static}}, provider: {workers: [{name: web}]}}}
      after: {spec: {provider: {workers: [{name: web, kubernetes: {kubelet: {cpuManagerPolicy: static}}}]}}}
    expect: {effect: EFFECT_UPDATE, refused: false}
    rules: []

  - name: image-no-longer-written
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: web, machine: {image: {name: gardenlinux, version: 1877.4.0}}}]}}}
      after: {spec: {provider: {workers: [{name: web, machine: {image: {name: gardenlinux}}}]}}}
    expect: {effect: EFFECT_NONE, refused: false}
    rules: []

  - name: whole-image-no-longer-written
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: web, machine: {image: {name: gardenlinux, version: 1877.4.0}}}]}}}
      after: {spec: {provider: {workers: [{name: web}]}}}
    expect: {effect: EFFECT_NONE, refused: false}
    rules: []

  - name: other-image-without-a-version
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: web, machine: {image: {name: gardenlinux, version: 1877.4.0}}}]}}}
      after: {spec: {provider: {workers: [{name: web, machine: {image: {name: ubuntu}}}]}}}
    rules: [gardener/nodes-rolled]

  - name: image-first-written
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: web}]}}}
      after: {spec: {provider: {workers: [{name: web, machine: {image: {name: gardenlinux, version: 1877.4.0}}}]}}}
    rules: [gardener/nodes-rolled]
    says:
      - 'what Gardener had filled in'
    evidence: model-labelled

  - name: default-runtime-written-out
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: web}]}}}
      after: {spec: {provider: {workers: [{name: web, cri: {name: containerd}}]}}}
    expect: {effect: EFFECT_UPDATE, refused: false}
    rules: []
    evidence: model-labelled

  - name: in-place-image-drains
    request:
      kind: Shoot
      before:
        spec:
          provider:
            workers:
              - {name: web, updateStrategy: AutoInPlaceUpdate, machine: {image: {name: gardenlinux, version: 1877.4.0}}}
      after:
        spec:
          provider:
            workers:
              - {name: web, updateStrategy: AutoInPlaceUpdate, machine: {image: {name: gardenlinux, version: 1877.10.0}}}
    expect: {effect: EFFECT_ROLL, refused: false}
    rules: [gardener/nodes-rolled]
    says:
      - 'keeping their machines'

  - name: in-place-strategies-swap
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: web, updateStrategy: AutoInPlaceUpdate}]}}}
      after: {spec: {provider: {workers: [{name: web, updateStrategy: ManualInPlaceUpdate}]}}}
    expect: {effect: EFFECT_UPDATE, refused: false}
    rules: []

  - name: in-place-strategy-removed
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: web, updateStrategy: AutoInPlaceUpdate}]}}}
      after: {spec: {provider: {workers: [{name: web}]}}}
    rules: [gardener/change-refused]

  - name: rolling-strategy-written-out
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: web}]}}}
      after: {spec: {provider: {workers: [{name: web, updateStrategy: AutoRollingUpdate}]}}}
    rules: []

  - name: local-dns-rolls-below-1-34
    request:
      kind: Shoot
      before:
        spec:
          kubernetes: {version: "1.34.1"}
          provider: {workers: [{name: web}, {name: old, kubernetes: {version: "1.33.4"}}]}
      after:
        spec:
          kubernetes: {version: "1.34.1"}
          systemComponents: {nodeLocalDNS: {enabled: true}}
          provider: {workers: [{name: web}, {name: old, kubernetes: {version: "1.33.4"}}]}
    expect: {causes: [pool: old]}
    rules: [gardener/nodes-rolled]

  - name: local-dns-rolls-with-ipvs
    request:
      kind: Shoot
      before:
        spec:
          kubernetes: {version: "1.34.1", kubeProxy: {mode: IPVS}}
          systemComponents: {nodeLocalDNS: {enabled: true}}
          provider: {workers: [{name: web}]}
      after:
        spec:
          kubernetes: {version: "1.34.1", kubeProxy: {mode: IPVS}}
          systemComponents: {nodeLocalDNS: {enabled: false}}
          provider: {workers: [{name: web}]}
    rules: [gardener/nodes-rolled]

  - name: local-dns-written-as-off
    request:
      kind: Shoot
      before: {spec: {kubernetes: {version: "1.33.4"}, provider: {workers: [{name: web}]}}}
      after:
        spec:
          kubernetes: {version: "1.33.4"}
          systemComponents: {nodeLocalDNS: {enabled: false}}
          provider: {workers: [{name: web}]}
    rules: []

  - name: local-dns-in-place-from-1-34
    request:
      kind: Shoot
      before:
        spec:
          kubernetes: {version: "1.34.1"}
          systemComponents: {nodeLocalDNS: {enabled: false}}
          provider: {workers: [{name: web, updateStrategy: AutoInPlaceUpdate}]}
      after:
        spec:
          kubernetes: {version: "1.34.1"}
          systemComponents: {nodeLocalDNS: {enabled: true}}
          provider: {workers: [{name: web, updateStrategy: AutoInPlaceUpdate}]}
    rules: []

  - name: data-volumes-elsewhere
    request:
      kind: Shoot
      before: {spec: {provider: {type: azure, workers: [{name: web}]}}}
      after: {spec: {provider: {type: azure, workers: [{name: web, dataVolumes: [{name: a, size: 1Gi}]}]}}}
    expect: {effect: EFFECT_UPDATE, refused: false}
    rules: []

  - name: provider-config-is-not-quoted
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: web}]}}}
      after: {spec: {provider: {workers: [{name: web, providerConfig: {key: hunter2}}]}}}
    rules: [gardener/nodes-rolled]
    says:
      - 'no document confirms'
    neverSays: [hunter2]

  - name: zone-added-at-the-end
    request:
      kind: Shoot
      before: {spec: {provider: {type: aws, workers: [{name: web, zones: [a]}]}}}
      after: {spec: {provider: {type: aws, workers: [{name: web, zones: [a, b]}]}}}
    expect: {effect: EFFECT_UPDATE, refused: false}
    rules: []

  - name: zone-lost
    request:
      kind: Shoot
      before: {spec: {provider: {type: gcp, workers: [{name: web, zones: [a, b]}]}}}
      after: {spec: {provider: {type: gcp, workers: [{name: web, zones: [a]}]}}}
    rules: [gardener/change-refused]

  - name: zone-lost-where-that-is-unconfirmed
    request:
      kind: Shoot
      before: {spec: {provider: {type: openstack, workers: [{name: web, zones: [a, b]}]}}}
      after: {spec: {provider: {type: openstack, workers: [{name: web, zones: [a]}]}}}
    expect: {effect: EFFECT_UPDATE, refused: false}
    rules: []

  - name: hibernated-rolls-nothing
    request:
      kind: Shoot
      before: {spec: {kubernetes: {version: "1.32.7"}, provider: {workers: [{name: web}]}}}
      after:
        spec:
          kubernetes: {version: "1.33.4"}
          hibernation: {enabled: true}
          provider: {workers: [{name: web}]}
    expect: {effect: EFFECT_UPDATE, causes: []}
    rules: []

  - name: hibernated-is-still-refused
    request:
      kind: Shoot
      before: {spec: {region: a, hibernation: {enabled: true}}}
      after: {spec: {region: b, hibernation: {enabled: true}}}
    rules: [gardener/change-refused]
    says:
      - 'make a second Shoot'

  - name: one-side-writes
    request:
      kind: Shoot
      before: {spec: {secretBindingName: a}}
      after: {spec: {credentialsBindingName: b, networking: {pods: 100.96.0.0/11}}}
    expect: {effect: EFFECT_UPDATE, refused: false}
    rules: []

  - name: workers-emptied
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: web}]}}}
      after: {spec: {provider: {workers: []}}}
    expect: {effect: EFFECT_DELETE, refused: true}
    rules: [gardener/change-refused, gardener/pool-deleted]
    says:
      - 'hibernate'

  - name: workerless-gains-workers
    request:
      kind: Shoot
      before: {spec: {provider: {workers: []}}}
      after: {spec: {provider: {workers: [{name: web}]}}}
    rules: [gardener/change-refused]

  - name: workers-first-written
    request:
      kind: Shoot
      before: {spec: {provider: {type: aws}}}
      after: {spec: {provider: {type: aws, workers: [{name: web}]}}}
    rules: []

  - name: version-is-a-number
    request:
      kind: Shoot
      before: {spec: {kubernetes: {version: "1.29"}}}
      after: {spec: {kubernetes: {version: 1.30}}}
    error: INVALID_ARGUMENT
    evidence: model-labelled

  - name: workers-are-no-list
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: web}]}}}
      after: {spec: {provider: {workers: {name: web}}}}
    error: INVALID_ARGUMENT
    evidence: model-labelled

  - name: pool-without-a-name
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: web}]}}}
      after: {spec: {provider: {workers: [minimum: 1]}}}
    error: INVALID_ARGUMENT
    evidence: model-labelled

  - name: two-pools-of-one-name
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: web}]}}}
      after: {spec: {provider: {workers: [{name: web}, {name: web}]}}}
    error: INVALID_ARGUMENT
    evidence: model-labelled

  - name: machine-is-no-object
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: web}]}}}
      after: {spec: {provider: {workers: [{name: web, machine: m6i.large}]}}}
    error: INVALID_ARGUMENT
    evidence: model-labelled

  - name: misspelt-strategy
    request:
      kind: Shoot
      before: {spec: {provider: {workers: [{name: web, updateStrategy: AutoInPlaceUpdate}]}}}
      after: {spec: {provider: {workers: [{name: web, updateStrategy: InPlace}]}}}
    error: INVALID_ARGUMENT
    evidence: model-labelled

  - name: only-the-spec
    request:
      kind: Shoot
      before: {region: a}
      after: {region: b}
    error: INVALID_ARGUMENT
    evidence: model-labelled

  - name: manifest-of-another-kind
    request:
      kind: Shoot
      before: {kind: Cluster, spec: {}}
    error: INVALID_ARGUMENT
    evidence: model-labelled
