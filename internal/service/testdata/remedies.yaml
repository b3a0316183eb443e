# How to follow each remedy. Where a finding's remedy matches the first item, a regular expression, the others edit its request:
#   PATH=YAML sets, PATH<=PATH copies and -PATH deletes; $1 is what the expression caught. In a path, @ is the finding's field,
#   ^ its parent and "block" the kubelet block. s/OLD/NEW/ replaces in the request's JSON, or in the files of a Check.
ways:
  eks/authentication-mode-backwards:
    - ['Keep authentication_mode = "(\w+)"', '@=$1']
  eks/authentication-mode-required:
    - ['= "(\w+)" in access_config; it becomes the first step\.$', '@=$1']
    - ['= "(\w+)" in access_config.*must keep', '@=$1', '^.bootstrapClusterCreatorAdminPermissions<=current.accessConfig.bootstrapClusterCreatorAdminPermissions']
  eks/authentication-mode-unknown:
    - ['API_AND_CONFIG_MAP', '@=API_AND_CONFIG_MAP']
  eks/bootstrap-addons:
    - ['= false', '@=false']
  eks/enabled-missing:
    - ['Write enabled = true', '@=true']
    - ['off, write all three flags false', 'desired.computeConfig.enabled=false', 'desired.kubernetesNetworkConfig.elasticLoadBalancing.enabled=false', 'desired.storageConfig.blockStorage.enabled=false']
  eks/flags-disagree:
    - ['To keep Auto Mode off', 'desired<=current']
    - ['all three flags true', 'desired.computeConfig.enabled=true', 'desired.kubernetesNetworkConfig.elasticLoadBalancing.enabled=true', 'desired.storageConfig.blockStorage.enabled=true']
    - ['off, write all three flags false', 'desired.computeConfig.enabled=false', 'desired.kubernetesNetworkConfig.elasticLoadBalancing.enabled=false', 'desired.storageConfig.blockStorage.enabled=false']
  eks/kubernetes-too-old:
    - ['cluster to (\d+\.\d+)', '@="$1"']
  eks/node-pool-unknown:
    - ['List only', '@=[general-purpose, system]']
  eks/node-pools-need-role:
    - ['Keep node_role_arn = "(\S+)"', '@="$1"']
    - ['[Dd]rop node_pools[^:]*$', '-desired.computeConfig.nodePools']
    - ['set node_role_arn[^:]*$', '@="arn:aws:iam::111122223333:role/node"']
  eks/node-role-immutable:
    - ['Keep the role', '@<=current.computeConfig.nodeRoleArn']
  eks/node-role-needs-pools:
    - ['Add node_pools', 'desired.computeConfig.nodePools=[general-purpose]']
    - ['drop node_role_arn[^:]*$', '-@', '-unknownUntilApply']
  eks/node-role-not-arn:
    - ['Give the role''s ARN', '@="arn:aws:iam::111122223333:role/node"']
  eks/provider-bootstrap-default:
    - ['= false', '@=false']
  eks/provider-incomplete-request:
    - ['[Uu]pgrade (?:to |the module to |hashicorp/google to )(?:kOps |MCM |hashicorp/aws )?(\d+\.\d+\.\d+)', 'providerVersion="$1"']
    - ['off, write all three flags false', 'desired.computeConfig.enabled=false', 'desired.kubernetesNetworkConfig.elasticLoadBalancing.enabled=false', 'desired.storageConfig.blockStorage.enabled=false']
  eks/provider-keeps-auto-mode:
    - ['off, write all three flags false', 'desired.computeConfig.enabled=false', 'desired.kubernetesNetworkConfig.elasticLoadBalancing.enabled=false', 'desired.storageConfig.blockStorage.enabled=false']
  eks/provider-needless-replacement:
    - ['[Uu]pgrade (?:to |the module to |hashicorp/google to )(?:kOps |MCM |hashicorp/aws )?(\d+\.\d+\.\d+)', 'providerVersion="$1"']
    - ['Write \S+ = (true|false)', '@=$1']
    - ['keep node_pools and node_role_arn', 'desired.computeConfig.nodeRoleArn<=current.computeConfig.nodeRoleArn', 'desired.computeConfig.nodePools<=current.computeConfig.nodePools', '-unknownUntilApply']
  eks/provider-plan-fails:
    - ['off, write all three flags false', 'desired.computeConfig.enabled=false', 'desired.kubernetesNetworkConfig.elasticLoadBalancing.enabled=false', 'desired.storageConfig.blockStorage.enabled=false']
  eks/provider-redundant-request:
    - ['Write the blocks exactly as', 'desired.computeConfig<=current.computeConfig', 'desired.kubernetesNetworkConfig<=current.kubernetesNetworkConfig', 'desired.storageConfig<=current.storageConfig']
  eks/provider-request-while-off:
    - ['Leave node_pools and node_role_arn', 'desired.computeConfig<=current.computeConfig']
  eks/provider-skips-authentication-mode:
    - ['= "(\w+)" first', '@=$1']
  eks/provider-too-old:
    - ['Use hashicorp/aws (\d+\.\d+\.\d+)', 'providerVersion="$1"']
  kubelet/autopilot-defaults-sent:
    - ['with hashicorp/google (\d+\.\d+\.\d+)', 'providerVersion="$1"']
  kubelet/cfs-quota-disabled:
    - ['[Uu]pgrade (?:to |the module to |hashicorp/google to )(?:kOps |MCM |hashicorp/aws )?(\d+\.\d+\.\d+)', 'providerVersion="$1"']
    - ['Add cpu_cfs_quota = true', 'block.cpu_cfs_quota=true']
  kubelet/cfs-quota-unstated:
    - ['[Uu]pgrade (?:to |the module to |hashicorp/google to )(?:kOps |MCM |hashicorp/aws )?(\d+\.\d+\.\d+)', 'providerVersion="$1"']
    - ['cpu_cfs_quota = true', 'block.cpu_cfs_quota=true']
  kubelet/conflict:
    - ['or remove', '-@']
  kubelet/default-pool-not-updated:
    - ['[Uu]pgrade (?:to |the module to |hashicorp/google to )(?:kOps |MCM |hashicorp/aws )?(\d+\.\d+\.\d+)', 'providerVersion="$1"']
    - ['manage the pool as', 'scope=KUBELET_SCOPE_NODE_POOL']
  kubelet/gcloud-rejects:
    - ['Write cpuCFSQuota\.', 's/cpuCfsQuota|cpu_cfs_quota/cpuCFSQuota/']
    - ['Write sysctl', 's/sysctls/sysctl/']
  kubelet/grace-period-long:
    - ['Use (5m)', '@=$1']
  kubelet/invalid-value:
    - ['such as "(\w+)"', '@="$1"']
  kubelet/module-ignores-key:
    - ['[Uu]pgrade (?:to |the module to |hashicorp/google to )(?:kOps |MCM |hashicorp/aws )?(\d+\.\d+\.\d+)', 'moduleVersion="$1"']
  kubelet/module-static-policy:
    - ['Add cpu_manager_policy = ""', 'block.cpu_manager_policy=""']
  kubelet/not-allowed:
    - ['Set it on a node pool of a Standard', 'scope=KUBELET_SCOPE_NODE_POOL', '-autopilot']
    - ['Set it in node_pool_auto_config', 'scope=KUBELET_SCOPE_NODE_POOL_AUTO_CONFIG']
  kubelet/out-of-range:
    - ['value from (\S+) to', '@="$1"']
  kubelet/permadiff:
    - ['[Uu]pgrade (?:to |the module to |hashicorp/google to )(?:kOps |MCM |hashicorp/aws )?(\d+\.\d+\.\d+)', 'providerVersion="$1"']
    - [', or (\d+\.\d+\.\d+) or later', 'providerVersion="$1"']
    - ['block that leaves an empty plan', 'desired<=terraformBlock', '-moduleInputs', '-moduleVersion']
  kubelet/phantom-update:
    - ['block that leaves an empty plan', 'desired<=terraformBlock', '-moduleInputs', '-moduleVersion']
    - ['Remove the block', '-desired']
  kubelet/port-default-dropped:
    - ['[Uu]pgrade (?:to |the module to |hashicorp/google to )(?:kOps |MCM |hashicorp/aws )?(\d+\.\d+\.\d+)', 'providerVersion="$1"']
  kubelet/provider-rejects:
    - ['[Uu]pgrade (?:to |the module to |hashicorp/google to )(?:kOps |MCM |hashicorp/aws )?(\d+\.\d+\.\d+)', 'providerVersion="$1"']
    - ['Add cpu_manager_policy = ""', 'block.cpu_manager_policy=""']
    - ['Write \w+ = ("\w+")', '@=$1']
  kubelet/provider-too-old:
    - ['[Uu]pgrade (?:to |the module to |hashicorp/google to )(?:kOps |MCM |hashicorp/aws )?(\d+\.\d+\.\d+)', 'providerVersion="$1"']
  kubelet/readonly-port-enabled:
    - ['Then set insecure', 'block.insecure_kubelet_readonly_port_enabled="FALSE"']
  kubelet/readonly-port-unset:
    - ['Then set insecure[^,]*, which re-creates the pool''s nodes\.$', 'block.insecure_kubelet_readonly_port_enabled="FALSE"']
    - ['upgrade hashicorp/google to (\d+\.\d+\.\d+).*needs cpu_cfs_quota = true.*cpu_manager_policy', 'providerVersion="$1"', 'block.insecure_kubelet_readonly_port_enabled="FALSE"', 'block.cpu_cfs_quota=true', 'block.cpu_manager_policy=""']
  kubelet/unknown-field:
    - ['Rename it to pod_pids_limit', 's/pod_pid_limit/pod_pids_limit/']
  machine/pool-key-unknown:
    - ['Write it as machineHealthTimeout', 's/healthTimeout:/machineHealthTimeout:/']
  machine/pool-setting-refused:
    - ['Remove it', 's/disableHealthTimeout: true//']
    - ['such as "(\w+)"', 's/Timeout: 2d/Timeout: $1/']
  machine/pool-timeout-off:
    - ['write disableHealthTimeout: false', 's/disableHealthTimeout: true/disableHealthTimeout: false/']
  nth/block-misplaced:
    - ['Move the block', 's/(?s)spec:.*/spec: {cloudProvider: {aws: {nodeTerminationHandler: {}}}}/']
  nth/unknown-field:
    - ['Rename it to enableSQS', 's/enableSqs/enableSQS/']
    - ['Put a space', 's/URL:h/URL: h/']
  nth/wrong-type:
    - ['Write enabled as true or false', 's/enabled: ["'']true["'']/enabled: true/']
  replicas/group-not-in-etcd:
    - ['Add a member for the group to every entry', "s/(?s)(- name: events\\n\\s+etcdMembers:\\n).*?\\n---/${1}    - {instanceGroup: control-plane-a}\n    - {instanceGroup: control-plane-b}\n    - {instanceGroup: control-plane-c}\n---/"]

# What a remedy asks for beside any of its ways.
also:
  - ['Also add cpu_cfs_quota = true', 'block.cpu_cfs_quota=true']
  - ['Either way it takes hashicorp/google (\d+\.\d+\.\d+)', 'providerVersion="$1"']
  - ['false, and keep node_pools', 'desired.computeConfig.nodePools<=current.computeConfig.nodePools', 'desired.computeConfig.nodeRoleArn<=current.computeConfig.nodeRoleArn']
  - [', and write all three flags (true|false)', 'desired.computeConfig.enabled=$1', 'desired.kubernetesNetworkConfig.elasticLoadBalancing.enabled=$1', 'desired.storageConfig.blockStorage.enabled=$1']

# Cases with a second fault, which shows once the first is mended, or which no sensible value cures.
secondFault:
  - kinds/shoot-and-nodes-that-nothing-threatens # a VM is down for maintenance, which the remedy rules out
  - eks/invalid-wins-over-replace
  - kubelet/module-autopilot-before-36
  - kubelet.cases/field-keeps-wrappers-and-spelling
  - nth/dropped-field-is-not-checked
  - nth.cases/huge-exponent-compares-exactly
