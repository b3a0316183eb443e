# What hashicorp/google and GKE do about a change to a google_container_cluster. README.md explains the keys.
includes:
  - {table: google_node_config, under: node_config}
  - {table: google_container_node_pool, under: node_pool}
rows:
  - {paths: [name], effect: replace, shown: true, evidence: observed, example: [a, b]}
  - {paths: [description], effect: replace, onlyForCreation: true, evidence: observed, example: [null, a]}
  - {paths: [initial_node_count], effect: replace, onlyForCreation: true, shown: true, evidence: observed, example: [1, 3]}
  - paths:
      - enable_autopilot
      - enable_kubernetes_alpha
      - enable_tpu
      - confidential_nodes.enabled
      - master_auth.client_certificate_config.issue_client_certificate
    effect: replace
    shown: true
    evidence: observed
    example: [true, null]
  - {paths: [network], effect: replace, default: default, compare: link, shown: true, evidence: observed, example: [a, null]}
  - {paths: [subnetwork], effect: replace, when: written, compare: link, shown: true, evidence: observed, example: [a, b]}
  - paths:
      - location
      - project
      - networking_mode
      - default_max_pods_per_node
      - ip_allocation_policy.cluster_secondary_range_name
      - ip_allocation_policy.services_secondary_range_name
    effect: replace
    when: written
    shown: true
    evidence: observed
    example: [a, b]
  - paths: [datapath_provider]
    effect: replace
    when: written
    default: DATAPATH_PROVIDER_UNSPECIFIED
    shown: true
    evidence: observed
    example: ["", LEGACY_DATAPATH]
  - paths: [cluster_ipv4_cidr, private_cluster_config.master_ipv4_cidr_block]
    effect: replace
    when: written
    evidence: observed
    example: [172.16.0.0/28, 172.16.1.0/28]
  - paths: [ip_allocation_policy.cluster_ipv4_cidr_block, ip_allocation_policy.services_ipv4_cidr_block]
    effect: replace
    when: written
    compare: rangeOrSize
    evidence: observed
    example: [10.4.0.0/14, /16]
  - paths: [ip_allocation_policy, ip_allocation_policy.pod_cidr_overprovision_config, node_config, confidential_nodes]
    effect: replace
    when: added
    computed: true
    evidence: observed
    example: [null, [{}]]
  - paths: [node_pool]
    effect: replace
    when: block
    computed: true
    holdsPools: true
    evidence: observed
    example: [[name: a], [name: a, name: b]]
  - paths: [private_cluster_config.private_endpoint_subnetwork]
    effect: replace
    when: written
    if: private_cluster_config.master_ipv4_cidr_block
    releases: [{from: 5.23.0}]
    compare: link
    evidence: observed
    example: [a, b]
  - paths: [private_cluster_config.private_endpoint_subnetwork]
    effect: replace
    compare: link
    evidence: observed
    example: [a, null]
  - paths:
      - confidential_nodes.confidential_instance_type
      - cluster_autoscaling.auto_provisioning_defaults.boot_disk_kms_key
    effect: replace
    evidence: observed
    example: [a, null]
  - paths: &authorities
      - user_managed_keys_config.cluster_ca
      - user_managed_keys_config.etcd_api_ca
      - user_managed_keys_config.etcd_peer_ca
      - user_managed_keys_config.aggregation_ca
    effect: replace
    releases: [{from: 6.48.0}]
    evidence: observed
    example: [a, null]
  - {paths: *authorities, releases: [{until: 6.48.0}], evidence: observed, example: [a, b]}
  - paths: [user_managed_keys_config]
    effect: replace
    when: block
    releases: [{until: 6.48.0}]
    evidence: observed
    example: [null, [{}]]
  - paths: [enable_l4_ilb_subsetting]
    effect: replace
    when: turnedOff
    computed: true
    releases: [{from: 7.13.0}]
    shown: true
    evidence: observed
    example: [true, false]
  - paths: [enable_l4_ilb_subsetting]
    effect: replace
    when: turnedOff
    releases: [{until: 7.13.0}]
    shown: true
    evidence: observed
    example: [true, null]
  - paths: [enable_fqdn_network_policy]
    effect: replace
    when: turnedOff
    releases: [{from: 6.14.0}]
    shown: true
    evidence: observed
    example: [true, null]
  - paths: [enable_k8s_beta_apis.enabled_apis]
    effect: replace
    when: shrinks
    compare: set
    evidence: observed
    example: [[a, b], [a]]
  - paths: [dns_config.additive_vpc_scope_dns_domain]
    effect: replace
    if: enable_autopilot
    releases: [{from: 6.18.0}]
    evidence: read
    example: [a, b]
  - {paths: [dataplane_optimization_mode], effect: replace, shown: true, evidence: read, example: [a, b]}

  # These replaced the cluster until a release made them updates.
  - paths: [dns_config]
    effect: replace
    when: block
    releases: [{until: 5.9.0}]
    evidence: observed
    example: [null, [cluster_dns: CLOUD_DNS]]
  - paths: [node_config.labels]
    effect: replace
    when: written
    releases: [{until: 6.10.0}]
    evidence: observed
    example: [{a: b}, {a: c}]
  - paths: [node_config.resource_manager_tags]
    effect: replace
    releases: [{until: 6.10.0}]
    evidence: observed
    example: [{a: b}, {a: c}]
  - paths: [node_config.workload_metadata_config]
    effect: replace
    when: added
    computed: true
    releases: [{until: 6.10.0}]
    evidence: observed
    example: [null, [mode: GKE_METADATA]]
  - paths: [ip_allocation_policy.stack_type]
    effect: replace
    default: IPV4
    releases: [{until: 6.37.0}]
    shown: true
    evidence: observed
    example: [null, IPV4_IPV6]
  - paths: [enable_multi_networking]
    effect: replace
    releases: [{until: 6.37.0}]
    shown: true
    evidence: observed
    example: [null, true]
  - paths: [private_cluster_config.enable_private_nodes]
    effect: replace
    releases: [{until: 7.13.0}]
    shown: true
    evidence: observed
    example: [true, false]

  # These roll every pool, in the next maintenance window.
  - {paths: [network_policy.enabled], effect: roll, shown: true, evidence: read, example: [false, true]}
  - {paths: [enable_shielded_nodes], effect: roll, default: true, shown: true, evidence: read, example: [false, null]}
  - paths:
      - enable_intranode_visibility
      - addons_config.dns_cache_config.enabled
      - node_pool_defaults.node_config_defaults.gcfs_config.enabled
    effect: roll
    when: written
    cloudDefault: false
    shown: true
    evidence: read
    example: [false, true]
  - paths: [node_version]
    effect: roll
    when: written
    compare: gkeVersion
    unless: remove_default_node_pool
    shown: true
    evidence: read
    example: [1.31.9-gke.1000, "1.32"]

  # These are updated in place. They are listed for how they are compared.
  - {paths: [min_master_version], when: written, compare: floor, evidence: read, example: ["1.31", "1.32"]}
  - {paths: [deletion_protection], default: true, releases: [{from: 5.0.0}], evidence: observed, example: [null, false]}
  - {paths: [ip_allocation_policy.stack_type], default: IPV4, evidence: observed, example: [null, IPV4_IPV6]}
  - paths: [node_locations, cluster_autoscaling.auto_provisioning_locations, monitoring_config.enable_components]
    when: written
    compare: set
    evidence: observed
    example: [[a], [a, b]]
  - paths:
      - node_version
      - logging_service
      - monitoring_service
      - private_ipv6_google_access
      - cluster_autoscaling.enabled
      - master_authorized_networks_config.gcp_public_cidrs_access_enabled
      - security_posture_config.mode
      - security_posture_config.vulnerability_mode
    when: written
    evidence: observed
    example: [a, b]
  - paths:
      - addons_config
      - addons_config.cloudrun_config
      - addons_config.config_connector_config
      - addons_config.dns_cache_config
      - addons_config.gce_persistent_disk_csi_driver_config
      - addons_config.gcp_filestore_csi_driver_config
      - addons_config.gcs_fuse_csi_driver_config
      - addons_config.gke_backup_agent_config
      - addons_config.horizontal_pod_autoscaling
      - addons_config.network_policy_config
      - authenticator_groups_config
      - cluster_autoscaling
      - cluster_autoscaling.auto_provisioning_defaults
      - control_plane_endpoints_config
      - cost_management_config
      - database_encryption
      - default_snat_status
      - enterprise_config
      - gateway_api_config
      - identity_service_config
      - logging_config
      - master_auth
      - master_authorized_networks_config
      - mesh_certificates
      - monitoring_config
      - monitoring_config.managed_prometheus
      - node_pool_auto_config
      - node_pool_defaults
      - node_pool_defaults.node_config_defaults.gcfs_config
      - notification_config
      - private_cluster_config
      - private_cluster_config.master_global_access_config
      - release_channel
      - security_posture_config
      - service_external_ips_config
      - vertical_pod_autoscaling
      - workload_identity_config
    computed: true
    evidence: observed
    example: [null, [key: a]]
