# The system config files of gcloud.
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
