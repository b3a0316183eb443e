# Each release at which an answer changes, with the last one before it.
rpc: ValidateNTH
evidence: model-labelled
cases:
  - name: oldest-modelled
    request: {}
    releaseField: kopsVersion
    releases:
      1.25.99: {rules: [nth/kops-too-old]}
      1.26.0: {rules: []}

  - name: installed-without-a-block
    request: {}
    releaseField: kopsVersion
    releases:
      1.27.99: {expect: {mode: NTH_MODE_DISABLED}}
      1.28.0: {expect: {mode: NTH_MODE_QUEUE_PROCESSOR}}

  - name: beside-karpenter
    request: {nodeTerminationHandler: {}, karpenterEnabled: true}
    releaseField: kopsVersion
    releases:
      1.33.99: {rules: [], fires: [nth/karpenter-blocks-upgrade]}
      1.34.0: {rules: [nth/karpenter-conflict], silent: [nth/karpenter-blocks-upgrade]}

  - name: beside-karpenter-without-a-block
    request: {karpenterEnabled: true}
    releaseField: kopsVersion
    releases:
      1.33.99: {expect: {mode: NTH_MODE_QUEUE_PROCESSOR}}
      1.34.0: {expect: {mode: NTH_MODE_DISABLED}}

  - name: asg-termination-in-imds-mode
    request: {nodeTerminationHandler: {enableSQSTerminationDraining: false}}
    releaseField: kopsVersion
    releases:
      1.35.99: {expect: {events: {asgTermination: NTH_ACTION_IGNORE}}}
      1.36.0: {expect: {events: {asgTermination: NTH_ACTION_DRAIN}}}

  - name: scheduled-draining-off
    request: {nodeTerminationHandler: {enableScheduledEventDraining: false}}
    releaseField: kopsVersion
    releases:
      1.26.0: {fires: [nth/kops-rejects-scheduled-draining-off]}
      1.35.99: {fires: [nth/kops-rejects-scheduled-draining-off], says: [kOps 1.36.0 or later]}
      1.36.0: {silent: [nth/kops-rejects-scheduled-draining-off]}

  - name: newest-verified
    request: {}
    releaseField: kopsVersion
    releases:
      $newest(kops): {silent: [release/unverified]}
      $unverified(kops): {fires: [release/unverified]}

  - name: key-webhookURL
    request: {nodeTerminationHandler: {webhookURL: "https://example.com"}}
    releaseField: kopsVersion
    releases:
      1.28.99: {fires: [nth/kops-drops-field]}
      1.29.0: {silent: [nth/kops-drops-field]}

  - name: key-webhookTemplate
    request: {nodeTerminationHandler: {webhookTemplate: text}}
    releaseField: kopsVersion
    releases:
      1.29.0: {fires: [nth/kops-drops-field]}
      1.29.1: {silent: [nth/kops-drops-field]}

  - name: key-taintNode
    request: {nodeTerminationHandler: {taintNode: true}}
    releaseField: kopsVersion
    releases:
      1.29.0: {fires: [nth/kops-drops-field]}
      1.29.1: {silent: [nth/kops-drops-field]}

  - name: key-deleteSQSMsgIfNodeNotFound
    request: {nodeTerminationHandler: {deleteSQSMsgIfNodeNotFound: true}}
    releaseField: kopsVersion
    releases:
      1.29.0: {fires: [nth/kops-drops-field]}
      1.29.1: {silent: [nth/kops-drops-field]}

  - name: key-podTerminationGracePeriod
    request: {nodeTerminationHandler: {podTerminationGracePeriod: 30}}
    releaseField: kopsVersion
    releases:
      1.29.0: {fires: [nth/kops-drops-field]}
      1.29.1: {silent: [nth/kops-drops-field]}

  - name: key-memoryLimit
    request: {nodeTerminationHandler: {memoryLimit: 128Mi}}
    releaseField: kopsVersion
    releases:
      1.29.0: {fires: [nth/kops-drops-field]}
      1.29.1: {silent: [nth/kops-drops-field]}

  - name: key-enableOutOfServiceTaint
    request: {nodeTerminationHandler: {enableOutOfServiceTaint: true}}
    releaseField: kopsVersion
    releases:
      1.35.99: {fires: [nth/kops-drops-field]}
      1.36.0: {silent: [nth/kops-drops-field]}

  - name: managed-tag-is-the-clusters-own
    request: {nodeTerminationHandler: {managedASGTag: KubernetesCluster}}
    releaseField: kopsVersion
    releases:
      1.30.3: {rules: [nth/kops-blanks-managed-tag]}
      1.30.4: {rules: []}
