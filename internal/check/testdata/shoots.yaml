rpc: Check
evidence: model-labelled
cases:
  - name: each-field-that-is-refused
    request:
      files:
        - name: f0.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, machineControllerManager: {machineCreationTimeout: 600, machineDrainTimeout: -1s, inPlaceUpdateTimeout: 1d}}
            status: {technicalID: shoot--a}
    expect: {findings: [{rule: machine/pool-setting-refused}, {rule: machine/pool-setting-refused}, {rule: machine/pool-setting-refused}]}

  - name: keys-in-the-pool-itself
    request:
      files:
        - name: f0.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, machineHealthTimeout: 1h, disableHealthTimeout: true, somethingNew: 1}
            status: {technicalID: shoot--a}
    expect: {findings: [{field: "spec.provider.workers[0].machineHealthTimeout"}, {field: "spec.provider.workers[0].disableHealthTimeout"}]}
    says: [unless the pool is updated in place]

  - name: zero-where-the-timeout-is-off
    request:
      files:
        - name: f0.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, updateStrategy: AutoInPlaceUpdate, machineControllerManager: {machineHealthTimeout: 0s}}
            status: {technicalID: shoot--a}
    rules: []
    fires: [machine/pool-timeout-off]

  - name: settings-of-the-wrong-shape
    request:
      files:
        - name: f0.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, updateStrategy: AutoInPlaceUpdate, machineControllerManager: later}
            status: {technicalID: shoot--a}
    expect: {verdict: VERDICT_PASS, findings: []}

  - name: earliest-bad-condition-of-the-pools-list
    request:
      files:
        - name: f0.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, machineControllerManager: {machineHealthTimeout: 1h, nodeConditions: [Hot]}}
            status: {technicalID: shoot--a}
        - name: f1.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
            status:
              conditions: [{type: DiskPressure, status: "True", lastTransitionTime: "2026-09-14T07:00:00Z"}, {type: Ready, status: "False", lastTransitionTime: "2026-09-14T09:30:00Z"}, {type: Hot, status: "True", lastTransitionTime: "2026-09-14T09:00:00Z"}]
    says: ["at about 2026-09-14T10:00:00Z, unless something holds it"]
    expect: {findings: [{rule: machine/node-unhealthy, field: "status.conditions[1]", location: {subject: Node/n1}}]}

  - name: timeout-from-the-option
    request:
      options: {mcmSettings: {machineHealthTimeout: 2h}}
      files:
        - name: f0.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}}
            status: {technicalID: shoot--a}
        - name: f1.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
            status:
              conditions: [{type: Ready, status: Unknown, lastTransitionTime: "2026-09-14T09:30:00Z"}]
    says: [at about 2026-09-14T11:30:00Z]

  - name: owner-gets-the-preserve-commands
    request:
      files:
        - name: f0.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}}
            status: {technicalID: shoot--a}
        - name: f1.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
              annotations: {node.machine.sapcloud.io/disable-health-timeout: "true"}
            status:
              conditions: [{type: Ready, status: Unknown, lastTransitionTime: "2026-09-14T09:30:00Z"}]
    says:
      - kubectl annotate node n1 --overwrite node.machine.sapcloud.io/preserve=now && kubectl wait node/n1 --for=condition=Preserved --timeout=2m
      - kubectl annotate node n1 node.machine.sapcloud.io/preserve-
    neverSays: [disableHealthTimeout]

  - name: preservation-needs-its-release
    request:
      options: {mcmVersion: 0.61.3}
      files:
        - name: f0.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}}
            status: {technicalID: shoot--a}
        - name: f1.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
              annotations: {node.machine.sapcloud.io/preserve: now}
            status:
              conditions: [{type: Ready, status: Unknown, lastTransitionTime: "2026-09-14T09:30:00Z"}]
    rules: [machine/node-unhealthy]
    neverSays: [preserve=now]

  - name: node-of-another-shoot
    request:
      files:
        - name: f0.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}}
            status: {technicalID: shoot--a}
        - name: f1.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--b-web-z1-x}
            status:
              conditions: [{type: Ready, status: Unknown, lastTransitionTime: "2026-09-14T09:30:00Z"}]
    expect: {verdict: VERDICT_PASS, findings: [{rule: machine/node-not-joined}]}

  - name: two-pools-fit
    request:
      files:
        - name: f0.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}}
            status: {technicalID: shoot--a}
        - name: f1.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, machineControllerManager: {machineHealthTimeout: 9h}}
            status: {technicalID: shoot--a}
        - name: f2.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
            status:
              conditions: [{type: Ready, status: Unknown, lastTransitionTime: "2026-09-14T09:30:00Z"}]
    expect: {verdict: VERDICT_INCOMPLETE, findings: [{rule: machine/not-evaluated}]}
    says: [more than one of the Shoots]

  - name: pool-with-a-placeholder-joins-no-node
    request:
      files:
        - name: f0.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, machineControllerManager: {machineHealthTimeout: "${T}"}}
            status: {technicalID: shoot--a}
        - name: f1.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
              annotations: {node.machine.sapcloud.io/disable-health-timeout: "true"}
            status:
              conditions: [{type: Ready, status: Unknown, lastTransitionTime: "2026-09-14T09:30:00Z"}]
    rules: [machine/not-evaluated]

  - name: cut-list-of-shoots
    request:
      files:
        - name: f0.yaml
          text: |
            nodeTerminationHandler: {}
        - name: f1.yaml
          text: |
            apiVersion: v1
            items:
            - {apiVersion: core.gardener.cloud/v1beta1, kind: Shoot}
    expect: {verdict: VERDICT_INCOMPLETE, findings: [{rule: input/unreadable}]}

  - name: list-of-deployments
    request:
      files:
        - name: f0.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: MachineDeploymentList
            items:
            - metadata: {name: web}
              spec: {template: {spec: {healthTimeout: 0s, nodeTemplate: {metadata: {annotations: {node.machine.sapcloud.io/disable-health-timeout: "true"}}}}}}
    rules: [machine/annotation-in-template, machine/timeout-not-positive]

  - name: ready-behind-a-space
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            spec: {provider: {workers: [{name: web, machineControllerManager: {nodeConditions: ["KernelDeadlock, Ready"]}}]}}
    says: [Take Ready out of the list]

  - name: down-node-beside-a-shoot-without-status
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}}
        - name: node.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
            status: {conditions: [{type: Ready, status: "Unknown"}]}
    expect: {verdict: VERDICT_INCOMPLETE}
    says: [lacks status.technicalID]

  - name: healthy-node-beside-a-shoot-without-status
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}}
        - name: node.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
            status: {conditions: [{type: Ready, status: "True"}]}
    expect: {verdict: VERDICT_PASS, findings: []}

  - name: down-node-of-gardener-alone
    request:
      files:
        - name: node.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
            status: {conditions: [{type: Ready, status: "Unknown"}]}
    rules: [machine/not-evaluated]
    says: [neither was its Shoot]

  - name: down-node-of-another-platform
    request:
      files:
        - name: node.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
            status: {conditions: [{type: Ready, status: "Unknown"}]}
    expect: {verdict: VERDICT_PASS, findings: []}

  - name: down-node-without-labels-beside-a-shoot
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}}
            status: {technicalID: shoot--a}
        - name: node.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
            status: {conditions: [{type: Ready, status: "Unknown"}]}
    fires: [machine/node-not-joined]
    says: [without both of the labels]

  - name: node-cut-before-its-conditions
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}}
            status: {technicalID: shoot--a}
        - name: node.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
    rules: [machine/not-evaluated]
    says: [it has no conditions]

  - name: healthy-node-asks-an-old-gardener-for-preservation
    evidence: read
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}}
            status: {technicalID: shoot--a, gardener: {version: v1.146.6}}
        - name: node.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
              annotations: {node.machine.sapcloud.io/preserve: now}
            status: {conditions: [{type: Ready, status: "True"}]}
    rules: [machine/preserve-ignored]
    says: [Gardener 1.146.6 cannot preserve, machineHealthTimeout of pool "web"]

  - name: new-provider-under-an-old-gardener
    evidence: read
    request:
      options: {mcmVersion: 0.62.1}
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}}
            status: {technicalID: shoot--a, gardener: {version: v1.146.6}}
        - name: node.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
              annotations: {node.machine.sapcloud.io/preserve: now}
            status: {conditions: [{type: Ready, status: "Unknown"}]}
    rules: [machine/node-unhealthy]
    says: [protects nothing]

  - name: machine-takes-its-release-from-the-shoot
    evidence: read
    request:
      options: {now: "2026-09-14T10:00:00Z"}
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}}
            status: {technicalID: shoot--a, gardener: {version: v1.117.0}}
        - name: machine.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: shoot--a-web-z1-x, namespace: shoot--a, labels: {name: web-z1, node: n1}}
            spec: {disableHealthTimeout: true}
            status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:55:00Z"}}
        - name: node.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
            status: {conditions: [{type: Ready, status: "Unknown"}]}
    rules: [machine/disable-ignored]
    expect: {subjects: [{release: 0.57.2}]}

  - name: option-wins-over-the-shoot
    request:
      options: {now: "2026-09-14T10:00:00Z", mcmVersion: 0.58.0}
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}}
            status: {technicalID: shoot--a, gardener: {version: v1.117.0}}
        - name: machine.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: shoot--a-web-z1-x, namespace: shoot--a, labels: {name: web-z1, node: n1}}
            spec: {disableHealthTimeout: true}
            status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:55:00Z"}}
        - name: node.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
            status: {conditions: [{type: Ready, status: "Unknown"}]}
    rules: []
    expect: {subjects: [{release: 0.58.0, releaseOrigin: RELEASE_ORIGIN_OPTION}]}

  - name: machine-takes-nothing-from-another-shoot
    request:
      options: {now: "2026-09-14T10:00:00Z"}
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}}
            status: {technicalID: shoot--b, gardener: {version: v1.117.0}}
        - name: machine.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: shoot--a-web-z1-x, namespace: shoot--a, labels: {name: web-z1, node: n1}}
            spec: {disableHealthTimeout: true}
            status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:55:00Z"}}
        - name: node.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
            status: {conditions: [{type: Ready, status: "Unknown"}]}
    rules: []

  - name: deployment-takes-its-release-from-the-shoot
    evidence: read
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}}
            status: {technicalID: shoot--a, gardener: {version: v1.117.0}}
        - name: deployment.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: MachineDeployment
            metadata: {name: web-z1, namespace: shoot--a}
            spec: {template: {spec: {disableHealthTimeout: true}}}
    rules: [machine/disable-ignored]

  - name: deployment-timeouts-that-are-no-durations
    evidence: read
    request:
      files:
        - name: deployment.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: MachineDeployment
            metadata: {name: web-z1, namespace: shoot--a}
            spec: {template: {spec: {healthTimeout: 2d, creationTimeout: 0, inPlaceUpdateTimeout: "600", drainTimeout: 1w, machinePreserveTimeout: 4d}}}
    expect:
      findings:
        - {rule: machine/timeout-invalid}
        - {rule: machine/timeout-invalid}
        - {rule: machine/timeout-invalid}
        - {rule: machine/timeout-invalid}
        - {rule: machine/timeout-invalid}

  - name: deployment-timeout-with-a-placeholder
    request:
      files:
        - name: deployment.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: MachineDeployment
            metadata: {name: web-z1, namespace: shoot--a}
            spec: {template: {spec: {healthTimeout: "${HOURS}h", drainTimeout: 0s}}}
    expect: {findings: []}

  - name: pool-timeout-is-a-bare-zero
    evidence: read
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, machineControllerManager: {machineDrainTimeout: 0}}
            status: {technicalID: shoot--a}
    rules: [machine/pool-setting-refused]

  - name: negative-preserve-timeout
    evidence: read
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, machineControllerManager: {machinePreserveTimeout: -1h}}
            status: {technicalID: shoot--a}
    rules: [machine/pool-setting-refused]

  - name: preservation-keys-under-an-old-gardener
    evidence: read
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, maximum: 3, machineControllerManager: {autoPreserveFailedMachineMax: 9, machinePreserveTimeout: 1h}}
            status: {technicalID: shoot--a, gardener: {version: v1.146.6}}
        - name: node.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
            status: {conditions: [{type: Ready, status: "Unknown"}]}
    rules: [machine/node-unhealthy, machine/pool-key-unknown]
    neverSays: [keep the VM instead]

  - name: remedy-has-the-pools-preserve-timeout
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, machineControllerManager: {machinePreserveTimeout: 72h}}
            status: {technicalID: shoot--a, gardener: {version: v1.147.0}}
        - name: node.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
            status: {conditions: [{type: Ready, status: "Unknown"}]}
    says: [That holds for 72h.]
    neverSays: [older]

  - name: auto-preserve-all-without-system-components
    evidence: read
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, maximum: 3, systemComponents: {allow: false}, machineControllerManager: {autoPreserveFailedMachineMax: 3}}
            status: {technicalID: shoot--a}
    expect: {findings: []}

  - name: auto-preserve-more-than-the-maximum
    evidence: read
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, maximum: 3, systemComponents: {allow: false}, machineControllerManager: {autoPreserveFailedMachineMax: 4}}
            status: {technicalID: shoot--a}
    rules: [machine/pool-setting-refused]
    says: [Lower it to 3]

  - name: auto-preserve-none-in-an-empty-pool
    evidence: read
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, maximum: 0, machineControllerManager: {autoPreserveFailedMachineMax: 0}}
            status: {technicalID: shoot--a}
    expect: {findings: []}

  - name: auto-preserve-negative
    evidence: read
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, machineControllerManager: {autoPreserveFailedMachineMax: -1}}
            status: {technicalID: shoot--a}
    rules: [machine/pool-setting-refused]

  - name: auto-preserve-all-in-an-overlay
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, maximum: 3, machineControllerManager: {autoPreserveFailedMachineMax: 3}}
            status: {technicalID: shoot--a}
    expect: {findings: []}

  - name: auto-preserve-declined-by-the-node
    evidence: read
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, machineControllerManager: {autoPreserveFailedMachineMax: 1}}
            status: {technicalID: shoot--a}
        - name: node.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
              annotations: {node.machine.sapcloud.io/preserve: "false"}
            status: {conditions: [{type: Ready, status: "Unknown"}]}
    rules: [machine/node-unhealthy]
    neverSays: [autoPreserveFailedMachineMax]

  - name: machine-takes-auto-preserve-from-its-pool
    request:
      options: {now: "2026-09-14T10:00:00Z"}
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, machineControllerManager: {autoPreserveFailedMachineMax: 2}}
            status: {technicalID: shoot--a}
        - name: machine.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: shoot--a-web-z1-x, namespace: shoot--a, labels: {name: web-z1, node: n1}}
            spec: {}
            status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:55:00Z"}}
        - name: node.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
            status: {conditions: [{type: Ready, status: "Unknown"}]}
    says: ["autoPreserveFailedMachineMax: 2"]

  - name: machine-takes-auto-preserve-from-its-deployment
    request:
      options: {now: "2026-09-14T10:00:00Z"}
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec:
              provider:
                workers:
                  - {name: web, machine: {}, machineControllerManager: {autoPreserveFailedMachineMax: 2}}
            status: {technicalID: shoot--a}
        - name: deployment.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: MachineDeployment
            metadata: {name: web-z1, namespace: shoot--a}
            spec: {autoPreserveFailedMachineMax: 1}
        - name: machine.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: shoot--a-web-z1-x, namespace: shoot--a, labels: {name: web-z1, node: n1}}
            spec: {}
            status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:55:00Z"}}
        - name: node.yaml
          text: |
            apiVersion: v1
            kind: Node
            metadata:
              name: n1
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a-web-z1-x}
            status: {conditions: [{type: Ready, status: "Unknown"}]}
    says: ["autoPreserveFailedMachineMax: 1"]

  - name: terminating-machine-without-its-node
    request:
      options: {now: "2026-09-14T10:00:00Z"}
      files:
        - name: machine.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: shoot--a-web-z1-x, namespace: shoot--a, labels: {name: web-z1, node: n1}, deletionTimestamp: "2026-09-14T09:59:00Z"}
            spec: {}
            status: {currentStatus: {phase: Terminating}, conditions: [{type: Ready, status: Unknown}]}
    expect: {verdict: VERDICT_PASS, findings: [{rule: machine/terminating-unhealthy}]}
