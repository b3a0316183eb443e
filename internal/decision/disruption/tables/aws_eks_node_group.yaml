# What hashicorp/aws and EKS do about a change to an aws_eks_node_group. README.md explains the keys.
rows:
  - {paths: [cluster_name], effect: replace, shown: true, evidence: observed, example: [a, b]}
  - {paths: [node_role_arn], effect: replace, evidence: observed, example: [role/a, role/b]}
  - {paths: [subnet_ids], effect: replace, compare: set, evidence: observed, example: [[a], [a, b]]}
  - paths: [node_group_name, node_group_name_prefix, ami_type, launch_template.name]
    effect: replace
    when: written
    shown: true
    evidence: observed
    example: [a, b]
  - paths: [region]
    effect: replace
    when: written
    compare: ifStored
    shown: true
    evidence: observed
    example: [us-east-1, us-west-2]
  - paths: [capacity_type]
    effect: replace
    when: written
    cloudDefault: ON_DEMAND
    shown: true
    evidence: observed
    example: [ON_DEMAND, SPOT]
  - {paths: [disk_size], effect: replace, when: written, shown: true, evidence: observed, example: [20, 50]}
  - paths: [instance_types]
    effect: replace
    when: written
    shown: true
    evidence: observed
    example: [[m5.large, m5a.large], [m5a.large, m5.large]]
  - {paths: [launch_template], effect: replace, when: added, evidence: observed, example: [null, [id: lt-1]]}
  - {paths: [launch_template.id], effect: replace, when: written, evidence: observed, example: [lt-1, lt-2]}
  - {paths: [remote_access], effect: replace, when: block, evidence: observed, example: [[ec2_ssh_key: a], null]}
  - {paths: [remote_access.ec2_ssh_key], effect: replace, evidence: observed, example: [a, b]}
  - paths: [remote_access.source_security_group_ids]
    effect: replace
    compare: set
    evidence: observed
    example: [[a], [b]]

  - {paths: [version], effect: roll, when: written, shown: true, evidence: read, example: ["1.31", "1.32"]}
  - paths: [release_version]
    effect: roll
    when: written
    shown: true
    evidence: read
    example: [1.32.3-20250501, 1.32.3-20250601]
  - paths: [launch_template.version]
    effect: roll
    when: written
    compare: templateVersion
    shown: true
    evidence: read
    example: ["1", "2"]

  # These are updated in place. They are listed for how they are compared.
  - {paths: [taint], compare: set, evidence: read, example: [[key: a], [key: b]]}
  - {paths: [update_config, node_repair_config], computed: true, evidence: observed, example: [null, [key: a]]}
