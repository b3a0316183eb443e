# Samples for hashicorp/aws. samples.go defines the keys.
settings:
  region: us-east-1
  access_key: dummy
  secret_key: dummy
  skip_credentials_validation: true
  skip_requesting_account_id: true
  skip_metadata_api_check: "true"
  skip_region_validation: true

kinds: [aws_eks_cluster, aws_eks_node_group]

paths:
  aws_eks_cluster.id: {skip: Terraform sets it}
  aws_eks_node_group.id: {skip: Terraform sets it}
  tags_all: {skip: the provider makes it from tags}
  # B is the provider's own region, for which an unwritten one stands. PlanDisruption is not told that setting.
  region: {values: [us-west-2, us-east-1]}
  version: {values: ["1.32", "1.33"]}
  role_arn: &roles
    values: ["arn:aws:iam::111122223333:role/a", "arn:aws:iam::111122223333:role/b"]
  node_role_arn: *roles
  subnet_ids: {values: [[subnet-0a1, subnet-0b2], [subnet-0a1, subnet-0b2, subnet-0c3]]}
  security_group_ids: &groups
    values: [[sg-0a1], [sg-0a1, sg-0b2]]
  source_security_group_ids: *groups

  # A cluster.
  enabled_cluster_log_types: {values: [[api], [api, audit]]}
  authentication_mode: {values: [API_AND_CONFIG_MAP, API]}
  control_plane_scaling_config.tier: {values: [tier-xl, tier-2xl]}
  encryption_config.resources: {values: [[secrets]]}
  key_arn: {values: ["arn:aws:kms:us-east-1:111122223333:key/aaaa", "arn:aws:kms:us-east-1:111122223333:key/bbbb"]}
  ip_family: {values: [ipv4, ipv6]}
  service_ipv4_cidr: {values: [10.100.0.0/16, 10.200.0.0/16]}
  outpost_arns:
    values:
      - ["arn:aws:outposts:us-east-1:111122223333:outpost/op-a"]
      - ["arn:aws:outposts:us-east-1:111122223333:outpost/op-b"]
  remote_network_config: {holds: {remote_node_networks: [{cidrs: [10.70.0.0/16]}]}}
  cidrs: {values: [[10.80.0.0/16], [10.80.0.0/16, 10.81.0.0/16]]}
  support_type: {values: [STANDARD, EXTENDED]}
  public_access_cidrs: {values: [[203.0.113.0/24], [203.0.113.0/24, 198.51.100.0/24]]}

  # Auto Mode. Its three flags must agree, so no pair that changes one alone is valid.
  compute_config:
    holds: {enabled: true}
    resource:
      bootstrap_self_managed_addons: false
      kubernetes_network_config: [{elastic_load_balancing: [{enabled: true}]}]
      storage_config: [{block_storage: [{enabled: true}]}]
  compute_config.enabled: &flag {skip: Auto Mode's three flags must agree}
  elastic_load_balancing: *flag
  block_storage: *flag
  compute_config.node_pools:
    values: [[system], [general-purpose, system]]
    with: {node_role_arn: "arn:aws:iam::111122223333:role/a"}

  # A node group.
  ami_type: {values: [AL2_x86_64, BOTTLEROCKET_x86_64]}
  capacity_type: {values: [ON_DEMAND, SPOT]}
  disk_size: {values: [50, 80]}
  instance_types: {values: [[m5.large], [m5.large, m6i.large]]}
  release_version: {values: [1.32.3-20250501, 1.32.3-20250601]}
  launch_template: {holds: {name: web-a}}
  launch_template.id: {values: [lt-0aaaaaaaaaaaaaaaa, lt-0bbbbbbbbbbbbbbbb], without: [name]}
  launch_template.name: {values: [web-a, web-b]}
  launch_template.version: {values: ["1", "2"]}
  node_repair_config: {holds: {enabled: true}}
  repair_action: {values: [Replace, Reboot]}
  desired_size: {values: [3, 4]}
  max_size: {values: [6, 8]}
  min_size: {values: [1, 2]}
  taint.effect: {values: [NO_SCHEDULE, NO_EXECUTE]}
  update_config: {holds: {max_unavailable: 1}}
  max_unavailable_percentage: {without: [max_unavailable]}
  update_strategy: {values: [DEFAULT, MINIMAL]}
