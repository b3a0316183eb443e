rpc: Check
evidence: model-labelled
cases:
  - name: unknown-kubelet-value
    request:
      files:
        - name: p.json
          text: |
            {
              "resource_changes": [
                {
                  "address": "google_container_node_pool.this",
                  "mode": "managed",
                  "type": "google_container_node_pool",
                  "change": {
                    "actions": ["create"],
                    "before": null,
                    "after": {
                      "name": "p",
                      "cluster": "c",
                      "node_config": [
                        {
                          "kubelet_config": [
                            {
                              "insecure_kubelet_readonly_port_enabled": "FALSE",
                              "container_log_max_size": null,
                              "single_process_oom_kill": null,
                              "memory_manager": [],
                              "image_gc_high_threshold_percent": 75
                            }
                          ]
                        }
                      ]
                    },
                    "after_unknown": {
                      "node_config": [{"kubelet_config": [{"image_gc_low_threshold_percent": true, "cpu_cfs_quota": true}]}]
                    }
                  }
                }
              ]
            }
    expect:
      verdict: VERDICT_PASS
      findings:
        - rule: kubelet/unknown-until-apply
          field: resource_changes[0].change.after.node_config[0].kubelet_config[0].image_gc_low_threshold_percent
          severity: SEVERITY_INFO
    rules: []

  - name: release-from-an-exact-constraint
    request:
      files:
        - name: p.json
          text: |
            {
              "resource_changes": [
                {
                  "address": "google_container_node_pool.this",
                  "mode": "managed",
                  "type": "google_container_node_pool",
                  "change": {
                    "actions": ["create"],
                    "before": null,
                    "after": {
                      "name": "p",
                      "cluster": "c",
                      "node_config": [
                        {
                          "kubelet_config": [
                            {
                              "insecure_kubelet_readonly_port_enabled": "FALSE",
                              "container_log_max_size": null,
                              "single_process_oom_kill": null,
                              "memory_manager": [],
                              "cpu_cfs_quota": null
                            }
                          ]
                        }
                      ]
                    },
                    "after_unknown": {}
                  }
                }
              ],
              "configuration": {
                "provider_config": {"google": {"version_constraint": "= 7.5.0"}},
                "root_module": {
                  "resources": [
                    {
                      "address": "google_container_node_pool.this",
                      "provider_config_key": "google",
                      "expressions": {"node_config": [{"kubelet_config": [{"insecure_kubelet_readonly_port_enabled": {}}]}]}
                    }
                  ]
                }
              }
            }
    expect:
      subjects: [{release: 7.5.0, releaseOrigin: RELEASE_ORIGIN_CONSTRAINT}]
      verdict: VERDICT_FAIL
      findings: [{rule: kubelet/cfs-quota-disabled}]
    rules: [kubelet/cfs-quota-disabled]

  - name: unwritten-and-unchanged-block
    request:
      files:
        - name: p.json
          text: |
            {
              "resource_changes": [
                {
                  "address": "google_container_node_pool.this",
                  "mode": "managed",
                  "type": "google_container_node_pool",
                  "change": {
                    "actions": ["no-op"],
                    "before": {
                      "name": "p",
                      "cluster": "c",
                      "node_config": [
                        {
                          "kubelet_config": [{"cpu_cfs_quota": true, "insecure_kubelet_readonly_port_enabled": "FALSE"}]
                        }
                      ]
                    },
                    "after": {
                      "name": "p",
                      "cluster": "c",
                      "node_config": [
                        {
                          "kubelet_config": [{"cpu_cfs_quota": true, "insecure_kubelet_readonly_port_enabled": "FALSE"}]
                        }
                      ]
                    },
                    "after_unknown": {}
                  }
                }
              ]
            }
      options: {googleProviderVersion: 6.2.0}
    expect: {subjects: [{release: 6.2.0}], verdict: VERDICT_PASS, findings: []}
    rules: []

  - name: description-of-another-project-is-not-joined
    request:
      files:
        - name: p.json
          text: |
            {
              "resource_changes": [
                {
                  "address": "google_container_node_pool.this",
                  "mode": "managed",
                  "type": "google_container_node_pool",
                  "change": {
                    "actions": ["no-op"],
                    "before": {
                      "name": "p",
                      "cluster": "c",
                      "node_config": [
                        {
                          "kubelet_config": [{"cpu_cfs_quota": true, "insecure_kubelet_readonly_port_enabled": "FALSE"}]
                        }
                      ],
                      "project": "east"
                    },
                    "after": {
                      "name": "p",
                      "cluster": "c",
                      "node_config": [
                        {
                          "kubelet_config": [{"cpu_cfs_quota": true, "insecure_kubelet_readonly_port_enabled": "FALSE"}]
                        }
                      ],
                      "project": "east"
                    },
                    "after_unknown": {}
                  }
                }
              ]
            }
        - name: west.json
          text: |
            {
              "name": "p",
              "selfLink": "https://container.googleapis.com/v1/projects/west/locations/l/clusters/c/nodePools/p",
              "config": {"kubeletConfig": {"insecureKubeletReadonlyPortEnabled": true}}
            }
    expect:
      subjects: [{}, {}]
      verdict: VERDICT_WARN
      findings:
        - rule: kubelet/readonly-port-enabled
          field: config.kubeletConfig.insecureKubeletReadonlyPortEnabled
          location: {file: west.json, subject: NodePool/c/p}
    rules: [kubelet/readonly-port-enabled]

  - name: joined-description-is-judged-once
    request:
      files:
        - name: p.json
          text: |
            {
              "resource_changes": [
                {
                  "address": "google_container_node_pool.this",
                  "mode": "managed",
                  "type": "google_container_node_pool",
                  "change": {
                    "actions": ["no-op"],
                    "before": {
                      "name": "p",
                      "cluster": "c",
                      "node_config": [
                        {
                          "kubelet_config": [{"cpu_cfs_quota": true, "insecure_kubelet_readonly_port_enabled": "FALSE"}]
                        }
                      ],
                      "project": "east"
                    },
                    "after": {
                      "name": "p",
                      "cluster": "c",
                      "node_config": [
                        {
                          "kubelet_config": [{"cpu_cfs_quota": true, "insecure_kubelet_readonly_port_enabled": "FALSE"}]
                        }
                      ],
                      "project": "east"
                    },
                    "after_unknown": {}
                  }
                }
              ]
            }
        - name: east.json
          text: |
            {
              "name": "p",
              "selfLink": "https://container.googleapis.com/v1/projects/east/locations/l/clusters/c/nodePools/p",
              "config": {"kubeletConfig": {"insecureKubeletReadonlyPortEnabled": true}}
            }
    expect:
      subjects: [{}]
      verdict: VERDICT_WARN
      findings:
        - rule: kubelet/readonly-port-enabled
          location: {file: east.json, subject: google_container_node_pool.this}
    rules: [kubelet/readonly-port-enabled]

  - name: inline-pools-of-a-new-cluster
    request:
      files:
        - name: p.json
          text: |
            {
              "resource_changes": [
                {
                  "address": "google_container_cluster.this",
                  "mode": "managed",
                  "type": "google_container_cluster",
                  "change": {
                    "actions": ["create"],
                    "before": null,
                    "after": {
                      "name": "c",
                      "remove_default_node_pool": true,
                      "node_config": [
                        {
                          "kubelet_config": [
                            {
                              "insecure_kubelet_readonly_port_enabled": "FALSE",
                              "container_log_max_size": null,
                              "single_process_oom_kill": null,
                              "memory_manager": [],
                              "cpu_cfs_quota": true,
                              "pod_pids_limit": 1
                            }
                          ]
                        }
                      ],
                      "node_pool": [
                        {
                          "name": "p",
                          "node_config": [
                            {
                              "kubelet_config": [
                                {
                                  "insecure_kubelet_readonly_port_enabled": "FALSE",
                                  "container_log_max_size": null,
                                  "single_process_oom_kill": null,
                                  "memory_manager": [],
                                  "cpu_cfs_quota": true,
                                  "pod_pids_limit": 1
                                }
                              ]
                            }
                          ]
                        },
                        {
                          "name": "q",
                          "node_config": [
                            {
                              "kubelet_config": [
                                {
                                  "insecure_kubelet_readonly_port_enabled": "FALSE",
                                  "container_log_max_size": null,
                                  "single_process_oom_kill": null,
                                  "memory_manager": [],
                                  "cpu_cfs_quota": true,
                                  "pod_pids_limit": 2
                                }
                              ]
                            }
                          ]
                        }
                      ]
                    },
                    "after_unknown": {}
                  }
                },
                {
                  "address": "google_container_node_pool.own",
                  "mode": "managed",
                  "type": "google_container_node_pool",
                  "change": {
                    "actions": ["create"],
                    "before": null,
                    "after": {"name": "p", "cluster": "c", "node_config": [{"kubelet_config": []}]},
                    "after_unknown": {}
                  }
                }
              ]
            }
    expect:
      subjects: [{}]
      verdict: VERDICT_FAIL
      findings:
        - rule: kubelet/out-of-range
          field: resource_changes[0].change.after.node_pool[1].node_config[0].kubelet_config[0].pod_pids_limit
    rules: [kubelet/out-of-range]

  - name: quoted-integer-for-gcloud
    request:
      files:
        - name: s.yaml
          text: |
            kubeletConfig:
              podPidsLimit: '4096'
    expect:
      verdict: VERDICT_FAIL
      findings:
        - rule: kubelet/gcloud-rejects
          field: kubeletConfig.podPidsLimit
          location: {file: s.yaml, line: 2, column: 3}
    rules: [kubelet/gcloud-rejects]

  - name: openshift-config-is-not-ours
    request:
      files:
        - name: s.yaml
          text: |
            kubeletConfig:
              systemReserved: {cpu: 1}
    expect:
      files: [{status: FILE_STATUS_SKIPPED}]
      verdict: VERDICT_INCOMPLETE
      findings: []
    rules: []
