# What only files can show: gcloud's system config, and values that are not known.
rpc: Check
evidence: read
cases:
  - name: huge-pages-in-the-spelling-of-the-api
    request:
      files: [{name: system.yaml, text: "linuxConfig: {hugepageConfig: {hugepageSize2m: 1024}}"}]
    rules: [kubelet/gcloud-drops-key]
    says: [Write hugepage_size2m.]

  - name: huge-pages-of-no-known-size
    request:
      files: [{name: system.yaml, text: "linuxConfig: {hugepageConfig: {hugepage_size4k: 1, hugepage_size1g: 0}}"}]
    expect: {findings: [{rule: kubelet/gcloud-drops-key, field: linuxConfig.hugepageConfig.hugepage_size4k}]}

  - name: all-of-the-spelling-of-the-api-is-reported-and-none-is-fixed
    request:
      files: [{name: system.yaml, text: "linuxNodeConfig: {hugepages: {hugepageSize1g: 2}}"}]
    expect:
      findings:
        - {rule: kubelet/gcloud-rejects, fix: null}
        - {rule: kubelet/gcloud-rejects, fix: null}
        - {rule: kubelet/gcloud-drops-key, fix: null}

  - name: huge-pages-that-are-no-mapping
    request:
      files: [{name: system.yaml, text: "linuxConfig: {hugepageConfig: 1024}"}]
    rules: [kubelet/gcloud-rejects]

  - name: a-policy-that-is-not-known-is-not-missing
    evidence: model-labelled
    request:
      options: {googleProviderVersion: 5.38.0}
      files:
        - name: main.tf
          text: |
            provider "google" {}
            resource "google_container_node_pool" "a" {
              node_config {
                kubelet_config {
                  cpu_manager_policy = data.external.policy.result.name
                  pod_pids_limit     = 5
                }
              }
            }
    fires: [kubelet/out-of-range]
    silent: [kubelet/provider-rejects]
