rpc: Check
evidence: model-labelled
cases:
  - name: bad-group-hides-no-other
    request:
      files:
        - name: a.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: InstanceGroup
            metadata:
              name: one
              labels: {kops.k8s.io/cluster: a}
            spec: {role: Node, minSize: '2'}
            ---
            apiVersion: kops.k8s.io/v1alpha2
            kind: InstanceGroup
            metadata:
              name: two
              labels: {kops.k8s.io/cluster: a}
            spec: {role: worker}
    expect:
      verdict: VERDICT_INCOMPLETE
      findings:
        - rule: input/invalid-object
          field: spec.minSize
          location: {file: a.yaml, line: 6, column: 20, subject: InstanceGroup/one}
        - rule: replicas/role-invalid
          field: spec.role
          location: {file: a.yaml, line: 13, column: 8, subject: InstanceGroup/two}
    rules: [input/invalid-object, replicas/role-invalid]

  - name: misspelt-kind-is-not-passed-over
    request:
      files:
        - name: a.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: cluster
            metadata:
              name: a
            spec:
            ---
            apiVersion: kops.k8s.io/v1alpha2
            kind: InstanceGroup
            metadata:
              name: nodes
              labels: {kops.k8s.io/cluster: a}
            spec: {role: Node}
            ---
            apiVersion: kops.k8s.io/v1alpha2
            kind: SSHCredential
    expect:
      verdict: VERDICT_INCOMPLETE
      findings:
        - rule: input/invalid-object
          field: kind
          location: {file: a.yaml, line: 2, column: 1}
    rules: [input/invalid-object]

  - name: group-without-spec
    request:
      files:
        - name: a.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: InstanceGroup
            metadata:
              name: one
              labels: {kops.k8s.io/cluster: a}
            spec: null
    expect:
      verdict: VERDICT_INCOMPLETE
      findings: [{rule: input/invalid-object, field: spec}]
    rules: [input/invalid-object]

  - name: unrendered-cloud-is-no-other-cloud
    request:
      files:
        - name: a.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata:
              name: a
            spec:
              cloudProvider: ${CLOUD}
              nodeTerminationHandler: {}
    expect:
      verdict: VERDICT_INCOMPLETE
      findings: [{rule: input/invalid-object, field: spec.cloudProvider}]
    rules: [input/invalid-object]

  - name: cloud-in-the-other-versions-form
    request:
      files:
        - name: a.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha3
            kind: Cluster
            metadata:
              name: a
            spec:
              cloudProvider: aws
    expect:
      verdict: VERDICT_FAIL
      findings: [{rule: nth/wrong-type, field: spec.cloudProvider}]
    rules: [nth/wrong-type]

  - name: later-group-wins
    request:
      files:
        - name: a.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: InstanceGroup
            metadata:
              name: cp
              labels: {kops.k8s.io/cluster: a}
            spec: {role: Master, maxSize: 3}
        - name: b.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: InstanceGroup
            metadata:
              name: cp
              labels: {kops.k8s.io/cluster: a}
            spec: {role: Master, maxSize: 1}
    expect:
      verdict: VERDICT_PASS
      findings:
        - rule: input/superseded
          field: ''
          location: {file: a.yaml, line: 1, column: 1}
          severity: SEVERITY_INFO
    rules: []

  - name: same-group-twice-is-quiet
    request:
      files:
        - name: a.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: InstanceGroup
            metadata:
              name: cp
              labels: {kops.k8s.io/cluster: a}
            spec: {role: Master}
        - name: b.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: InstanceGroup
            metadata:
              name: cp
              labels: {kops.k8s.io/cluster: a}
            spec: {role: Master}
    expect: {verdict: VERDICT_PASS, findings: []}
    rules: []

  - name: namesakes-join-by-folder
    request:
      files:
        - name: east/c.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata:
              name: a
            spec:
              etcdClusters: [{etcdMembers: [{instanceGroup: e}]}]
        - name: west/c.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata:
              name: a
            spec:
              etcdClusters: [{etcdMembers: [{instanceGroup: w}]}]
        - name: east/g.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: InstanceGroup
            metadata:
              name: e
              labels: {kops.k8s.io/cluster: a}
            spec: {role: Master}
        - name: west/g.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: InstanceGroup
            metadata:
              name: w
              labels: {kops.k8s.io/cluster: a}
            spec: {role: Master}
    expect: {verdict: VERDICT_PASS, findings: [{rule: replicas/nth-rollout-stalls}, {rule: replicas/nth-rollout-stalls}]}
    rules: []

  - name: namesakes-joined-with-cat
    request:
      files:
        - name: all.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata:
              name: a
            spec:
              etcdClusters: [{etcdMembers: [{instanceGroup: e}]}]
            ---
            apiVersion: kops.k8s.io/v1alpha2
            kind: InstanceGroup
            metadata:
              name: e
              labels: {kops.k8s.io/cluster: a}
            spec: {role: Master}
            ---
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata:
              name: a
            spec:
              etcdClusters: [{etcdMembers: [{instanceGroup: w}]}]
            ---
            apiVersion: kops.k8s.io/v1alpha2
            kind: InstanceGroup
            metadata:
              name: w
              labels: {kops.k8s.io/cluster: a}
            spec: {role: Master}
    expect: {verdict: VERDICT_PASS, findings: [{rule: replicas/nth-rollout-stalls}, {rule: replicas/nth-rollout-stalls}]}
    rules: []

  - name: merge-key-and-override
    request:
      files:
        - name: a.yaml
          text: |
            x: &base {enabled: true, enableSpotInterruptionDraining: false}
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata:
              name: a
            spec:
              nodeTerminationHandler:
                <<: *base
                enableSpotInterruptionDraining: true
    expect: {verdict: VERDICT_PASS, findings: []}
    rules: []

  - name: duplicate-of-an-unread-key-is-quiet
    request:
      files:
        - name: a.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata:
              name: a
            spec:
              channel: a
              channel: b
    expect: {verdict: VERDICT_PASS, findings: []}
    rules: []

  - name: forgotten-separator
    request:
      files:
        - name: a.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: InstanceGroup
            metadata:
              name: one
              labels: {kops.k8s.io/cluster: a}
            spec: {role: Node}
            apiVersion: kops.k8s.io/v1alpha2
            kind: InstanceGroup
            metadata:
              name: two
              labels: {kops.k8s.io/cluster: a}
            spec: {role: Node}
    expect:
      verdict: VERDICT_INCOMPLETE
      findings:
        - {rule: input/duplicate-key, field: apiVersion}
        - {rule: input/duplicate-key, field: kind}
        - {rule: input/duplicate-key, field: metadata}
        - {rule: input/duplicate-key, field: spec}
    rules: [input/duplicate-key]

  - name: webhook-stays-out-of-the-decision
    request:
      files:
        - name: a.yaml
          text: |
            nodeTerminationHandler: {webhookURL: 'https://h/x', webhookTemplate: t}
    expect:
      subjects:
        - decision: {nth: {effective: {webhookURL: null, webhookTemplate: null}}}
          release: $newest(kops)
          releaseOrigin: RELEASE_ORIGIN_ASSUMED
      verdict: VERDICT_PASS
      findings: []
    rules: []
