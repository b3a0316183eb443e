rpc: Check
evidence: model-labelled
cases:
  - name: shoots-that-share-a-node-name
    request:
      files:
        - name: m.json
          text: |
            {
              "apiVersion": "v1",
              "items": [
                {
                  "metadata": {"name": "a", "labels": {"name": "pool", "node": "n"}, "namespace": "a"},
                  "spec": {"providerID": "aws:///eu-west-1/i-a"},
                  "status": {"currentStatus": {"phase": "Unknown", "lastUpdateTime": "2026-09-14T09:00:00Z"}},
                  "apiVersion": "machine.sapcloud.io/v1alpha1",
                  "kind": "Machine"
                },
                {
                  "metadata": {"name": "b", "labels": {"name": "pool", "node": "n"}, "namespace": "b"},
                  "spec": {"providerID": "aws:///eu-west-1/i-b"},
                  "status": {"currentStatus": {"phase": "Unknown", "lastUpdateTime": "2026-09-14T09:00:00Z"}},
                  "apiVersion": "machine.sapcloud.io/v1alpha1",
                  "kind": "Machine"
                }
              ],
              "kind": "List"
            }
        - name: na.json
          text: |
            {
              "apiVersion": "v1",
              "items": [
                {
                  "metadata": {"name": "n"},
                  "status": {"conditions": [{"type": "Ready", "status": "True"}]},
                  "apiVersion": "v1",
                  "kind": "Node",
                  "spec": {"providerID": "aws:///eu-west-1a/i-a"}
                }
              ],
              "kind": "List"
            }
        - name: nb.json
          text: |
            {
              "apiVersion": "v1",
              "items": [
                {
                  "metadata": {"name": "n"},
                  "status": {"conditions": [{"type": "Ready", "status": "False"}]},
                  "apiVersion": "v1",
                  "kind": "Node",
                  "spec": {"providerID": "aws:///eu-west-1a/i-b"}
                }
              ],
              "kind": "List"
            }
      options: {now: '2026-09-14T10:00:00Z'}
    expect:
      verdict: VERDICT_FAIL
      findings: [{rule: machine/failed, location: {subject: Machine/b}}]
    rules: [machine/failed]

  - name: one-page-of-nodes-proves-nothing
    request:
      files:
        - name: m.json
          text: |
            {
              "apiVersion": "v1",
              "items": [
                {
                  "metadata": {"name": "a", "labels": {"name": "pool", "node": "n"}, "namespace": "a"},
                  "spec": {},
                  "status": {"currentStatus": {"phase": "Unknown", "lastUpdateTime": "2026-09-14T09:00:00Z"}},
                  "apiVersion": "machine.sapcloud.io/v1alpha1",
                  "kind": "Machine"
                },
                {
                  "metadata": {"name": "b", "labels": {"name": "pool", "node": "other"}, "namespace": "a"},
                  "spec": {},
                  "status": {"currentStatus": {"phase": "Unknown", "lastUpdateTime": "2026-09-14T09:00:00Z"}},
                  "apiVersion": "machine.sapcloud.io/v1alpha1",
                  "kind": "Machine"
                }
              ],
              "kind": "List"
            }
        - name: n.json
          text: |
            {
              "apiVersion": "v1",
              "items": [
                {
                  "metadata": {"name": "n"},
                  "status": {"conditions": [{"type": "Ready", "status": "True"}]},
                  "apiVersion": "v1",
                  "kind": "Node"
                }
              ],
              "kind": "List",
              "metadata": {"continue": "token"}
            }
      options: {now: '2026-09-14T10:00:00Z'}
    expect:
      verdict: VERDICT_INCOMPLETE
      findings:
        - rule: machine/not-evaluated
          field: metadata.name
          location: {subject: Machine/b}
    rules: [machine/not-evaluated]

  - name: malformed-node-is-not-a-missing-one
    request:
      files:
        - name: m.json
          text: |
            {
              "apiVersion": "v1",
              "items": [
                {
                  "metadata": {"name": "m", "labels": {"name": "pool", "node": "n"}, "namespace": "a"},
                  "spec": {},
                  "status": {"currentStatus": {"phase": "Unknown", "lastUpdateTime": "2026-09-14T09:00:00Z"}},
                  "apiVersion": "machine.sapcloud.io/v1alpha1",
                  "kind": "Machine"
                }
              ],
              "kind": "List"
            }
        - name: n.json
          text: |
            {
              "apiVersion": "v1",
              "items": [{"metadata": {"name": "n"}, "status": {"conditions": "Ready"}, "apiVersion": "v1", "kind": "Node"}],
              "kind": "List"
            }
      options: {now: '2026-09-14T10:00:00Z'}
    expect:
      verdict: VERDICT_INCOMPLETE
      findings:
        - rule: machine/not-evaluated
          field: status.conditions
          location: {file: n.json}
    rules: [machine/not-evaluated]

  - name: misspelt-node-is-not-a-missing-one
    request:
      files:
        - name: m.json
          text: |
            {
              "apiVersion": "v1",
              "items": [
                {
                  "metadata": {"name": "a", "labels": {"name": "pool", "node": "n"}, "namespace": "a"},
                  "spec": {},
                  "status": {"currentStatus": {"phase": "Unknown", "lastUpdateTime": "2026-09-14T09:00:00Z"}},
                  "apiVersion": "machine.sapcloud.io/v1alpha1",
                  "kind": "Machine"
                },
                {
                  "metadata": {"name": "b", "labels": {"name": "pool", "node": "other"}, "namespace": "a"},
                  "spec": {},
                  "status": {"currentStatus": {"phase": "Unknown", "lastUpdateTime": "2026-09-14T09:00:00Z"}},
                  "apiVersion": "machine.sapcloud.io/v1alpha1",
                  "kind": "Machine"
                }
              ],
              "kind": "List"
            }
        - name: n.json
          text: |
            {
              "apiVersion": "v1",
              "items": [
                {
                  "metadata": {"name": "n"},
                  "status": {"conditions": [{"type": "Ready", "status": "True"}]},
                  "apiVersion": "v1",
                  "kind": "Node"
                },
                {
                  "metadata": {"name": "other"},
                  "status": {"conditions": [{"type": "Ready", "status": "True"}]},
                  "apiVersion": "v1",
                  "kind": "node"
                }
              ],
              "kind": "List"
            }
      options: {now: '2026-09-14T10:00:00Z'}
    expect:
      verdict: VERDICT_INCOMPLETE
      findings:
        - rule: machine/not-evaluated
          field: kind
          location: {subject: Machine/b}
    rules: [machine/not-evaluated]

  - name: condition-that-became-a-boolean
    request:
      files:
        - name: m.json
          text: |
            {
              "apiVersion": "v1",
              "items": [
                {
                  "metadata": {"name": "m", "labels": {"name": "pool", "node": "n"}, "namespace": "a"},
                  "spec": {},
                  "status": {"currentStatus": {"phase": "Unknown", "lastUpdateTime": "2026-09-14T09:00:00Z"}},
                  "apiVersion": "machine.sapcloud.io/v1alpha1",
                  "kind": "Machine"
                },
                {
                  "metadata": {"name": "n"},
                  "status": {"conditions": [{"type": "Ready", "status": true}]},
                  "apiVersion": "v1",
                  "kind": "Node"
                }
              ],
              "kind": "List"
            }
      options: {now: '2026-09-14T10:00:00Z'}
    expect: {verdict: VERDICT_PASS, findings: []}
    rules: []

  - name: empty-node-list-means-missing
    request:
      files:
        - name: m.json
          text: |
            {
              "apiVersion": "machine.sapcloud.io/v1alpha1",
              "kind": "MachineList",
              "items": [
                {
                  "metadata": {"name": "m", "labels": {"name": "pool", "node": "n"}},
                  "spec": {},
                  "status": {"currentStatus": {"phase": "Unknown", "lastUpdateTime": "2026-09-14T09:00:00Z"}}
                }
              ]
            }
        - name: n.json
          text: '{"apiVersion": "v1", "kind": "NodeList", "items": []}'
      options: {now: '2026-09-14T10:00:00Z'}
    expect: {verdict: VERDICT_FAIL, findings: [{rule: machine/failed}]}
    rules: [machine/failed]

  - name: bad-duration-of-one-machine
    request:
      files:
        - name: m.json
          text: |
            {
              "apiVersion": "v1",
              "items": [
                {
                  "metadata": {"name": "m", "labels": {"name": "pool", "node": "n"}, "namespace": "a"},
                  "spec": {"healthTimeout": "1d"},
                  "status": {"currentStatus": {"phase": "Unknown", "lastUpdateTime": "2026-09-14T09:00:00Z"}},
                  "apiVersion": "machine.sapcloud.io/v1alpha1",
                  "kind": "Machine"
                },
                {
                  "metadata": {"name": "n"},
                  "status": {"conditions": [{"type": "Ready", "status": "True"}]},
                  "apiVersion": "v1",
                  "kind": "Node"
                }
              ],
              "kind": "List"
            }
      options: {now: '2026-09-14T10:00:00Z'}
    expect:
      verdict: VERDICT_INCOMPLETE
      findings: [{rule: machine/not-evaluated, field: spec.healthTimeout}]
    rules: [machine/not-evaluated]

  - name: list-cut-before-its-kind
    request:
      files:
        - name: m.json
          text: |
            {
              "apiVersion": "v1",
              "items": [
                {
                  "metadata": {"name": "m", "labels": {"name": "pool", "node": "n"}, "namespace": "a"},
                  "spec": {},
                  "status": {"currentStatus": {"phase": "Unknown", "lastUpdateTime": "2026-09-14T09:00:00Z"}},
                  "apiVersion": "machine.sapcloud.io/v1alpha1",
                  "kind": "Machine"
                }
              ],
              "kind": "List"
            }
        - name: n.yaml
          text: |
            apiVersion: v1
            items:
            - apiVersion: v1
              kind: Node
              metadata:
                name: n
      options: {now: '2026-09-14T10:00:00Z'}
    expect:
      verdict: VERDICT_INCOMPLETE
      findings: [{rule: machine/not-evaluated}, {rule: input/unreadable}]
    rules: [input/unreadable, machine/not-evaluated]

  - name: namesakes-in-two-gce-projects
    request:
      files:
        - name: machine.json
          text: |
            {"apiVersion": "machine.sapcloud.io/v1alpha1", "kind": "Machine", "metadata": {"name": "m", "namespace": "a", "labels": {"name": "pool", "node": "n"}}, "spec": {"providerID": "gce:///one/z/n"}, "status": {"currentStatus": {"phase": "Running", "lastUpdateTime": "2026-09-14T09:00:00Z"}}}
        - name: other/node.json
          text: |
            {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n"}, "spec": {"providerID": "gce://two/z/n"}, "status": {"conditions": [{"type": "Ready", "status": "Unknown", "lastTransitionTime": "2026-09-14T09:00:00Z"}]}}
      options: {now: '2026-09-14T10:00:00Z'}
    rules: [machine/not-evaluated]

  - name: namespace-default-in-two-folders
    request:
      files:
        - name: a/machine.json
          text: |
            {"apiVersion": "machine.sapcloud.io/v1alpha1", "kind": "Machine", "metadata": {"name": "m", "namespace": "default", "labels": {"name": "pool", "node": "n"}}, "spec": {}, "status": {"currentStatus": {"phase": "Running", "lastUpdateTime": "2026-09-14T09:00:00Z"}}}
        - name: b/machine.json
          text: |
            {"apiVersion": "machine.sapcloud.io/v1alpha1", "kind": "Machine", "metadata": {"name": "m", "namespace": "default", "labels": {"name": "pool", "node": "n"}}, "spec": {}, "status": {"currentStatus": {"phase": "Running", "lastUpdateTime": "2026-09-14T09:00:00Z"}}}
        - name: b/node.json
          text: |
            {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n"}, "spec": {}, "status": {"conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": "2026-09-14T09:00:00Z"}]}}
      options: {now: '2026-09-14T10:00:00Z'}
    rules: [machine/not-evaluated]

  - name: namesakes-on-azure-in-one-folder
    request:
      files:
        - name: a.json
          text: |
            {"apiVersion": "machine.sapcloud.io/v1alpha1", "kind": "Machine", "metadata": {"name": "m", "namespace": "a", "labels": {"name": "pool", "node": "n"}}, "spec": {"providerID": "azure:///westeurope/n"}, "status": {"currentStatus": {"phase": "Running", "lastUpdateTime": "2026-09-14T09:00:00Z"}}}
        - name: b.json
          text: |
            {"apiVersion": "machine.sapcloud.io/v1alpha1", "kind": "Machine", "metadata": {"name": "m", "namespace": "b", "labels": {"name": "pool", "node": "n"}}, "spec": {"providerID": "azure:///northeurope/n"}, "status": {"currentStatus": {"phase": "Running", "lastUpdateTime": "2026-09-14T09:00:00Z"}}}
        - name: node.json
          text: |
            {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n"}, "spec": {"providerID": "azure:///subscriptions/s/virtualMachines/n"}, "status": {"conditions": [{"type": "Ready", "status": "Unknown", "lastTransitionTime": "2026-09-14T09:00:00Z"}]}}
      options: {now: '2026-09-14T10:00:00Z'}
    rules: [machine/not-evaluated]
