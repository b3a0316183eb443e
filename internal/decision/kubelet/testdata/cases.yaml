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
