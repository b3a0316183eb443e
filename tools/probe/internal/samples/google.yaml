# Samples for hashicorp/google. samples.go defines the keys.
settings:
  project: shop-prod
  region: us-central1
  access_token: dummy

kinds: [google_container_cluster, google_container_node_pool]

paths:
  google_container_cluster: {holds: {location: us-central1}}
  google_container_node_pool: {holds: {location: us-central1, name: web}}
  google_container_cluster.id: {skip: Terraform sets it}
  google_container_node_pool.id: {skip: Terraform sets it}
  # B is the provider's own project, for which an unwritten one stands. PlanDisruption is not told that setting.
  project: {values: [shop-dev, shop-prod]}
  location: {values: [us-central1, us-east1]}
  node_locations: &zones
    values: [[us-central1-a], [us-central1-a, us-central1-b]]
  deletion_policy: {values: [ABANDON, DELETE]}
  total_egress_bandwidth_tier: {values: [TIER_UNSPECIFIED, TIER_1]}

  # A cluster's attributes.
  autopilot_privileged_admission: {values: [["gke://alpha/*"], ["gke://alpha/*", "gke://beta/*"]]}
  cluster_ipv4_cidr: &pods
    values: [10.4.0.0/14, 10.8.0.0/14]
  datapath_provider: {values: [LEGACY_DATAPATH, ADVANCED_DATAPATH]}
  default_max_pods_per_node: {values: [32, 64]}
  in_transit_encryption_config:
    values: [IN_TRANSIT_ENCRYPTION_DISABLED, IN_TRANSIT_ENCRYPTION_INTER_NODE_TRANSPARENT]
  logging_service: {values: [logging.googleapis.com/kubernetes, none]}
  monitoring_service: {values: [monitoring.googleapis.com/kubernetes, none]}
  min_master_version: &versions
    values: ["1.32", "1.33"]
  node_version: *versions
  networking_mode: {values: [ROUTES, VPC_NATIVE]}
  private_ipv6_google_access: {values: [PRIVATE_IPV6_GOOGLE_ACCESS_TO_GOOGLE, PRIVATE_IPV6_GOOGLE_ACCESS_BIDIRECTIONAL]}

  # A cluster's blocks.
  addons_config: {holds: {http_load_balancing: [{disabled: false}]}}
  http_load_balancing: {with: {horizontal_pod_autoscaling: [{disabled: false}]}}
  load_balancer_type: {values: [LOAD_BALANCER_TYPE_INTERNAL]}
  anonymous_authentication_config.mode: {values: [ENABLED, LIMITED]}
  security_group: {values: [gke-security-groups@example.com, gke-security-groups@example.org]}
  evaluation_mode: {values: [DISABLED, PROJECT_SINGLETON_POLICY_ENFORCE]}
  auto_provisioning_locations: *zones
  autoscaling_profile: {values: [BALANCED, OPTIMIZE_UTILIZATION]}
  auto_provisioning_defaults.disk_size: {values: [50, 80]}
  auto_provisioning_defaults.shielded_instance_config: {holds: {enable_integrity_monitoring: true}}
  auto_provisioning_defaults.shielded_instance_config.enable_integrity_monitoring: {with: {enable_secure_boot: true}}
  resource_limits.maximum: {values: [16, 32]}
  resource_limits.resource_type: {values: [cpu, memory]}
  database_encryption.key_name: &keys
    values:
      - projects/shop-prod/locations/us-central1/keyRings/gke/cryptoKeys/a
      - projects/shop-prod/locations/us-central1/keyRings/gke/cryptoKeys/b
  database_encryption.state: {values: [DECRYPTED, ENCRYPTED]}
  cluster_dns: {values: [PLATFORM_DEFAULT, CLOUD_DNS]}
  cluster_dns_scope: {values: [CLUSTER_SCOPE, VPC_SCOPE]}
  desired_tier: {values: [STANDARD, ENTERPRISE]}
  membership_type: {values: [LIGHTWEIGHT]}
  gateway_api_config.channel: {values: [CHANNEL_DISABLED, CHANNEL_STANDARD]}
  patch_mode: {values: [ACCELERATED]}
  cluster_ipv4_cidr_block: *pods
  services_ipv4_cidr_block: {values: [10.20.0.0/20, 10.21.0.0/20]}
  stack_type: {values: [IPV4, IPV4_IPV6]}
  additional_ip_ranges_config.status: {values: [ACTIVE, DRAINING]}
  network_tier: {values: [NETWORK_TIER_STANDARD, NETWORK_TIER_PREMIUM]}
  enable_components: {values: [[SYSTEM_COMPONENTS], [SYSTEM_COMPONENTS, APISERVER]]}
  maintenance_policy: {holds: {daily_maintenance_window: [{start_time: "03:00"}]}}
  daily_maintenance_window.start_time: {values: ["03:00", "05:00"]}
  recurring_window: {without: [daily_maintenance_window]}
  start_time: {values: ["2027-01-01T02:00:00Z", "2027-01-02T02:00:00Z"]}
  end_time: {values: ["2027-01-05T02:00:00Z", "2027-01-06T02:00:00Z"]}
  recurrence: {values: [FREQ=DAILY, "FREQ=WEEKLY;BYDAY=SA,SU"]}
  minor_version_disruption_interval: &durations
    values: [60s, 120s]
  patch_version_disruption_interval: *durations
  end_time_behavior: {values: [UNTIL_END_OF_SUPPORT]}
  exclusion_options.scope: {values: [NO_UPGRADES, NO_MINOR_UPGRADES]}
  master_auth: {stored: {client_certificate_config: [{issue_client_certificate: false}]}}
  cidr_blocks.cidr_block: {values: [203.0.113.0/24, 198.51.100.0/24]}
  auto_monitoring_config.scope: {values: [NONE, ALL]}
  relay_mode: {values: [DISABLED, INTERNAL_VPC_LB]}
  network_policy.provider: {values: [PROVIDER_UNSPECIFIED, CALICO]}
  event_type: {values: [[UPGRADE_EVENT], [UPGRADE_EVENT, SECURITY_BULLETIN_EVENT]]}
  hpa_profile: {values: [NONE, PERFORMANCE]}
  private_cluster_config: {holds: {enable_private_nodes: true, master_ipv4_cidr_block: 172.16.0.0/28}}
  master_ipv4_cidr_block: {values: [172.16.0.0/28, 172.16.1.0/28]}
  release_channel.channel: {values: [REGULAR, STABLE]}
  rotation_interval: *durations
  security_posture_config.mode: {values: [DISABLED, BASIC]}
  vulnerability_mode: {values: [VULNERABILITY_DISABLED, VULNERABILITY_BASIC]}
  workload_pool: {values: [shop-prod.svc.id.goog, shop-dev.svc.id.goog]}

  # A pool, on its own or in a cluster.
  node_pool: {holds: {name: web}}
  name_prefix: {without: [name]}
  version: *versions
  max_pods_per_node: {values: [32, 64]}
  autoscaling: {holds: {min_node_count: 1, max_node_count: 5}}
  location_policy: {values: [BALANCED, ANY]}
  max_node_count: {values: [5, 8]}
  total_max_node_count: {values: [5, 8], without: [min_node_count, max_node_count]}
  total_min_node_count: {with: {total_max_node_count: 5}, without: [min_node_count, max_node_count]}
  pod_ipv4_cidr_block: *pods
  placement_policy.type: {values: [COMPACT, TYPE_UNSPECIFIED]}
  upgrade_settings.strategy: {values: [SURGE, BLUE_GREEN]}
  blue_green_settings: {with: {strategy: BLUE_GREEN}}
  node_pool_soak_duration: *durations
  standard_rollout_policy: {holds: {batch_node_count: 1}}
  batch_percentage: {values: [0.25, 0.5], without: [batch_node_count]}
  batch_soak_duration: *durations

  # Nodes.
  # A cluster whose default pool is removed has no node_config, but a pool always has one.
  google_container_cluster.node_config: {holds: {machine_type: e2-standard-4}}
  node_config: {holds: {machine_type: e2-standard-4}, stored: {machine_type: e2-medium}}
  node_config.shielded_instance_config: {stored: {enable_integrity_monitoring: true}}
  boot_disk_kms_key: *keys
  disk_size_gb: &sizes
    values: [50, 200]
  boot_disk.size_gb: *sizes
  disk_type: {values: [pd-standard, pd-ssd]}
  image_type: {values: [COS_CONTAINERD, UBUNTU_CONTAINERD]}
  local_ssd_encryption_mode: {values: [STANDARD_ENCRYPTION, EPHEMERAL_KEY_ENCRYPTION]}
  logging_variant: {values: [DEFAULT, MAX_THROUGHPUT]}
  machine_type: {values: [e2-standard-4, n2-standard-8]}
  max_run_duration: *durations
  min_cpu_platform: {values: [Intel Skylake, Intel Ice Lake]}
  oauth_scopes:
    values:
      - ["https://www.googleapis.com/auth/logging.write"]
      - ["https://www.googleapis.com/auth/logging.write", "https://www.googleapis.com/auth/cloud-platform"]
  service_account: {values: [a@shop-prod.iam.gserviceaccount.com, b@shop-prod.iam.gserviceaccount.com]}
  performance_monitoring_unit: {values: [STANDARD, ENHANCED]}
  confidential_instance_type: {values: [SEV, SEV_SNP]}
  dial_timeout: *durations
  maintenance_interval: {values: [AS_NEEDED, PERIODIC]}
  consume_reservation_type: {values: [NO_RESERVATION, ANY_RESERVATION]}
  sandbox_config.type: {values: [GVISOR]}
  secondary_boot_disks.mode: {values: [CONTAINER_IMAGE_CACHE]}
  sole_tenant_config: {holds: {node_affinity: [{key: alpha, operator: IN, values: [alpha]}]}}
  node_affinity.operator: {values: [IN, NOT_IN]}
  osversion: {values: [OS_VERSION_LTSC2019, OS_VERSION_LTSC2022]}
  workload_metadata_config.mode: {values: [GCE_METADATA, GKE_METADATA]}

  # Older releases have these as attributes that hold objects, whose schema does not say which keys are required.
  guest_accelerator: {holds: {type: nvidia-tesla-t4, count: 2}}
  guest_accelerator.type: {values: [nvidia-tesla-t4, nvidia-l4]}
  gpu_partition_size: {values: [1g.5gb, 2g.10gb]}
  gpu_driver_installation_config: {holds: {gpu_driver_version: DEFAULT}}
  gpu_driver_version: {values: [DEFAULT, LATEST]}
  gpu_sharing_config: {holds: {gpu_sharing_strategy: TIME_SHARING, max_shared_clients_per_gpu: 2}}
  gpu_sharing_strategy: {values: [TIME_SHARING, MPS]}
  taint: {holds: {key: alpha, value: alpha, effect: NO_SCHEDULE}}
  taint.effect: {values: [NO_SCHEDULE, NO_EXECUTE]}

  # The kubelet and the kernel.
  cpu_cfs_quota_period: {values: [50ms, 100ms]}
  cpu_manager_policy: {values: [none, static]}
  image_maximum_gc_age: *durations
  image_minimum_gc_age: *durations
  insecure_kubelet_readonly_port_enabled: {values: ["FALSE", "TRUE"]}
  memory_manager.policy: {values: [None, Static]}
  pod_pids_limit: {values: [2048, 4096]}
  topology_manager.policy: {values: [none, best-effort]}
  topology_manager.scope: {values: [container, pod]}
  cgroup_mode: {values: [CGROUP_MODE_V1, CGROUP_MODE_V2]}
  node_kernel_module_loading.policy: {values: [ENFORCE_SIGNED_MODULES, DO_NOT_ENFORCE_SIGNED_MODULES]}
  transparent_hugepage_defrag: {values: [TRANSPARENT_HUGEPAGE_DEFRAG_ALWAYS, TRANSPARENT_HUGEPAGE_DEFRAG_NEVER]}
  transparent_hugepage_enabled: {values: [TRANSPARENT_HUGEPAGE_ENABLED_ALWAYS, TRANSPARENT_HUGEPAGE_ENABLED_NEVER]}
