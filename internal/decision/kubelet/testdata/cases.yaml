rpc: NormalizeKubeletConfig
evidence: model-labelled
cases:
  - name: update-from-state-with-quota-off
    request: {desired: {cpu_cfs_quota: false}, state: {cpu_cfs_quota: true}}
    expect:
      findings:
        - {rule: kubelet/nodes-recreated, field: desired, severity: SEVERITY_INFO}
        - {rule: kubelet/state-incomplete, field: state, severity: SEVERITY_INFO}
        - rule: kubelet/cfs-quota-off
          field: desired.cpu_cfs_quota
          severity: SEVERITY_INFO
        - rule: kubelet/readonly-port-unset
          field: state
          severity: SEVERITY_INFO
    rules: []

  - name: defaults-reach-new-pools-only
    request:
      scope: KUBELET_SCOPE_NODE_POOL_DEFAULTS
      desired: {insecureKubeletReadonlyPortEnabled: false}
      observed: {insecureKubeletReadonlyPortEnabled: true}
    expect:
      findings:
        - rule: kubelet/new-pools-only
          field: desired.insecureKubeletReadonlyPortEnabled
          severity: SEVERITY_INFO
    rules: []

  - name: field-keeps-wrappers-and-spelling
    request:
      desired:
        node_config: [{kubelet_config: [{eviction_soft: [{pid_available: 1%}]}]}]
    expect:
      findings:
        - rule: kubelet/out-of-range
          field: desired.node_config.kubelet_config.eviction_soft.pid_available
    rules: [kubelet/out-of-range]

  - name: group-that-is-no-object
    request: {desired: {memoryManager: Static}}
    expect: {findings: [{rule: kubelet/invalid-value, field: desired.memoryManager}]}
    rules: [kubelet/invalid-value]

  - name: hcl-interpolates-nothing
    request:
      desired:
        allowedUnsafeSysctls:
          - |
            net.${file("x")}%{if}
    expect:
      terraformBlock: |
        kubelet_config {
          allowed_unsafe_sysctls = ["net.$\u007bfile(\"x\")}%\u007bif}"]
          cpu_cfs_quota = true
        }
      findings: []
    rules: []

  - name: one-topology-member-writes-both
    request: {desired: {topologyManager: {scope: pod}}}
    expect:
      canonical: {topologyManager: {policy: none, scope: pod}}
      findings: []
    rules: []

  - name: module-newer-than-verified
    request: {moduleInputs: {single_process_oom_kill: true}, moduleVersion: 45.0.0}
    expect:
      findings:
        - rule: kubelet/module-ignores-key
          field: moduleInputs.single_process_oom_kill
        - rule: release/unverified
          field: moduleVersion
          severity: SEVERITY_INFO
    rules: [kubelet/module-ignores-key]

  - name: group-in-two-spellings
    request: {desired: {memory_manager: {}, memoryManager: {}}}
    error: INVALID_ARGUMENT

  - name: grace-period-over-five-minutes
    request:
      desired: {evictionSoft: {memoryAvailable: 200Mi}, evictionSoftGracePeriod: {memoryAvailable: 5m1s}}
    expect: {action: KUBELET_ACTION_CREATE}
    rules: [kubelet/grace-period-long]

  - name: newer-settings-pass-through
    request:
      desired: {nodeSwapSizeGib: 4, cpuManagerPolicyOptions: {full-pcpus-only: 'true'}}
    rules: []

  - name: port-advice-on-a-release-without-it
    request: {observed: {}, providerVersion: 6.0.0}
    says: [Upgrade to hashicorp/google 6.2.0 or later, cpu_cfs_quota = true, cpu_manager_policy]

  - name: the-real-choice-about-the-quota
    request: {observed: {podPidsLimit: '4096'}, desired: {pod_pids_limit: 4096}, providerVersion: 7.5.0}
    rules: [kubelet/cfs-quota-unstated]
    says: [Upgrade to hashicorp/google 7.6.0, accept one write, until the next write]

  - name: command-names-the-pool
    request:
      observed: {}
      desired: {podPidsLimit: 4096}
      target: {location: europe-west4, cluster: apps, nodePool: web}
    expect:
      update:
        command: >-
          curl -X PUT -H "Authorization: Bearer $(gcloud auth print-access-token)" -H "Content-Type: application/json"
          https://container.googleapis.com/v1/projects/PROJECT/locations/europe-west4/clusters/apps/nodePools/web
          -d '{"kubeletConfig":{"cpuCfsQuota":true,"podPidsLimit":"4096"}}'

  - name: block-that-only-spells-out-a-default
    request: {observed: {}, desired: {cpu_manager_policy: none}, providerVersion: 7.45.0}
    rules: [kubelet/phantom-update]
    says: [Remove the block]

  - name: port-advice-keeps-what-the-pool-has
    request: {observed: {podPidsLimit: "4096", cpuCfsQuota: false}, providerVersion: 6.50.0}
    says: ['Write the pool''s present "pod_pids_limit" too']
    neverSays: [cpu_cfs_quota = true]

  - name: a-bad-value-hides-no-conflict-and-no-refusal-of-the-provider
    request:
      desired: {pod_pids_limit: 5, image_gc_low_threshold_percent: 85, cpu_cfs_quota: true}
      providerVersion: 6.20.0
    rules: [kubelet/out-of-range, kubelet/conflict, kubelet/provider-too-old]

  - name: a-bad-value-is-no-conflict-too
    request: {desired: {image_gc_low_threshold_percent: 99}}
    rules: [kubelet/out-of-range]
