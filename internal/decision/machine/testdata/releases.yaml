# Each release at which an answer changes, with the last one before it.
rpc: EvaluateMachineHealth
evidence: model-labelled
cases:
  - name: deletion-annotation
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata:
          name: m
          creationTimestamp: "2026-09-14T08:00:00Z"
        status: {currentStatus: {phase: Running, lastUpdateTime: "2026-09-14T09:00:00Z"}}
      node:
        metadata: {name: node-a, annotations: {node.machine.sapcloud.io/trigger-deletion-by-mcm: "true"}}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    releaseField: mcmVersion
    releases:
      0.41.99: {fires: [machine/trigger-deletion-ignored]}
      0.42.0: {silent: [machine/trigger-deletion-ignored]}
      0.60.99: {silent: [machine/trigger-deletion-ignored]}
      0.61.0: {fires: [machine/trigger-deletion-ignored]}

  - name: deleted-node
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata:
          name: m
          creationTimestamp: "2026-09-14T08:00:00Z"
        status: {currentStatus: {phase: Running, lastUpdateTime: "2026-09-14T09:00:00Z"}}
      node:
        metadata: {name: node-a, deletionTimestamp: "2026-09-14T09:59:00Z"}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    releaseField: mcmVersion
    releases:
      0.60.99: {fires: [machine/trigger-deletion-ignored]}
      0.61.0: {silent: [machine/trigger-deletion-ignored]}

  - name: one-at-a-time
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata:
          name: m
          creationTimestamp: "2026-09-14T08:00:00Z"
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:00:00Z"}}
      node:
        metadata: {name: node-a}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
      siblings: [{name: other, phase: Pending}]
    releaseField: mcmVersion
    releases:
      0.43.99: {fires: [machine/release-lacks-guard]}
      0.44.0: {silent: [machine/release-lacks-guard]}

  - name: critical-components
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata:
          name: m
          creationTimestamp: "2026-09-14T09:55:00Z"
        status: {currentStatus: {phase: Pending, lastUpdateTime: "2026-09-14T09:00:00Z"}}
      node:
        metadata: {name: node-a}
        spec: {taints: [{key: node.gardener.cloud/critical-components-not-ready, effect: NoSchedule}]}
        status: {conditions: [{type: Ready, status: "True"}]}
    releaseField: mcmVersion
    releases:
      0.48.99: {fires: [machine/release-lacks-guard]}
      0.49.0: {silent: [machine/release-lacks-guard]}

  - name: disable-health-timeout
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata:
          name: m
          creationTimestamp: "2026-09-14T08:00:00Z"
        spec: {disableHealthTimeout: true}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:00:00Z"}}
      node:
        metadata: {name: node-a}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    releaseField: mcmVersion
    releases:
      0.57.99: {fires: [machine/disable-ignored]}
      0.58.0: {silent: [machine/disable-ignored]}

  - name: failed-in-place-update
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata:
          name: m
          creationTimestamp: "2026-09-14T08:00:00Z"
          labels: {name: pool}
        status: {currentStatus: {phase: InPlaceUpdateFailed, lastUpdateTime: "2026-09-14T09:00:00Z"}}
      node:
        metadata: {name: node-a}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    releaseField: mcmVersion
    releases:
      0.57.99: {silent: [machine/in-place-failure-not-replaced]}
      0.58.0: {fires: [machine/in-place-failure-not-replaced]}

  - name: start-of-the-creation-timeout
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata:
          name: m
          creationTimestamp: "2026-09-14T08:00:00Z"
        status: {currentStatus: {phase: Pending, lastUpdateTime: "2026-09-14T09:55:00Z"}}
      node:
        metadata: {name: node-a}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    releaseField: mcmVersion
    releases:
      0.59.99: {fires: [machine/creation-timeout-late]}
      0.60.0: {silent: [machine/creation-timeout-late]}

  - name: preservation
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata:
          name: m
          creationTimestamp: "2026-09-14T08:00:00Z"
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:00:00Z"}}
      node:
        metadata: {name: node-a, annotations: {node.machine.sapcloud.io/disable-health-timeout: "true", node.machine.sapcloud.io/preserve: now}}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    releaseField: mcmVersion
    releases:
      0.61.99: {fires: [machine/annotation-not-honoured]}
      0.62.0: {silent: [machine/annotation-not-honoured]}

  - name: creation-annotation
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata:
          name: m
          creationTimestamp: "2026-09-14T08:00:00Z"
          annotations: {node.machine.sapcloud.io/effective-creation-timeout: 5h}
        status: {currentStatus: {phase: Pending, lastUpdateTime: "2026-09-14T09:00:00Z"}}
      node:
        metadata: {name: node-a}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    releaseField: mcmVersion
    releases:
      0.62.99: {fires: [machine/creation-annotation-ignored]}
      0.63.0: {silent: [machine/creation-annotation-ignored]}

  - name: suspension-annotation
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata:
          name: m
          creationTimestamp: "2026-09-14T08:00:00Z"
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:00:00Z"}}
      node:
        metadata: {name: node-a, annotations: {node.machine.sapcloud.io/disable-health-timeout: "true"}}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    releaseField: mcmVersion
    releases:
      0.62.99: {silent: [machine/annotation-support-unknown]}
      0.63.0: {fires: [machine/annotation-support-unknown]}

  - name: newest-verified
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata:
          name: m
          creationTimestamp: "2026-09-14T08:00:00Z"
        status: {currentStatus: {phase: Running, lastUpdateTime: "2026-09-14T09:00:00Z"}}
      node:
        metadata: {name: node-a}
        status: {conditions: [{type: Ready, status: "True"}]}
    releaseField: mcmVersion
    releases:
      $newest(mcm): {silent: [release/unverified]}
      $unverified(mcm): {fires: [release/unverified]}

  - name: machine-without-a-phase
    request: {now: "2026-09-14T10:00:00Z", machine: {metadata: {creationTimestamp: "2026-09-14T08:00:00Z"}}, nodeMissing: true}
    releaseField: mcmVersion
    releases:
      0.62.0: {says: ["On MCM 0.62.0, upgrade to 0.62.1."]}

  - name: gardener-names-the-mcm
    evidence: read
    releaseField: gardenerVersion
    request:
      now: "2026-09-14T10:00:00Z"
      machine: {metadata: {name: m}, spec: {disableHealthTimeout: true}, status: {currentStatus: {phase: Running}}}
      node: {status: {conditions: [{type: Ready, status: "True"}]}}
    releases:
      1.72.0: {rules: []} # older than the table, so the release is not known
      1.73.0: {rules: [machine/disable-ignored], says: [MCM 0.49.2]}
      1.117.99: {rules: [machine/disable-ignored], says: [MCM 0.57.2]}
      1.118.0: {rules: []}
      1.200.0: {rules: []}

  - name: preservation-needs-gardener-as-well-as-mcm
    evidence: read
    releaseField: gardenerVersion
    request:
      now: "2026-09-14T10:00:00Z"
      mcmVersion: 0.62.1
      machine: {metadata: {name: m}, status: {currentStatus: {phase: Running}}}
      node:
        metadata: {annotations: {node.machine.sapcloud.io/preserve: now}}
        status: {conditions: [{type: Ready, status: "True"}]}
    releases:
      1.146.99: {rules: [machine/preserve-ignored]}
      1.147.0: {rules: []}
