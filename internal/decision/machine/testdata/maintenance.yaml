rpc: EvaluateMachineHealth
evidence: model-labelled
cases:
  - name: renewal-as-a-command
    request:
      maintenanceMethod: MAINTENANCE_METHOD_RENEW
      now: "2026-09-14T10:00:00.7Z"
      machine:
        metadata: {name: "m", namespace: "shoot--a", creationTimestamp: "2026-09-14T09:55:00Z"}
        spec: {}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:59:00Z"}}
      node: {metadata: {name: n1, annotations: {node.machine.sapcloud.io/disable-health-timeout: "true"}}, status: {conditions: [{type: Ready, status: Unknown}]}}
    expect:
      maintenance:
        due:
          command: >-
            kubectl patch machines.machine.sapcloud.io m -n shoot--a --subresource=status --type=json -p
            '[{"op":"test","path":"/status/currentStatus/phase","value":"Unknown"},{"op":"replace","path":"/status/currentStatus/lastUpdateTime","value":"2026-09-14T10:00:00Z"}]'

  - name: renewed-this-second
    request:
      maintenanceMethod: MAINTENANCE_METHOD_RENEW
      now: "2026-09-14T10:00:00.7Z"
      machine:
        metadata: {name: "m", namespace: "shoot--a", creationTimestamp: "2026-09-14T09:55:00Z"}
        spec: {}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T10:00:00Z"}}
      node: {metadata: {name: n1, annotations: {node.machine.sapcloud.io/disable-health-timeout: "true"}}, status: {conditions: [{type: Ready, status: Unknown}]}}
    expect: {maintenance: {due: null}}

  - name: not-yet-unknown
    request:
      maintenanceMethod: MAINTENANCE_METHOD_RENEW
      now: "2026-09-14T10:00:00.7Z"
      machine:
        metadata: {name: "m", namespace: "shoot--a", creationTimestamp: "2026-09-14T09:55:00Z"}
        spec: {}
        status: {currentStatus: {phase: Running, lastUpdateTime: "2026-09-14T09:59:00Z"}}
      node: {metadata: {name: n1, annotations: {node.machine.sapcloud.io/disable-health-timeout: "true"}}, status: {conditions: [{type: Ready, status: Unknown}]}}
    expect: {phase: Unknown, maintenance: {due: null}}

  - name: too-late
    request:
      maintenanceMethod: MAINTENANCE_METHOD_RENEW
      now: "2026-09-14T10:00:00.7Z"
      machine:
        metadata: {name: "m", namespace: "shoot--a", creationTimestamp: "2026-09-14T09:55:00Z"}
        spec: {}
        status: {currentStatus: {phase: Failed, lastUpdateTime: "2026-09-14T09:59:00Z"}}
      node: {metadata: {name: n1, annotations: {node.machine.sapcloud.io/disable-health-timeout: "true"}}, status: {conditions: [{type: Ready, status: Unknown}]}}
    expect: {replace: true, maintenance: null}

  - name: still-joining
    request:
      maintenanceMethod: MAINTENANCE_METHOD_RENEW
      now: "2026-09-14T10:00:00.7Z"
      machine:
        metadata: {name: "m", namespace: "shoot--a", creationTimestamp: "2026-09-14T09:55:00Z"}
        spec: {}
        status: {currentStatus: {phase: Pending, lastUpdateTime: "2026-09-14T09:59:00Z"}}
      node: {metadata: {name: n1, annotations: {node.machine.sapcloud.io/disable-health-timeout: "true"}}, status: {conditions: [{type: Ready, status: Unknown}]}}
    expect: {maintenance: null}

  - name: no-node
    request:
      maintenanceMethod: MAINTENANCE_METHOD_RENEW
      now: "2026-09-14T10:00:00.7Z"
      machine:
        metadata: {name: "m", namespace: "shoot--a", creationTimestamp: "2026-09-14T09:55:00Z"}
        spec: {}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:59:00Z"}}
      nodeMissing: true
    expect: {maintenance: null}

  - name: recheck-at-least-a-second
    request:
      maintenanceMethod: MAINTENANCE_METHOD_RENEW
      now: "2026-09-14T10:00:00.7Z"
      machine:
        metadata: {name: "m", namespace: "shoot--a", creationTimestamp: "2026-09-14T09:55:00Z"}
        spec: {healthTimeout: 2s}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:59:00Z"}}
      node: {metadata: {name: n1, annotations: {node.machine.sapcloud.io/disable-health-timeout: "true"}}, status: {conditions: [{type: Ready, status: Unknown}]}}
    expect: {recheckAfter: 1s}

  - name: unfit-machine-name
    request:
      maintenanceMethod: MAINTENANCE_METHOD_RENEW
      now: "2026-09-14T10:00:00.7Z"
      machine:
        metadata: {name: "M;", namespace: "shoot--a", creationTimestamp: "2026-09-14T09:55:00Z"}
        spec: {}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:59:00Z"}}
      node: {metadata: {name: n1, annotations: {node.machine.sapcloud.io/disable-health-timeout: "true"}}, status: {conditions: [{type: Ready, status: Unknown}]}}
    error: INVALID_ARGUMENT

  - name: unfit-namespace
    request:
      maintenanceMethod: MAINTENANCE_METHOD_RENEW
      now: "2026-09-14T10:00:00.7Z"
      machine:
        metadata: {name: "m", namespace: "-a", creationTimestamp: "2026-09-14T09:55:00Z"}
        spec: {}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:59:00Z"}}
      node: {metadata: {name: n1, annotations: {node.machine.sapcloud.io/disable-health-timeout: "true"}}, status: {conditions: [{type: Ready, status: Unknown}]}}
    error: INVALID_ARGUMENT

  - name: preserve-needs-no-machine-name
    request:
      maintenanceMethod: MAINTENANCE_METHOD_PRESERVE
      now: "2026-09-14T10:00:00.7Z"
      machine:
        metadata: {name: "M;", namespace: "shoot--a", creationTimestamp: "2026-09-14T09:55:00Z"}
        spec: {}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:59:00Z"}}
      node: {metadata: {name: n1, annotations: {node.machine.sapcloud.io/disable-health-timeout: "true"}}, status: {conditions: [{type: Ready, status: Unknown}]}}
    expect: {maintenance: {begin: {name: n1}, end: null}}

  - name: unknown-method
    request:
      maintenanceMethod: 7
      now: "2026-09-14T10:00:00.7Z"
      machine:
        metadata: {name: "m", namespace: "shoot--a", creationTimestamp: "2026-09-14T09:55:00Z"}
        spec: {}
        status: {currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:59:00Z"}}
      node: {metadata: {name: n1, annotations: {node.machine.sapcloud.io/disable-health-timeout: "true"}}, status: {conditions: [{type: Ready, status: Unknown}]}}
    error: INVALID_ARGUMENT
