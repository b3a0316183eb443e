rpc: EvaluateMachineHealth
evidence: model-labelled
cases:
  - name: suspension-is-noted
    request:
      machine:
        metadata: {name: m, labels: {name: pool, node: n}}
        spec: {}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: '2026-09-14T09:00:00Z'}}
      node:
        metadata:
          name: n
          annotations: {node.machine.sapcloud.io/disable-health-timeout: 'true'}
        status: {conditions: [{type: Ready, status: Unknown}]}
      now: '2026-09-14T10:00:00Z'
    expect:
      replace: false
      findings:
        - rule: machine/suspended
          field: node.metadata.annotations["node.machine.sapcloud.io/disable-health-timeout"]
          severity: SEVERITY_INFO
    rules: []

  - name: deletion-is-noted
    request:
      machine:
        metadata: {name: m, labels: {name: pool, node: n}}
        spec: {}
        status: {currentStatus: {phase: Running, lastUpdateTime: '2026-09-14T09:00:00Z'}}
      node:
        metadata:
          name: n
          annotations: {node.machine.sapcloud.io/trigger-deletion-by-mcm: 'true'}
        status: {conditions: [{type: Ready, status: 'True'}]}
      now: '2026-09-14T10:00:00Z'
    expect:
      replace: true
      findings:
        - rule: machine/deletion-requested
          field: node.metadata
          severity: SEVERITY_INFO
    rules: []

  - name: deadline-stops-at-the-last-timestamp
    request:
      machine:
        metadata: {name: m, labels: {name: pool, node: n}}
        spec: {}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: '9999-12-31T23:59:00Z'}}
      nodeMissing: true
      now: '9999-12-31T23:59:30Z'
    expect:
      deadline: '9999-12-31T23:59:59Z'
      recheckAfter: 30s
      findings: [{rule: machine/unhealthy}]
    rules: [machine/unhealthy]

  - name: first-timestamp-is-a-time
    request:
      machine:
        metadata: {name: m, labels: {name: pool, node: n}}
        spec: {}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: '0001-01-01T00:00:00Z'}}
      nodeMissing: true
      now: '2026-09-14T10:00:00Z'
    expect: {replace: true, findings: [{rule: machine/failed}]}
    rules: [machine/failed]

  - name: stored-record-with-offset-and-fraction
    request:
      machine:
        metadata:
          name: m
          labels: {name: pool, node: n}
          annotations: {plumbline/suspended-since: '2026-09-14T11:55:00.5+02:00'}
        spec: {}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: '2026-09-14T09:00:00Z'}}
      node:
        metadata:
          name: n
          annotations: {node.machine.sapcloud.io/disable-health-timeout: 'true'}
        status: {conditions: [{type: Ready, status: Unknown}]}
      now: '2026-09-14T10:00:00Z'
    expect:
      suspendedSince: '2026-09-14T09:55:00.500Z'
      findings: [{rule: machine/suspended, severity: SEVERITY_INFO}]
    rules: []

  - name: own-drain-timeout
    request:
      machine:
        metadata: {name: m, namespace: shoot--a, deletionTimestamp: '2026-09-14T09:00:00Z'}
        spec: {drainTimeout: 59m}
      nodeMissing: true
      now: '2026-09-14T10:00:00Z'
    rules: [machine/deletion-overdue]
    says: [machines.machine.sapcloud.io m -n shoot--a --context SEED_CONTEXT]

  - name: unhealthy-on-an-old-release-gets-what-it-has
    request:
      machine: {status: {currentStatus: {phase: Unknown, lastUpdateTime: '2026-09-14T09:59:00Z'}}}
      nodeMissing: true
      now: '2026-09-14T10:00:00Z'
      mcmVersion: 0.57.2
    says: [raise the health timeout]
    neverSays: [disable-health-timeout, disableHealthTimeout, preserve]

  - name: overdue-can-be-preserved
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata: {name: m, namespace: shoot--a}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:49:30Z"}}
      node:
        metadata: {name: n1}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    rules: [machine/failed]
    says: [still Unknown, another minute, preserve=now]
    neverSays: [is Failed]

  - name: overdue-on-an-old-release-is-restarted
    request:
      now: "2026-09-14T10:00:00Z"
      gardenerVersion: v1.146.6
      machine:
        metadata: {name: m, namespace: shoot--a}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:49:30Z"}}
      node:
        metadata: {name: n1}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    says: [kubectl patch machines.machine.sapcloud.io m -n shoot--a --subresource=status, --context SEED_CONTEXT]
    neverSays: [preserve]

  - name: overdue-without-a-node-is-not-sent-to-it
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata: {name: m, namespace: shoot--a}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:49:30Z"}}
      nodeMissing: true
    says: [restart its health timeout]
    neverSays: [annotate node, describe node]

  - name: overdue-behind-a-sibling-can-be-preserved
    request:
      now: "2026-09-14T10:00:00Z"
      siblings: [{name: other, phase: Pending}]
      machine:
        metadata: {name: m, namespace: shoot--a}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:49:30Z"}}
      node:
        metadata: {name: n1}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    rules: [machine/replacement-blocked]
    says: [preserve=now]

  - name: failed-is-too-late-to-preserve
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata: {name: m, namespace: shoot--a}
        status: {currentStatus: {phase: Failed}}
      node:
        metadata: {name: n1}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    says: [is Failed]
    neverSays: [preserve=now]

  - name: preserved-and-down-is-not-told-to-preserve
    evidence: read
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata: {name: m, namespace: shoot--a}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:55:00Z", preserveExpiryTime: "2026-09-15T00:00:00Z"}}
      node:
        metadata: {name: n1, annotations: {node.machine.sapcloud.io/preserve: now}}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    rules: [machine/unhealthy]
    says: [preserved until 2026-09-15T00:00:00Z, does not extend, preserveExpiryTime]
    neverSays: [preserve=now]

  - name: preserved-when-failed-is-not-told-to-preserve
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata: {name: m, namespace: shoot--a}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:55:00Z"}}
      node:
        metadata: {name: n1, annotations: {node.machine.sapcloud.io/preserve: when-failed}}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    rules: [machine/unhealthy]
    neverSays: [preserve=now]

  - name: preserved-and-overdue
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata: {name: m, namespace: shoot--a}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:49:30Z", preserveExpiryTime: "2026-09-15T00:00:00Z"}}
      node:
        metadata: {name: n1, annotations: {node.machine.sapcloud.io/preserve: now}}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    rules: [machine/failed-preserved]
    neverSays: [is Failed, preserve=now]

  - name: preservation-confirmed-under-an-old-gardener
    request:
      now: "2026-09-14T10:00:00Z"
      mcmVersion: 0.62.1
      gardenerVersion: v1.146.6
      machine:
        metadata: {name: m, namespace: shoot--a}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:49:30Z", preserveExpiryTime: "2026-09-15T00:00:00Z"}}
      node:
        metadata: {name: n1, annotations: {node.machine.sapcloud.io/preserve: now}}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    rules: [machine/failed]
    says: [Gardener 1.146.6 cannot preserve]

  - name: preservation-asked-of-an-old-mcm
    request:
      now: "2026-09-14T10:00:00Z"
      mcmVersion: 0.61.3
      machine:
        metadata: {name: m, namespace: shoot--a}
        status: {currentStatus: {phase: Running}}
      node:
        metadata: {name: n1, annotations: {node.machine.sapcloud.io/preserve: now}}
        status: {conditions: [{type: Ready, status: "True"}]}
    rules: [machine/preserve-ignored]

  - name: no-preserve-plan-under-an-old-gardener
    request:
      now: "2026-09-14T10:00:00Z"
      gardenerVersion: v1.146.6
      maintenanceMethod: MAINTENANCE_METHOD_PRESERVE
      machine:
        metadata: {name: m, namespace: shoot--a}
        status: {currentStatus: {phase: Running}}
      node:
        metadata: {name: n1}
        status: {conditions: [{type: Ready, status: "True"}]}
    expect: {maintenance: null, findings: [{rule: machine/preserve-unavailable, field: gardenerVersion}]}

  - name: auto-preserve-may-keep-the-vm
    evidence: read
    request:
      now: "2026-09-14T10:00:00Z"
      autoPreserveFailedMachineMax: 1
      machine:
        metadata: {name: m, namespace: shoot--a}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:49:30Z"}}
      node:
        metadata: {name: n1}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    rules: [machine/failed]
    says: ["autoPreserveFailedMachineMax: 1"]

  - name: terminating-for-bad-health
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata: {name: m, namespace: shoot--a, deletionTimestamp: "2026-09-14T09:59:00Z"}
        status: {currentStatus: {phase: Terminating}}
      node:
        metadata: {name: n1}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    expect: {verdict: VERDICT_PASS, findings: [{rule: machine/terminating-unhealthy}]}

  - name: terminating-after-a-scale-down
    evidence: read
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata: {name: m, namespace: shoot--a, deletionTimestamp: "2026-09-14T09:59:00Z"}
        status: {currentStatus: {phase: Terminating}, conditions: [{type: Ready, status: "True"}]}
      node:
        metadata: {name: n1}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    expect: {findings: []}

  - name: preserve-timeout-in-days
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata: {name: m, namespace: shoot--a}
        spec: {machinePreserveTimeout: 4d}
        status: {currentStatus: {phase: Running}}
      node:
        metadata: {name: n1}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    error: INVALID_ARGUMENT

  - name: gardener-release-does-not-parse
    request:
      now: "2026-09-14T10:00:00Z"
      gardenerVersion: latest
      machine:
        metadata: {name: m, namespace: shoot--a}
        status: {currentStatus: {phase: Running}}
      node:
        metadata: {name: n1}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    error: INVALID_ARGUMENT

  - name: hold-renewed-an-hour-ahead-is-no-skew
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata: &heldMachine
          name: m
          annotations: {plumbline/suspended-since: "2026-09-14T09:00:00Z"}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T11:00:00Z"}}
      node: &heldNode
        metadata:
          name: n1
          annotations: {node.machine.sapcloud.io/disable-health-timeout: "true"}
        status: {conditions: [{type: Ready, status: "Unknown"}]}
    silent: [machine/clock-skew]

  - name: hold-further-ahead-is-skew
    request:
      now: "2026-09-14T10:00:00Z"
      machine:
        metadata: *heldMachine
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T11:02:00Z"}}
      node: *heldNode
    fires: [machine/clock-skew]
