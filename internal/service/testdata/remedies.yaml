# How to follow the remedies that edit a file's text, which the steps of a remedy cannot say. A new rule needs no entry.
# Where a finding's remedy has the words in `says`, the test replaces the regular expression `old` in the case's files.
edits:
  - rule: kubelet/gcloud-rejects
    says: 'Write cpuCFSQuota.'
    old: 'cpuCfsQuota|cpu_cfs_quota'
    new: 'cpuCFSQuota'
  - rule: kubelet/gcloud-rejects
    says: 'Write sysctl'
    old: 'sysctls'
    new: 'sysctl'
  - rule: machine/pool-key-unknown
    says: 'Write it as machineHealthTimeout'
    old: 'healthTimeout:'
    new: 'machineHealthTimeout:'
  - rule: machine/pool-setting-refused
    says: 'Remove it'
    old: 'disableHealthTimeout: true'
    new: ''
  - rule: machine/pool-setting-refused
    says: 'such as'
    old: 'Timeout: 2d'
    new: 'Timeout: 48h'
  - rule: machine/pool-timeout-off
    says: 'write disableHealthTimeout: false'
    old: 'disableHealthTimeout: true'
    new: 'disableHealthTimeout: false'
  - rule: nth/block-misplaced
    says: 'Move the block'
    old: '(?s)spec:.*'
    new: 'spec: {cloudProvider: {aws: {nodeTerminationHandler: {}}}}'
  - rule: nth/unknown-field
    says: 'Rename it to enableSQS'
    old: 'enableSqs'
    new: 'enableSQS'
  - rule: nth/unknown-field
    says: 'Put a space'
    old: 'URL:h'
    new: 'URL: h'
  - rule: nth/wrong-type
    says: 'Write enabled as true or false'
    old: 'enabled: ["'']true["'']'
    new: 'enabled: true'
  - rule: replicas/group-not-in-etcd
    says: 'Add a member for the group to every entry'
    old: "(?s)(- name: events\\n\\s+etcdMembers:\\n).*?\\n---"
    new: "${1}    - {instanceGroup: control-plane-a}\n    - {instanceGroup: control-plane-b}\n    - {instanceGroup: control-plane-c}\n---"

# Cases with a second fault, which shows once the first is mended, or which no sensible value cures.
secondFault:
  - kinds/shoot-and-nodes-that-nothing-threatens # a VM is down for maintenance, which the remedy rules out
  - eks/invalid-wins-over-replace
  - kubelet/module-autopilot-before-36
  - kubelet.cases/field-keeps-wrappers-and-spelling
  - nth/dropped-field-is-not-checked
  - nth.cases/huge-exponent-compares-exactly
