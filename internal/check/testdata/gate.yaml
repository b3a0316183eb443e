# What must not pass unread, raise a false alarm or be repeated; and the gate's controls.
rpc: Check
evidence: model-labelled
cases:
  - name: plan-as-a-json-string
    request:
      files:
        - name: ok.yaml
          discovered: true
          text: |
            nodeTerminationHandler: {}
        - name: out.json
          discovered: true
          text: |
            "{\"resource_changes\":[]}"
    expect: {verdict: VERDICT_INCOMPLETE}
    rules: [input/unreadable]

  - name: empty-file-named-like-a-plan
    request:
      files:
        - name: ok.yaml
          discovered: true
          text: |
            nodeTerminationHandler: {}
        - name: prod/tfplan.json
          discovered: true
          text: ''
    expect: {verdict: VERDICT_INCOMPLETE}
    rules: [input/unreadable]

  - name: empty-file-of-another-name
    request:
      files:
        - name: ok.yaml
          discovered: true
          text: |
            nodeTerminationHandler: {}
        - name: floorplans.json
          discovered: true
          text: ''
    expect: {verdict: VERDICT_PASS}
    rules: []

  - name: plan-with-a-damaged-type
    request:
      files:
        - name: p.json
          text: |
            {"resource_changes": [{"address": "aws_eks_cluster.a", "mode": "managed", "type": "aws_eks_clustre", "change": {
              "actions": ["create"], "after": {}}}]}
    expect: {verdict: VERDICT_INCOMPLETE}
    rules: [input/invalid-object]

  - name: targeted-plan
    request:
      files:
        - name: p.json
          text: |
            {"format_version": "1.2", "resource_changes": [], "complete": false, "errored": false}
    expect: {verdict: VERDICT_PASS}
    rules: []

  - name: deferred-resource-of-another-type
    request:
      files:
        - name: p.json
          text: |
            {"resource_changes": [], "deferred_changes": [{"resource_change": {"type": "aws_iam_role"}}]}
    expect: {verdict: VERDICT_PASS}
    rules: []

  - name: cluster-without-its-kind
    request:
      files:
        - name: ok.yaml
          discovered: true
          text: |
            nodeTerminationHandler: {}
        - name: c.yaml
          discovered: true
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            metadata: {name: a}
            spec: {cloudProvider: aws}
    expect: {verdict: VERDICT_INCOMPLETE}
    rules: [input/invalid-object]

  - name: cluster-without-its-version
    request:
      files:
        - name: ok.yaml
          discovered: true
          text: |
            nodeTerminationHandler: {}
        - name: c.yaml
          discovered: true
          text: |
            kind: Cluster
            spec: {etcdClusters: []}
    expect: {verdict: VERDICT_INCOMPLETE}
    rules: [input/invalid-object]

  - name: cluster-of-another-tool
    request:
      files:
        - name: ok.yaml
          text: |
            nodeTerminationHandler: {}
        - name: c.yaml
          text: |
            apiVersion: cluster.x-k8s.io/v1beta1
            kind: Cluster
            spec: {}
    expect: {verdict: VERDICT_PASS}
    rules: []

  - name: misspelt-block
    request:
      files:
        - name: c.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            spec: {nodeTerminationHandeler: {enabled: false}}
    rules: [nth/unknown-field]

  - name: broken-values-below-a-chart
    request:
      files:
        - name: ok.yaml
          discovered: true
          text: |
            nodeTerminationHandler: {}
        - name: chart/Chart.yaml
          discovered: true
          text: |
            name: a
        - name: chart/ci/values.yaml
          discovered: true
          text: |
            nodeTerminationHandler: {{ .x }
    expect: {verdict: VERDICT_PASS}
    rules: []

  - name: named-values-of-a-chart
    request:
      files:
        - name: chart/Chart.yaml
          text: |
            name: a
        - name: chart/values.yaml
          text: |
            nodeTerminationHandler: {enableSpotInterruptionDraining: false}
    rules: [nth/spot-draining-required]

  - name: value-glued-to-its-key
    request:
      files:
        - name: b.yaml
          text: |
            nodeTerminationHandler: {webhookURL:https://hooks.example.com/T0KEN}
    rules: [nth/unknown-field]
    says: [Put a space after the colon]
    neverSays: [T0KEN, hooks.example.com]

  - name: sensitive-kubelet-values
    request:
      files:
        - name: p.json
          text: |
            {"resource_changes": [{"address": "google_container_node_pool.a", "mode": "managed", "type": "google_container_node_pool", "change": {
              "actions": ["update"],
              "before": {"name": "p", "cluster": "hush-1", "node_config": [{"kubelet_config": [{"cpu_cfs_quota": true, "pod_pids_limit": 7771}]}]},
              "after": {"name": "p", "cluster": "hush-1", "node_config": [{"kubelet_config": [{"cpu_cfs_quota": true, "pod_pids_limit": 7772}]}]},
              "after_sensitive": {"cluster": true, "node_config": true}}}]}
    expect: {subjects: [{decision: {kubeletConfig: {canonical: {podPidsLimit: a sensitive value}}}}]}
    neverSays: ['7771', '7772', hush-1]

  - name: sensitive-value-out-of-range
    request:
      files:
        - name: p.json
          text: |
            {"resource_changes": [{"address": "google_container_node_pool.a", "mode": "managed", "type": "google_container_node_pool", "change": {
              "actions": ["create"],
              "after": {"node_config": [{"kubelet_config": [{"pod_pids_limit": 777}]}]},
              "after_sensitive": {"node_config": [{"kubelet_config": [{"pod_pids_limit": true}]}]}}}]}
    says: [a sensitive value]
    neverSays: ['777']

  - name: sensitive-role-and-name
    request:
      files:
        - name: p.json
          text: |
            {"resource_changes": [{"address": "aws_eks_cluster.a", "mode": "managed", "type": "aws_eks_cluster", "change": {
              "actions": ["delete", "create"], "replace_paths": [["compute_config", 0, "node_role_arn"]],
              "before": {"name": "hush-2", "compute_config": [{"enabled": true, "node_pools": ["system"], "node_role_arn": "arn:aws:iam::111122223333:role/hush-a"}],
                "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": true}]}], "storage_config": [{"block_storage": [{"enabled": true}]}]},
              "after": {"name": "hush-2", "compute_config": [{"enabled": true, "node_pools": ["system"], "node_role_arn": "arn:aws:iam::111122223333:role/hush-b"}],
                "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": true}]}], "storage_config": [{"block_storage": [{"enabled": true}]}]},
              "before_sensitive": {"name": true, "compute_config": true}, "after_sensitive": {"compute_config": [{"node_role_arn": true}]}}}]}
    rules: [eks/node-role-immutable]
    says: [a sensitive value]
    neverSays: [hush]

  - name: plan-of-an-older-release
    request:
      files:
        - name: p.json
          text: |
            {"resource_changes": [{"address": "aws_eks_cluster.a", "mode": "managed", "type": "aws_eks_cluster", "change": {
              "actions": ["delete", "create"], "replace_paths": [["compute_config", 0, "node_role_arn"]],
              "before": {"name": "hush-2", "compute_config": [{"enabled": true, "node_pools": ["system"], "node_role_arn": "arn:aws:iam::111122223333:role/hush-a"}],
                "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": true}]}], "storage_config": [{"block_storage": [{"enabled": true}]}]},
              "after": {"name": "hush-2", "compute_config": [{"enabled": false, "node_pools": ["system"], "node_role_arn": null}],
                "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": false}]}], "storage_config": [{"block_storage": [{"enabled": false}]}]}}}]}
      options: {awsProviderVersion: 6.15.0}
    says: [plan again with 6.15.0]
    neverSays: [No release fixes, 6.15.0 will]

  - name: lock-file-by-the-whole-name
    request:
      files:
        - name: p.json
          text: |
            {"resource_changes": [{"address": "aws_eks_cluster.a", "provider_name": "registry.example.com/hashicorp/aws", "mode": "managed", "type": "aws_eks_cluster", "change": {
              "actions": ["delete", "create"], "replace_paths": [["compute_config", 0, "node_role_arn"]],
              "before": {"name": "hush-2", "compute_config": [{"enabled": true, "node_pools": ["system"], "node_role_arn": "arn:aws:iam::111122223333:role/hush-a"}],
                "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": true}]}], "storage_config": [{"block_storage": [{"enabled": true}]}]},
              "after": {"name": "hush-2", "compute_config": [{"enabled": false, "node_pools": ["system"], "node_role_arn": null}],
                "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": false}]}], "storage_config": [{"block_storage": [{"enabled": false}]}]}}}]}
        - name: .terraform.lock.hcl
          text: |
            provider "registry.example.com/hashicorp/aws" {
              version = "5.81.0"
            }
            provider "registry.example.com/fork/aws" {
              version = "1.0.0"
            }
    expect: {subjects: [{release: 5.81.0}, {release: 5.81.0}]}

  - name: module-adds-static
    request:
      files:
        - name: p.json
          text: |
            {"resource_changes": [{"address": "module.gke.google_container_node_pool.pools", "mode": "managed", "type": "google_container_node_pool", "change": {
              "actions": ["create"], "after": {"name": "web", "node_config": [{"kubelet_config": [{"cpu_manager_policy": "static", "cpu_cfs_quota": true}]}]}}}],
             "configuration": {"root_module": {"module_calls": {"gke": {"source": "terraform-google-modules/kubernetes-engine/google",
               "expressions": {"node_pools": {"constant_value": [{"name": "web", "cpu_cfs_quota": true}]}}}}}}}
    rules: [kubelet/module-static-policy]
    expect:
      subjects: [{decision: {kubeletConfig: {terraformBlock: "kubelet_config {\n  cpu_cfs_quota = true\n  cpu_manager_policy = \"\"\n}\n"}}}]

  - name: caller-asks-for-static
    request:
      files:
        - name: p.json
          text: |
            {"resource_changes": [{"address": "module.gke.google_container_node_pool.pools", "mode": "managed", "type": "google_container_node_pool", "change": {
              "actions": ["create"], "after": {"name": "web", "node_config": [{"kubelet_config": [{"cpu_manager_policy": "static", "cpu_cfs_quota": true}]}]}}}],
             "configuration": {"root_module": {"module_calls": {"gke": {"source": "terraform-google-modules/kubernetes-engine/google",
               "expressions": {"node_pools": {"constant_value": [{"name": "web", "cpu_manager_policy": "static"}]}}}}}}}
    rules: []

  - name: gcloud-and-null
    request:
      files:
        - name: s.yaml
          text: |
            kubeletConfig: {podPidsLimit: null}
    rules: [kubelet/gcloud-rejects]

  - name: gcloud-and-the-apis-linux-key
    request:
      files:
        - name: s.yaml
          text: |
            linuxNodeConfig: {sysctls: {}}
    rules: [kubelet/gcloud-rejects]

  - name: gcloud-and-an-unquoted-sysctl
    request:
      files:
        - name: s.yaml
          text: |
            linuxConfig: {sysctl: {vm.max_map_count: 262144}}
    rules: [kubelet/gcloud-rejects]

  - name: gcloud-and-a-passed-through-key
    request:
      files:
        - name: s.yaml
          text: |
            kubeletConfig: {reservedSystemCpus: "0"}
    rules: [kubelet/unknown-field]

  - name: node-missing-from-its-own-list
    request:
      files:
        - name: m.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: a, namespace: s, labels: {node: n1}}
            spec: {providerID: 'x/i-1'}
            status: {currentStatus: {phase: Unknown, lastUpdateTime: '2026-09-14T09:00:00Z'}}
            ---
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: b, namespace: s, labels: {node: n2}}
            spec: {providerID: 'x/i-2'}
            status: {currentStatus: {phase: Unknown, lastUpdateTime: '2026-09-14T09:00:00Z'}}
        - name: n.yaml
          text: |
            apiVersion: v1
            kind: List
            items:
            - {apiVersion: v1, kind: Node, metadata: {name: n1}, spec: {providerID: 'y/i-1'}, status: {conditions: [{type: Ready, status: 'True'}]}}
      options: {now: '2026-09-14T10:00:00Z'}
    rules: [machine/failed]

  - name: node-under-a-damaged-name
    request:
      files:
        - name: m.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: a, namespace: s, labels: {node: n1}}
            spec: {providerID: 'x/i-1'}
            status: {currentStatus: {phase: Unknown, lastUpdateTime: '2026-09-14T09:00:00Z'}}
            ---
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: b, namespace: s, labels: {node: n2}}
            spec: {providerID: 'x/i-2'}
            status: {currentStatus: {phase: Unknown, lastUpdateTime: '2026-09-14T09:00:00Z'}}
        - name: n.yaml
          text: |
            apiVersion: v1
            kind: List
            items:
            - {apiVersion: v1, kind: Node, metadata: {name: n1}, spec: {providerID: 'y/i-1'}, status: {conditions: [{type: Ready, status: 'True'}]}}
            - {apiVersion: v1, kind: Node, metadata: {name: nZ}, spec: {providerID: 'y/i-2'}, status: {conditions: [{type: Ready, status: 'True'}]}}
      options: {now: '2026-09-14T10:00:00Z'}
    expect: {verdict: VERDICT_INCOMPLETE}
    rules: [machine/not-evaluated]

  - name: node-of-a-damaged-version
    request:
      files:
        - name: m.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: a, namespace: s, labels: {node: n1}}
            spec: {providerID: 'x/i-1'}
            status: {currentStatus: {phase: Unknown, lastUpdateTime: '2026-09-14T09:00:00Z'}}
            ---
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: b, namespace: s, labels: {node: n2}}
            spec: {providerID: 'x/i-2'}
            status: {currentStatus: {phase: Unknown, lastUpdateTime: '2026-09-14T09:00:00Z'}}
        - name: n.yaml
          text: |
            apiVersion: v1
            kind: List
            items:
            - {apiVersion: v1, kind: Node, metadata: {name: n1}, spec: {providerID: 'y/i-1'}, status: {conditions: [{type: Ready, status: 'True'}]}}
            - {apiVersion: w1, kind: Node, metadata: {name: n2}, spec: {providerID: ''}, status: {conditions: [{type: Ready, status: 'True'}]}}
      options: {now: '2026-09-14T10:00:00Z'}
    expect: {verdict: VERDICT_INCOMPLETE}
    rules: [machine/not-evaluated]

  - name: list-that-contradicts-one-machine
    request:
      files:
        - name: m.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: a, namespace: s, labels: {node: n1}}
            spec: {providerID: 'x/i-1'}
            status: {currentStatus: {phase: Unknown, lastUpdateTime: '2026-09-14T09:00:00Z'}}
            ---
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: b, namespace: s, labels: {node: n2}}
            spec: {providerID: 'x/i-2'}
            status: {currentStatus: {phase: Unknown, lastUpdateTime: '2026-09-14T09:00:00Z'}}
            ---
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: c, namespace: s, labels: {node: n3}}
            spec: {providerID: 'x/i-3'}
            status: {currentStatus: {phase: Unknown, lastUpdateTime: '2026-09-14T09:00:00Z'}}
        - name: n.yaml
          text: |
            apiVersion: v1
            kind: List
            items:
            - {apiVersion: v1, kind: Node, metadata: {name: n1}, spec: {providerID: ''}, status: {conditions: [{type: Ready, status: 'True'}]}}
            - {apiVersion: v1, kind: Node, metadata: {name: n3}, spec: {providerID: 'y/i-9'}, status: {conditions: [{type: Ready, status: 'True'}]}}
      options: {now: '2026-09-14T10:00:00Z'}
    expect: {verdict: VERDICT_INCOMPLETE}
    rules: [machine/not-evaluated]

  - name: namesakes-with-nothing-to-tell-them-apart
    request:
      files:
        - name: a/m.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: a, namespace: s, labels: {node: n1}}
            spec: {providerID: ''}
            status: {currentStatus: {phase: Unknown, lastUpdateTime: '2026-09-14T09:00:00Z'}}
        - name: b/m.yaml
          text: |
            apiVersion: machine.sapcloud.io/v1alpha1
            kind: Machine
            metadata: {name: b, namespace: t, labels: {node: n1}}
            spec: {providerID: ''}
            status: {currentStatus: {phase: Unknown, lastUpdateTime: '2026-09-14T09:00:00Z'}}
        - name: b/n.yaml
          text: |
            apiVersion: v1
            kind: List
            items:
            - {apiVersion: v1, kind: Node, metadata: {name: n1}, spec: {providerID: ''}, status: {conditions: [{type: Ready, status: 'True'}]}}
      options: {now: '2026-09-14T10:00:00Z'}
    expect: {subjects: [{location: {file: b/m.yaml}}]}
    rules: [machine/not-evaluated]

  - name: waiver-keeps-to-its-path
    request:
      files:
        - name: prod/a.yaml
          text: |
            nodeTerminationHandler: {enableSpotInterruptionDraining: false}
        - name: staging/a.yaml
          text: |
            nodeTerminationHandler: {enableSpotInterruptionDraining: false}
      waivers: [{rule: nth/spot-draining-required, reason: accepted, path: staging}]
    expect: {verdict: VERDICT_FAIL, findings: [{waiverReason: ''}, {waiverReason: accepted}]}

  - name: waiver-on-its-last-day
    request:
      files:
        - name: a.yaml
          text: |
            nodeTerminationHandler: {enableSpotInterruptionDraining: false}
      waivers: [{rule: nth/spot-draining-required, reason: accepted, until: '2026-09-14'}]
      options: {now: '2026-09-14T23:59:59Z'}
    expect: {verdict: VERDICT_PASS}

  - name: waiver-the-day-after
    request:
      files:
        - name: a.yaml
          text: |
            nodeTerminationHandler: {enableSpotInterruptionDraining: false}
      waivers: [{rule: nth/spot-draining-required, reason: accepted, until: '2026-09-14'}]
      options: {now: '2026-09-15T00:00:00Z'}
    expect: {verdict: VERDICT_FAIL}
    rules: [input/expired-waiver, nth/spot-draining-required]

  - name: waiver-until-needs-now
    request:
      files:
        - name: a.yaml
          text: |
            nodeTerminationHandler: {enableSpotInterruptionDraining: false}
      waivers: [{rule: nth/spot-draining-required, reason: accepted, until: '2026-09-14'}]
    error: INVALID_ARGUMENT

  - name: waiver-for-another-place
    request:
      files:
        - name: ok.yaml
          text: |
            nodeTerminationHandler: {}
      waivers: [{rule: nth/spot-draining-required, reason: accepted, path: staging}]
    expect: {findings: []}

  - name: unmatched-path
    request:
      files:
        - name: ok.yaml
          text: |
            nodeTerminationHandler: {}
      unmatchedPaths: [{pattern: clustres/**}]
    rules: [input/unmatched-path]

  - name: error-text-in-place-of-a-plan
    request:
      files:
        - name: ok.yaml
          text: |
            nodeTerminationHandler: {}
        - name: plan.json
          discovered: true
          text: |
            Error: Failed to read the given file as a state or plan file
      options: {now: '2026-09-14T10:00:00Z'}
    expect: {verdict: VERDICT_INCOMPLETE}
    rules: [input/unreadable]

  - name: empty-object-in-place-of-a-plan
    request:
      files:
        - name: ok.yaml
          text: |
            nodeTerminationHandler: {}
        - name: tfplan.json
          discovered: true
          text: |
            {}
      options: {now: '2026-09-14T10:00:00Z'}
    expect: {verdict: VERDICT_INCOMPLETE}
    rules: [input/unreadable]

  - name: other-json-named-like-a-plan
    request:
      files:
        - name: ok.yaml
          text: |
            nodeTerminationHandler: {}
        - name: plan.json
          discovered: true
          text: |
            {"price": 3}
      options: {now: '2026-09-14T10:00:00Z'}
    expect: {verdict: VERDICT_PASS}
