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
