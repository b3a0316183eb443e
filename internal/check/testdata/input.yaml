rpc: Check
evidence: model-labelled
cases:
  - name: switch-in-place-of-a-block
    request:
      files:
        - name: a.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata:
              name: a
            spec:
              karpenter: true
    expect:
      verdict: VERDICT_INCOMPLETE
      findings:
        - rule: input/invalid-object
          field: spec.karpenter
          location: {file: a.yaml, line: 6, column: 3}
    rules: [input/invalid-object]

  - name: waived-error-passes
    request:
      files:
        - name: a.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata:
              name: a
            spec:
              nodeTerminationHandler:
                enableScheduledEventDraining: false
      options: {kopsVersion: 1.28.4}
      waivers:
        - rule: nth/kops-rejects-scheduled-draining-off
          subject: Cluster/*
          reason: upgrading on Monday
    expect:
      findings: [{waiverReason: upgrading on Monday}, {waiverReason: ''}]
      verdict: VERDICT_WARN
    rules: [nth/kops-rejects-scheduled-draining-off, nth/scheduled-draining-ignored]

  - name: waiver-of-another-subject
    request:
      files:
        - name: a.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata:
              name: a
            spec:
              nodeTerminationHandler:
                enableScheduledEventDraining: false
      options: {kopsVersion: 1.36.2}
      waivers:
        - rule: nth/scheduled-draining-ignored
          subject: Cluster/b*
          reason: known
    expect:
      verdict: VERDICT_WARN
      findings:
        - {rule: input/unused-waiver, field: 'waivers[0]', severity: SEVERITY_INFO}
        - {rule: nth/scheduled-draining-ignored}
    rules: [nth/scheduled-draining-ignored]

  - name: waived-unreadable-file
    request:
      files:
        - name: a.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata:
              name: a
            spec:
        - {name: b.yaml, text: 'a: ['}
      waivers: [{rule: input/unreadable, subject: b.yaml, reason: a template}]
    expect: {verdict: VERDICT_PASS, findings: [{rule: input/unreadable}]}
    rules: [input/unreadable]

  - name: waiver-without-reason
    request:
      files:
        - name: a.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata:
              name: a
            spec:
      waivers: [{rule: nth/aws-only}]
    error: INVALID_ARGUMENT

  - name: no-files
    request: {}
    error: INVALID_ARGUMENT

  - name: options-of-one-file
    request:
      files:
        - name: new.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata:
              name: a
            spec:
              nodeTerminationHandler:
                enableScheduledEventDraining: false
        - name: old.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata:
              name: a
            spec:
              nodeTerminationHandler:
                enableScheduledEventDraining: false
          options: {kopsVersion: 1.28.4}
      options: {kopsVersion: 1.36.2}
    expect:
      findings:
        - {rule: nth/scheduled-draining-ignored, location: {file: new.yaml}}
        - rule: nth/kops-rejects-scheduled-draining-off
          location: {file: old.yaml}
        - {rule: nth/scheduled-draining-ignored}
    rules: [nth/kops-rejects-scheduled-draining-off, nth/scheduled-draining-ignored]

  - name: discovered-templates
    request:
      files:
        - name: chart.yaml
          text: |
            {{- if .Values.nodeTerminationHandler.enabled }}
            kind: Pod
            {{- end }}
          discovered: true
        - name: capi.yaml
          text: |
            apiVersion: cluster.x-k8s.io/v1beta1
            kind: Cluster
            metadata:
              name: {{ .name }}
          discovered: true
        - {name: empty.yaml, text: '', discovered: true}
        - name: ours.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata:
              name: {{ .name }}
            spec:
          discovered: true
    expect:
      files:
        - {status: FILE_STATUS_SKIPPED}
        - {status: FILE_STATUS_SKIPPED}
        - {status: FILE_STATUS_SKIPPED}
        - {status: FILE_STATUS_UNREADABLE}
      verdict: VERDICT_INCOMPLETE
      findings: [{rule: input/unreadable, location: {file: ours.yaml, line: 4}}]
    rules: [input/unreadable]

  - name: broken-lock-file
    request:
      files:
        - {name: p.json, text: '{"resource_changes": []}'}
        - name: .terraform.lock.hcl
          text: |
            provider "hashicorp/aws" {
              version = "~> 5"
            }
    expect:
      verdict: VERDICT_INCOMPLETE
      findings:
        - rule: input/unreadable
          location: {file: .terraform.lock.hcl, line: 2, column: 3}
    rules: [input/unreadable]
