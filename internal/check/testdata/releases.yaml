# Boundaries that a typed request cannot show, because the provider would refuse it first.
rpc: Check
evidence: model-labelled
cases:
  - name: closed-port-default
    request:
      options: {}
      files:
        - name: plan.json
          text: |
            {"resource_changes": [{"address": "google_container_cluster.a", "mode": "managed", "type": "google_container_cluster",
              "change": {"actions": ["create"], "after": {
                "node_pool_defaults": [{"node_config_defaults": [{"insecure_kubelet_readonly_port_enabled": "FALSE"}]}]}}}]}
    releaseField: googleProviderVersion
    releases:
      5.99.99: {fires: [kubelet/port-default-dropped]}
      6.0.0: {silent: [kubelet/port-default-dropped]}
