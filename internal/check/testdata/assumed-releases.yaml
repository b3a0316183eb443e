# The release of hashicorp/google that is assumed from what a plan shows.
rpc: Check
evidence: model-labelled
cases:
  - name: no-port
    request:
      files:
        - name: plan.json
          text: |
            {"resource_changes": [{"address": "google_container_node_pool.a", "mode": "managed", "type": "google_container_node_pool",
              "change": {
                "actions": ["create"],
                "after": {"node_config": [{"kubelet_config": [{
                  "cpu_manager_policy": "", "cpu_cfs_quota": true, "container_log_max_size": "",
                  "single_process_oom_kill": false, "memory_manager": []}]}]}}}]}
    expect: {subjects: [{release: "5.43.1"}]}

  - name: removes-the-block
    request:
      files:
        - name: plan.json
          text: |
            {"resource_changes": [{"address": "google_container_node_pool.a", "mode": "managed", "type": "google_container_node_pool",
              "change": {
                "actions": ["update"],
                "before": {"node_config": [{"kubelet_config": [{
                  "cpu_manager_policy": "", "cpu_cfs_quota": true, "insecure_kubelet_readonly_port_enabled": "FALSE",
                  "container_log_max_size": "", "single_process_oom_kill": false, "memory_manager": []}]}]},
                "after": {"node_config": [{"kubelet_config": []}]}}}]}
    expect: {subjects: [{release: "6.6.0"}]}

  - name: no-log-size
    request:
      files:
        - name: plan.json
          text: |
            {"resource_changes": [{"address": "google_container_node_pool.a", "mode": "managed", "type": "google_container_node_pool",
              "change": {
                "actions": ["create"],
                "after": {"node_config": [{"kubelet_config": [{
                  "cpu_manager_policy": "", "cpu_cfs_quota": true, "insecure_kubelet_readonly_port_enabled": "FALSE",
                  "single_process_oom_kill": false, "memory_manager": []}]}]}}}]}
    expect: {subjects: [{release: "6.20.0"}]}

  - name: no-oom-kill
    request:
      files:
        - name: plan.json
          text: |
            {"resource_changes": [{"address": "google_container_node_pool.a", "mode": "managed", "type": "google_container_node_pool",
              "change": {
                "actions": ["create"],
                "after": {"node_config": [{"kubelet_config": [{
                  "cpu_manager_policy": "", "cpu_cfs_quota": true, "insecure_kubelet_readonly_port_enabled": "FALSE",
                  "container_log_max_size": "", "memory_manager": []}]}]}}}]}
    expect: {subjects: [{release: "6.47.0"}]}

  - name: no-memory-manager
    request:
      files:
        - name: plan.json
          text: |
            {"resource_changes": [{"address": "google_container_node_pool.a", "mode": "managed", "type": "google_container_node_pool",
              "change": {
                "actions": ["create"],
                "after": {"node_config": [{"kubelet_config": [{
                  "cpu_manager_policy": "", "cpu_cfs_quota": true, "insecure_kubelet_readonly_port_enabled": "FALSE",
                  "container_log_max_size": "", "single_process_oom_kill": false}]}]}}}]}
    expect: {subjects: [{release: "7.1.1"}]}

  - name: null-quota
    request:
      files:
        - name: plan.json
          text: |
            {"resource_changes": [{"address": "google_container_node_pool.a", "mode": "managed", "type": "google_container_node_pool",
              "change": {
                "actions": ["create"],
                "after": {"node_config": [{"kubelet_config": [{
                  "cpu_manager_policy": "", "insecure_kubelet_readonly_port_enabled": "FALSE", "container_log_max_size": "",
                  "single_process_oom_kill": false, "memory_manager": []}]}]}}}]}
    expect: {subjects: [{release: "7.5.0"}]}

  - name: current
    request:
      files:
        - name: plan.json
          text: |
            {"resource_changes": [{"address": "google_container_node_pool.a", "mode": "managed", "type": "google_container_node_pool",
              "change": {
                "actions": ["create"],
                "after": {"node_config": [{"kubelet_config": [{
                  "cpu_manager_policy": "", "cpu_cfs_quota": true, "insecure_kubelet_readonly_port_enabled": "FALSE",
                  "container_log_max_size": "", "single_process_oom_kill": false, "memory_manager": []}]}]}}}]}
    expect: {subjects: [{release: ""}]}
