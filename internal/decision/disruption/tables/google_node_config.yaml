# What hashicorp/google and GKE do about a change within a node_config. README.md explains the keys.
# A pool has this block, and so has a cluster. There, a row that replaces takes the whole cluster.
rows:
  - {paths: [service_account, min_cpu_platform], effect: replace, when: written, evidence: observed, example: [a, b]}
  - paths: [oauth_scopes]
    effect: replace
    when: written
    compare: scopes
    evidence: observed
    example: [[storage-ro], [storage-rw]]
  - paths: [metadata]
    effect: replace
    when: written
    evidence: observed
    example: [{disable-legacy-endpoints: "true", a: b}, {a: b}]
  - paths: [local_ssd_count]
    effect: replace
    when: written
    cloudDefault: 0
    shown: true
    evidence: observed
    example: [0, 1]
  - paths: [spot, preemptible, enable_confidential_storage, flex_start, shielded_instance_config.enable_secure_boot]
    effect: replace
    shown: true
    evidence: observed
    example: [true, null]
  - paths:
      - boot_disk_kms_key
      - node_group
      - local_ssd_encryption_mode
      - max_run_duration
      - confidential_nodes.confidential_instance_type
    effect: replace
    evidence: observed
    example: [a, null]
  - paths: [shielded_instance_config.enable_integrity_monitoring]
    effect: replace
    default: true
    shown: true
    evidence: observed
    example: [null, false]

  - paths: [guest_accelerator]
    effect: replace
    when: block
    withContents: true
    computed: true
    absentByDefault: true
    absentWithout: count
    evidence: observed
    example: [null, [{type: nvidia-l4, count: 1}]]
  - paths: [guest_accelerator.type]
    effect: replace
    compare: link
    shown: true
    evidence: observed
    example: [nvidia-l4, nvidia-tesla-t4]
  - paths: [guest_accelerator.gpu_driver_installation_config]
    effect: replace
    when: block
    withContents: true
    computed: true
    releases: [{from: 5.40.0}]
    evidence: observed
    example: [[gpu_driver_version: DEFAULT], [gpu_driver_version: LATEST]]
  - paths:
      - advanced_machine_features
      - ephemeral_storage_local_ssd_config
      - local_nvme_ssd_block_config
      - host_maintenance_policy
      - reservation_affinity
      - secondary_boot_disks
    effect: replace
    when: block
    withContents: true
    evidence: observed
    example: [[key: 1], [key: 2]]
  - {paths: [reservation_affinity.values], effect: replace, compare: set, evidence: observed, example: [[a], [b]]}
  - {paths: [sole_tenant_config, sandbox_config], effect: replace, when: block, evidence: observed, example: [null, [{}]]}
  - paths: [sole_tenant_config.node_affinity]
    effect: replace
    compare: set
    evidence: observed
    example: [[key: a], [key: b]]

  # These replaced the pool until a release made them updates.
  - paths: [machine_type, disk_type, disk_size_gb]
    effect: replace
    when: written
    releases: [{until: 5.10.0}]
    shown: true
    evidence: observed
    example: [a, b]
  - paths: [taint]
    effect: replace
    when: block
    withContents: true
    computed: true
    absentByDefault: true
    releases: [{until: 5.0.0}]
    evidence: observed
    example: [null, [key: a]]
  - paths: [taint]
    effect: replace
    when: block
    withContents: true
    releases: [{from: 5.0.0, until: 5.4.0}]
    evidence: observed
    example: [[key: a], null]
  - paths: [gcfs_config]
    effect: replace
    when: block
    withContents: true
    releases: [{until: 5.44.1}, {from: 6.0.0, until: 6.2.0}]
    evidence: observed
    example: [null, [enabled: true]]
  - paths: [confidential_nodes]
    effect: replace
    when: added
    withContents: true
    computed: true
    releases: [{until: 6.31.0}]
    evidence: observed
    example: [[enabled: false], [enabled: true]]
  - paths: [gvnic]
    effect: replace
    when: block
    withContents: true
    releases: [{until: 6.33.0}]
    evidence: observed
    example: [null, [enabled: true]]
  - {paths: [storage_pools], effect: replace, releases: [{until: 6.36.0}], evidence: observed, example: [[a], [b]]}
  - paths: [windows_node_config.osversion]
    effect: replace
    releases: [{until: 6.36.0}]
    shown: true
    evidence: observed
    example: [OS_VERSION_LTSC2019, OS_VERSION_LTSC2022]
  - paths: [labels]
    effect: replace
    when: written
    releases: [{until: 4.48.0}]
    evidence: observed
    example: [{a: b}, {a: c}]
  - {paths: [tags], effect: replace, releases: [{until: 4.42.0}], evidence: observed, example: [[a], [b]]}

  - {paths: [machine_type, disk_type, disk_size_gb], effect: roll, when: written, shown: true, evidence: read, example: [a, b]}
  - paths: [image_type]
    effect: roll
    when: written
    compare: anyCase
    cloudDefault: COS_CONTAINERD
    shown: true
    evidence: read
    example: [COS_CONTAINERD, UBUNTU_CONTAINERD]
  - {paths: [storage_pools], effect: roll, evidence: read, example: [[a], [b]]}
  - {paths: [resource_labels], effect: roll, compare: ownLabels, evidence: read, example: [null, {team: web}]}
  - paths: [kubelet_config]
    effect: roll
    withContents: true
    computed: true
    releases: [{from: 5.44.2, until: 6.0.0}, {from: 6.7.0}]
    evidence: read
    example: [null, [pod_pids_limit: 4096]]
  - paths: [linux_node_config]
    effect: roll
    withContents: true
    computed: true
    releases: [{from: 6.49.0}]
    evidence: read
    example: [null, [sysctls: {net.core.somaxconn: "4096"}]]
  - paths: [gcfs_config]
    effect: roll
    withContents: true
    computed: true
    releases: [{from: 5.44.1, until: 6.0.0}, {from: 6.4.0}]
    evidence: read
    example: [null, [enabled: true]]
  - paths: [confidential_nodes]
    effect: roll
    withContents: true
    computed: true
    evidence: read
    example: [null, [enabled: true]]
  - paths: [kubelet_config, linux_node_config, gcfs_config, gvnic]
    effect: roll
    withContents: true
    evidence: read
    example: [[key: true], null]
  - paths: [linux_node_config.cgroup_mode, linux_node_config.transparent_hugepage_enabled]
    effect: roll
    when: written
    shown: true
    evidence: read
    example: [a, b]
  - paths: [boot_disk.disk_type, boot_disk.size_gb]
    effect: roll
    when: written
    shown: true
    evidence: unconfirmed
    example: [100, 200]
  - paths: [workload_metadata_config.mode]
    effect: roll
    when: written
    shown: true
    evidence: unconfirmed
    example: [GCE_METADATA, GKE_METADATA]
  - paths: [containerd_config]
    effect: roll
    withContents: true
    computed: true
    evidence: unconfirmed
    example: [null, [private_registry_access_config: [enabled: true]]]
  - {paths: [fast_socket], effect: roll, withContents: true, evidence: unconfirmed, example: [null, [enabled: true]]}
  - paths: [logging_variant]
    effect: roll
    default: DEFAULT
    releases: [{until: 5.0.0}]
    shown: true
    evidence: unconfirmed
    example: [MAX_THROUGHPUT, null]
  - paths: [logging_variant]
    effect: roll
    when: written
    cloudDefault: DEFAULT
    shown: true
    evidence: unconfirmed
    example: [DEFAULT, MAX_THROUGHPUT]

  # These are updated in place. They are listed for how they are compared.
  - {paths: [advanced_machine_features.performance_monitoring_unit], evidence: observed, example: [STANDARD, ENHANCED]}
  - {paths: [labels], when: written, evidence: observed, example: [{a: b}, {a: c}]}
  - paths: [boot_disk.provisioned_iops, boot_disk.provisioned_throughput]
    when: written
    evidence: observed
    example: [1, 2]
  - paths: [shielded_instance_config, boot_disk, workload_metadata_config, windows_node_config]
    computed: true
    evidence: observed
    example: [null, [key: a]]
