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
    expect: {findings: []}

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
    expect: {findings: []}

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
    expect: {verdict: VERDICT_PASS}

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
