# Each release at which an answer changes, with the last one before it.
rpc: NormalizeKubeletConfig
evidence: model-labelled
cases:
  - name: permadiff
    request: {state: {cpu_manager_policy: static}}
    releaseField: providerVersion
    releases:
      5.44.1: {fires: [kubelet/permadiff]}
      5.44.2: {silent: [kubelet/permadiff]}
      5.99.99: {silent: [kubelet/permadiff]}
      6.0.0: {fires: [kubelet/permadiff]}
      6.6.99: {fires: [kubelet/permadiff]}
      6.7.0: {silent: [kubelet/permadiff]}

  - name: policy-required
    request: {desired: {cpu_cfs_quota: true}}
    releaseField: providerVersion
    releases:
      6.3.99: {fires: [kubelet/provider-rejects]}
      6.4.0: {silent: [kubelet/provider-rejects]}

  - name: default-pool
    request:
      scope: KUBELET_SCOPE_DEFAULT_NODE_POOL
      observed: {cpuCfsQuota: true}
      desired: {cpu_manager_policy: static, cpu_cfs_quota: true}
    releaseField: providerVersion
    releases:
      6.4.99: {fires: [kubelet/default-pool-not-updated]}
      6.5.0: {silent: [kubelet/default-pool-not-updated]}

  - name: unstated-quota
    request: {desired: {cpu_manager_policy: static}}
    releaseField: providerVersion
    releases:
      7.5.99: {fires: [kubelet/cfs-quota-disabled]}
      7.6.0: {silent: [kubelet/cfs-quota-disabled]}

  - name: false-quota
    request: {observed: {cpuCfsQuota: true}, desired: {cpu_cfs_quota: false}}
    releaseField: providerVersion
    releases:
      7.5.99: {silent: [kubelet/update-drops-value]}
      7.6.0: {fires: [kubelet/update-drops-value]}

  - name: zero-shutdown-period
    request:
      observed: {shutdownGracePeriodSeconds: 30}
      desired: {shutdown_grace_period_seconds: 0}
    releaseField: providerVersion
    releases:
      7.38.99: {silent: [kubelet/update-drops-value]}
      7.39.0: {fires: [kubelet/update-drops-value]}

  - name: closed-port-default
    request: {scope: KUBELET_SCOPE_NODE_POOL_DEFAULTS, desired: {insecure_kubelet_readonly_port_enabled: "FALSE"}}
    releaseField: providerVersion
    releases:
      5.44.0: {silent: [kubelet/port-default-dropped]}
      5.44.1: {fires: [kubelet/port-default-dropped]}
      5.99.99: {fires: [kubelet/port-default-dropped]}
      6.0.0: {silent: [kubelet/port-default-dropped]}
      6.3.99: {silent: [kubelet/port-default-dropped]}
      6.4.0: {fires: [kubelet/port-default-dropped]}
      6.17.99: {fires: [kubelet/port-default-dropped]}
      6.18.0: {silent: [kubelet/port-default-dropped]}

  - name: autopilot-defaults
    request: {scope: KUBELET_SCOPE_NODE_POOL_DEFAULTS, autopilot: true, desired: {}}
    releaseField: providerVersion
    releases:
      5.43.99: {silent: [kubelet/autopilot-defaults-sent]}
      5.44.0: {fires: [kubelet/autopilot-defaults-sent]}
      5.44.1: {silent: [kubelet/autopilot-defaults-sent]}
      6.1.99: {silent: [kubelet/autopilot-defaults-sent]}
      6.2.0: {fires: [kubelet/autopilot-defaults-sent]}
      6.3.99: {fires: [kubelet/autopilot-defaults-sent]}
      6.4.0: {silent: [kubelet/autopilot-defaults-sent]}
      6.17.99: {silent: [kubelet/autopilot-defaults-sent]}
      6.18.0: {fires: [kubelet/autopilot-defaults-sent]}

  - name: provider-has-port
    request: {desired: {insecure_kubelet_readonly_port_enabled: "FALSE"}}
    releaseField: providerVersion
    releases:
      5.43.99: {fires: [kubelet/provider-too-old]}
      5.44.0: {silent: [kubelet/provider-too-old]}
      5.99.99: {silent: [kubelet/provider-too-old]}
      6.0.0: {fires: [kubelet/provider-too-old]}
      6.1.99: {fires: [kubelet/provider-too-old]}
      6.2.0: {silent: [kubelet/provider-too-old]}

  - name: provider-has-pod_pids_limit
    request: {desired: {pod_pids_limit: 4096}}
    releaseField: providerVersion
    releases:
      4.54.99: {fires: [kubelet/provider-too-old]}
      4.55.0: {silent: [kubelet/provider-too-old]}

  - name: provider-has-container_log_max_size
    request: {desired: {container_log_max_size: 20Mi}}
    releaseField: providerVersion
    releases:
      6.20.99: {fires: [kubelet/provider-too-old]}
      6.21.0: {silent: [kubelet/provider-too-old]}

  - name: provider-has-container_log_max_files
    request: {desired: {container_log_max_files: 3}}
    releaseField: providerVersion
    releases:
      6.20.99: {fires: [kubelet/provider-too-old]}
      6.21.0: {silent: [kubelet/provider-too-old]}

  - name: provider-has-image_gc_low_threshold_percent
    request: {desired: {image_gc_low_threshold_percent: 50}}
    releaseField: providerVersion
    releases:
      6.20.99: {fires: [kubelet/provider-too-old]}
      6.21.0: {silent: [kubelet/provider-too-old]}

  - name: provider-has-image_gc_high_threshold_percent
    request: {desired: {image_gc_high_threshold_percent: 84}}
    releaseField: providerVersion
    releases:
      6.20.99: {fires: [kubelet/provider-too-old]}
      6.21.0: {silent: [kubelet/provider-too-old]}

  - name: provider-has-image_minimum_gc_age
    request: {desired: {image_minimum_gc_age: 1m}}
    releaseField: providerVersion
    releases:
      6.20.99: {fires: [kubelet/provider-too-old]}
      6.21.0: {silent: [kubelet/provider-too-old]}

  - name: provider-has-image_maximum_gc_age
    request: {desired: {image_maximum_gc_age: 1h}}
    releaseField: providerVersion
    releases:
      6.20.99: {fires: [kubelet/provider-too-old]}
      6.21.0: {silent: [kubelet/provider-too-old]}

  - name: provider-has-allowed_unsafe_sysctls
    request: {desired: {allowed_unsafe_sysctls: [kernel.sem]}}
    releaseField: providerVersion
    releases:
      6.20.99: {fires: [kubelet/provider-too-old]}
      6.21.0: {silent: [kubelet/provider-too-old]}

  - name: provider-has-single_process_oom_kill
    request: {desired: {single_process_oom_kill: true}}
    releaseField: providerVersion
    releases:
      6.47.99: {fires: [kubelet/provider-too-old]}
      6.48.0: {silent: [kubelet/provider-too-old]}

  - name: provider-has-max_parallel_image_pulls
    request: {desired: {max_parallel_image_pulls: 4}}
    releaseField: providerVersion
    releases:
      6.48.99: {fires: [kubelet/provider-too-old]}
      6.49.0: {silent: [kubelet/provider-too-old]}

  - name: provider-has-eviction_max_pod_grace_period_seconds
    request: {desired: {eviction_max_pod_grace_period_seconds: 30}}
    releaseField: providerVersion
    releases:
      6.48.99: {fires: [kubelet/provider-too-old]}
      6.49.0: {silent: [kubelet/provider-too-old]}

  - name: provider-has-eviction_minimum_reclaim
    request: {desired: {eviction_minimum_reclaim: {pid_available: 5%}}}
    releaseField: providerVersion
    releases:
      6.48.99: {fires: [kubelet/provider-too-old]}
      6.49.0: {silent: [kubelet/provider-too-old]}

  - name: provider-has-memory_manager
    request: {desired: {memory_manager: {policy: Static}}}
    releaseField: providerVersion
    releases:
      7.1.99: {fires: [kubelet/provider-too-old]}
      7.2.0: {silent: [kubelet/provider-too-old]}

  - name: provider-has-topology_manager
    request: {desired: {topology_manager: {scope: pod}}}
    releaseField: providerVersion
    releases:
      7.1.99: {fires: [kubelet/provider-too-old]}
      7.2.0: {silent: [kubelet/provider-too-old]}

  - name: provider-has-crash_loop_back_off
    request: {desired: {crash_loop_back_off: {max_container_restart_period: 1m}}}
    releaseField: providerVersion
    releases:
      7.34.99: {fires: [kubelet/provider-too-old]}
      7.35.0: {silent: [kubelet/provider-too-old]}

  - name: provider-has-shutdown_grace_period_seconds
    request: {desired: {shutdown_grace_period_seconds: 120}}
    releaseField: providerVersion
    releases:
      7.38.99: {fires: [kubelet/provider-too-old]}
      7.39.0: {silent: [kubelet/provider-too-old]}

  - name: module-has-port
    request: {moduleInputs: {insecure_kubelet_readonly_port_enabled: false}}
    releaseField: moduleVersion
    releases:
      33.99.99: {fires: [kubelet/module-ignores-key]}
      34.0.0: {silent: [kubelet/module-ignores-key]}

  - name: module-has-port-in-auto-config
    request: {scope: KUBELET_SCOPE_NODE_POOL_AUTO_CONFIG, moduleInputs: {insecure_kubelet_readonly_port_enabled: false}}
    releaseField: moduleVersion
    releases:
      35.99.99: {fires: [kubelet/module-ignores-key]}
      36.0.0: {silent: [kubelet/module-ignores-key]}

  - name: module-has-pod_pids_limit
    request: {moduleInputs: {pod_pids_limit: 4096}}
    releaseField: moduleVersion
    releases:
      31.0.99: {fires: [kubelet/module-ignores-key]}
      31.1.0: {silent: [kubelet/module-ignores-key]}

  - name: module-has-container_log_max_size
    request: {moduleInputs: {container_log_max_size: 20Mi}}
    releaseField: moduleVersion
    releases:
      36.99.99: {fires: [kubelet/module-ignores-key]}
      37.0.0: {silent: [kubelet/module-ignores-key]}

  - name: module-has-container_log_max_files
    request: {moduleInputs: {container_log_max_files: 3}}
    releaseField: moduleVersion
    releases:
      36.99.99: {fires: [kubelet/module-ignores-key]}
      37.0.0: {silent: [kubelet/module-ignores-key]}

  - name: module-has-image_gc_low_threshold_percent
    request: {moduleInputs: {image_gc_low_threshold_percent: 50}}
    releaseField: moduleVersion
    releases:
      36.99.99: {fires: [kubelet/module-ignores-key]}
      37.0.0: {silent: [kubelet/module-ignores-key]}

  - name: module-has-image_gc_high_threshold_percent
    request: {moduleInputs: {image_gc_high_threshold_percent: 84}}
    releaseField: moduleVersion
    releases:
      36.99.99: {fires: [kubelet/module-ignores-key]}
      37.0.0: {silent: [kubelet/module-ignores-key]}

  - name: module-has-image_minimum_gc_age
    request: {moduleInputs: {image_minimum_gc_age: 1m}}
    releaseField: moduleVersion
    releases:
      36.99.99: {fires: [kubelet/module-ignores-key]}
      37.0.0: {silent: [kubelet/module-ignores-key]}

  - name: module-has-image_maximum_gc_age
    request: {moduleInputs: {image_maximum_gc_age: 1h}}
    releaseField: moduleVersion
    releases:
      36.99.99: {fires: [kubelet/module-ignores-key]}
      37.0.0: {silent: [kubelet/module-ignores-key]}

  - name: module-has-allowed_unsafe_sysctls
    request: {moduleInputs: {allowed_unsafe_sysctls: [kernel.sem]}}
    releaseField: moduleVersion
    releases:
      36.99.99: {fires: [kubelet/module-ignores-key]}
      37.0.0: {silent: [kubelet/module-ignores-key]}

  - name: newest-verified-provider
    request: {desired: {}}
    releaseField: providerVersion
    releases:
      $newest(google): {silent: [release/unverified]}
      $unverified(google): {fires: [release/unverified]}

  - name: newest-verified-module
    request: {moduleInputs: {}}
    releaseField: moduleVersion
    releases:
      $newest(gke-module): {silent: [release/unverified]}
      $unverified(gke-module): {fires: [release/unverified]}

  - name: module-rules-out-provider-6
    request: {moduleInputs: {}, observed: {insecureKubeletReadonlyPortEnabled: false}, providerVersion: 6.2.0}
    releaseField: moduleVersion
    releases:
      32.99.99: {says: [upgrade the module to 33.0.0]}
      33.0.0: {rules: [kubelet/permadiff], neverSays: [upgrade the module]}

  - name: module-rules-out-provider-7
    request: {moduleInputs: {cpu_manager_policy: static}, providerVersion: 6.50.0}
    releaseField: moduleVersion
    releases:
      38.0.99: {says: [upgrade the module to 38.1.0]}
      38.1.0: {rules: [kubelet/cfs-quota-disabled], neverSays: [upgrade the module]}

  - name: remedy-stays-with-a-provider-that-the-module-allows
    request: {moduleInputs: {}, observed: {cpuCfsQuota: true}, providerVersion: 5.43.1}
    releaseField: moduleVersion
    releases:
      32.0.0: {says: [Upgrade to hashicorp/google 5.44.2 or later.], neverSays: [6.7.0, 33.0.0]}

  - name: module-upgrade-replaces-the-pools-of-an-update-variant
    request: {moduleInputs: {cpu_manager_policy: static}, providerVersion: 6.50.0}
    releaseField: moduleVersion
    releases:
      37.99.99: {says: [replaces every node pool]}
      38.0.0: {says: [upgrade the module to 38.1.0], neverSays: [replaces every node pool]}
