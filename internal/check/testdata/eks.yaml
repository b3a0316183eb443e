rpc: Check
evidence: model-labelled
cases:
  - name: unknown-flag-in-a-plan-is-incomplete
    request:
      files:
        - name: p.json
          text: |
            {
              "resource_changes": [
                {
                  "address": "aws_eks_cluster.this",
                  "mode": "managed",
                  "type": "aws_eks_cluster",
                  "change": {
                    "actions": ["update"],
                    "before": {
                      "name": "shop",
                      "compute_config": [{"enabled": false}],
                      "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": false}]}],
                      "storage_config": [{"block_storage": [{"enabled": false}]}]
                    },
                    "after": {
                      "name": "shop",
                      "compute_config": [{"enabled": null}],
                      "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": null}]}],
                      "storage_config": [{"block_storage": [{"enabled": null}]}]
                    },
                    "after_unknown": {"compute_config": [{"enabled": true}]}
                  }
                }
              ]
            }
    expect:
      verdict: VERDICT_INCOMPLETE
      findings:
        - rule: eks/unknown-until-apply
          field: resource_changes[0].change.after.compute_config[0].enabled
          severity: SEVERITY_INFO
    rules: []

  - name: replaced-for-bootstrap
    request:
      files:
        - name: p.json
          text: |
            {
              "resource_changes": [
                {
                  "address": "aws_eks_cluster.this",
                  "mode": "managed",
                  "type": "aws_eks_cluster",
                  "change": {
                    "actions": ["delete", "create"],
                    "before": {
                      "name": "shop",
                      "compute_config": [{"enabled": false}],
                      "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": false}]}],
                      "storage_config": [{"block_storage": [{"enabled": false}]}],
                      "bootstrap_self_managed_addons": true
                    },
                    "after": {
                      "name": "shop",
                      "compute_config": [{"enabled": false}],
                      "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": false}]}],
                      "storage_config": [{"block_storage": [{"enabled": false}]}],
                      "bootstrap_self_managed_addons": false
                    },
                    "after_unknown": {},
                    "replace_paths": [["bootstrap_self_managed_addons"]]
                  }
                }
              ]
            }
    expect:
      verdict: VERDICT_FAIL
      findings:
        - rule: eks/provider-needless-replacement
          field: resource_changes[0].change.after.bootstrap_self_managed_addons
          location: {subject: aws_eks_cluster.this}
    rules: [eks/provider-needless-replacement]

  - name: replaced-for-its-own-reasons
    request:
      files:
        - name: p.json
          text: |
            {
              "resource_changes": [
                {
                  "address": "aws_eks_cluster.this",
                  "mode": "managed",
                  "type": "aws_eks_cluster",
                  "change": {
                    "actions": ["delete", "create"],
                    "before": {
                      "name": "shop",
                      "compute_config": [{"enabled": true}],
                      "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": true}]}],
                      "storage_config": [{"block_storage": [{"enabled": true}]}]
                    },
                    "after": {
                      "name": "store",
                      "compute_config": [{"enabled": false}],
                      "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": false}]}],
                      "storage_config": [{"block_storage": [{"enabled": false}]}]
                    },
                    "after_unknown": {},
                    "replace_paths": [["name"]]
                  }
                }
              ]
            }
    expect:
      verdict: VERDICT_FAIL
      subjects:
        - decision: {eksComputeConfig: {action: EKS_ACTION_CREATE}}
        - decision: {disruption: {effect: EFFECT_REPLACE}}
    rules: [eks/cluster-replaced]
    says: ['name changes from "shop" to "store"']

  - name: deleted-cluster-is-only-a-deletion
    request:
      files:
        - name: p.json
          text: |
            {
              "resource_changes": [
                {
                  "address": "aws_eks_cluster.this",
                  "mode": "managed",
                  "type": "aws_eks_cluster",
                  "change": {
                    "actions": ["delete"],
                    "before": {
                      "name": "shop",
                      "compute_config": [{"enabled": true}],
                      "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": true}]}],
                      "storage_config": [{"block_storage": [{"enabled": true}]}]
                    },
                    "after": null,
                    "after_unknown": {}
                  }
                }
              ]
            }
    expect: {subjects: [{decision: {disruption: {effect: EFFECT_DELETE}}}]}
    rules: [eks/cluster-deleted]

  - name: bad-resource-hides-no-other
    request:
      files:
        - name: p.json
          text: |
            {
              "resource_changes": [
                {
                  "address": "aws_eks_cluster.this",
                  "mode": "managed",
                  "type": "aws_eks_cluster",
                  "change": {
                    "actions": ["update"],
                    "before": {
                      "name": "shop",
                      "compute_config": [{"enabled": false}],
                      "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": false}]}],
                      "storage_config": [{"block_storage": [{"enabled": false}]}]
                    },
                    "after": {
                      "name": "shop",
                      "compute_config": [{"enabled": false}],
                      "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": false}]}],
                      "storage_config": [{"block_storage": [{"enabled": false}]}],
                      "version": "latest"
                    },
                    "after_unknown": {}
                  }
                },
                {
                  "address": "aws_eks_cluster.other",
                  "mode": "managed",
                  "type": "aws_eks_cluster",
                  "change": {
                    "actions": ["update"],
                    "before": {
                      "name": "shop",
                      "compute_config": [{"enabled": true}],
                      "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": true}]}],
                      "storage_config": [{"block_storage": [{"enabled": true}]}]
                    },
                    "after": {
                      "name": "shop",
                      "compute_config": [{"enabled": false}],
                      "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": false}]}],
                      "storage_config": [{"block_storage": [{"enabled": false}]}]
                    },
                    "after_unknown": {}
                  }
                }
              ]
            }
    expect:
      verdict: VERDICT_INCOMPLETE
      findings:
        - rule: input/invalid-object
          field: resource_changes[0].change.after.version
        - {rule: eks/disable-destroys}
    rules: [eks/disable-destroys, input/invalid-object]
