# One finding of every rule, from the case named. `make golden` rewrites this file; `explain` and docs/rules.md show it.

eks/authentication-mode-backwards:
  case: eks/mode-backwards
  field: desired.accessConfig.authenticationMode
  message: EKS will refuse to take cluster "shop" from authentication mode API back to API_AND_CONFIG_MAP.
  remedy: Keep authentication_mode = "API".

eks/authentication-mode-required:
  case: eks/enable-on-config-map
  field: desired.accessConfig.authenticationMode
  message: EKS will refuse Auto Mode on cluster "shop", whose authentication mode is CONFIG_MAP. Leaving that mode cannot be undone, so it is never planned unasked.
  remedy: Write authentication_mode = "API_AND_CONFIG_MAP" in access_config; it becomes the first step. In Terraform the block must keep bootstrap_cluster_creator_admin_permissions as `terraform state show` prints it, or the cluster is destroyed.

eks/authentication-mode-unknown:
  case: eks/mode-misspelt
  field: desired.accessConfig.authenticationMode
  message: EKS will refuse the authentication mode "api" of cluster "shop".
  remedy: Use CONFIG_MAP, API_AND_CONFIG_MAP or API.

eks/bootstrap-addons:
  case: eks/create-bootstrap-true
  field: desired.bootstrapSelfManagedAddons
  message: 'EKS will refuse to create cluster "shop" with Auto Mode: "bootstrapSelfManagedAddons must be set to false".'
  remedy: Write bootstrap_self_managed_addons = false.

eks/change-refused:
  case: disruption/eks-group-version-up-5.43.0
  field: after.version
  message: 'EKS will refuse version "1.33" for node group "web" of cluster "prod", which is on "AL2_x86_64": 1.32 has the last Amazon Linux 2 image.'
  remedy: Add a second node group on AL2023 or Bottlerocket, drain this one, and then remove it.

eks/cluster-deleted:
  case: disruption.terraform/eks-cluster-deleted
  field: before
  message: Terraform will destroy cluster "prod" with all that runs on it.
  remedy: If you only renamed its block or its key, add a moved block. To hand it over and leave it running, add a removed block with destroy = false.

eks/cluster-replaced:
  case: field/new-cluster-role-replaces-cluster
  field: resource_changes[0].change.before.role_arn
  message: Terraform will destroy and re-create cluster "orders" with all that runs on it, because role_arn changes.
  remedy: 'Put role_arn back as it was. To have the new setting, make a second cluster and move the workloads to it. To accept this one change, add to the waivers in .plumbline.yaml: - {rule: eks/cluster-replaced, fingerprint: "2062bc5231fd", reason: WHY}'

eks/disable-destroys:
  case: eks-files/disable-replaces-cluster
  field: resource_changes[0].change.after.compute_config[0].enabled
  message: Turning Auto Mode off will terminate every instance and delete every load balancer that it manages for cluster "staging". EBS volumes stay.
  remedy: First move workloads and traffic to other nodes, add-ons and load balancers.

eks/enable-prerequisites:
  case: eks-files/healthy-enable
  field: resource_changes[0].change.after.compute_config[0].enabled
  message: Auto Mode will be turned on for cluster "shop". It has prerequisites that this request does not show.
  remedy: Give the cluster role sts:TagSession and the Auto Mode policies, and bring installed add-ons to their minimum versions.

eks/enabled-missing:
  case: eks/pools-without-enabled
  field: desired.computeConfig.enabled
  message: Node pools are listed for cluster "shop", but compute_config.enabled is not written. Taking that for off would terminate Auto Mode's nodes, so nothing is planned.
  remedy: To have Auto Mode on, write all three flags true. To turn Auto Mode off, write all three flags false, and keep node_pools and node_role_arn as the cluster has them.

eks/flags-disagree:
  case: eks/enable-only-compute
  field: desired.kubernetesNetworkConfig.elasticLoadBalancing.enabled
  message: 'EKS will refuse the settings of cluster "shop", whose three Auto Mode flags must agree: compute_config.enabled is true, elastic_load_balancing.enabled is not written and block_storage.enabled is not written.'
  remedy: To have Auto Mode on, write all three flags true. To keep Auto Mode off, write the blocks exactly as `aws eks describe-cluster --region REGION --name shop` reports them, leaving out those it lacks.

eks/kubernetes-too-old:
  case: eks/kubernetes-1-28
  field: current.version
  message: 'EKS will refuse Auto Mode on cluster "shop": it needs Kubernetes 1.29 or later, and the version is "1.28".'
  remedy: Upgrade the cluster to 1.29 or later first.

eks/leftovers-ignored:
  case: eks/report-workaround-keeps-role
  field: desired.computeConfig
  message: Auto Mode is off for cluster "shop", so its node pools and node role have no effect and go into no request.
  remedy: 'Leave them: changing them makes Terraform send a request that EKS may refuse. Before hashicorp/aws 6.13.0 it destroys the cluster when the role goes.'

eks/module-depends-on:
  case: check.terraform/eks-module-with-depends-on
  field: ''
  message: This call has depends_on. While what that names has a change pending, the module can't read its data sources, and the plan re-attaches the cluster's policies or fails.
  remedy: Take depends_on out. A reference in an input gives the same order.

eks/no-built-in-pools:
  case: eks/remove-all-pools-replaces
  field: desired.computeConfig.nodePools
  message: 'Auto Mode will start no node for cluster "shop" by itself: no built-in node pool is listed.'
  remedy: Add a NodeClass, a NodePool and an access entry for the node role.

eks/node-pool-removed:
  case: eks/remove-all-pools-replaces
  field: desired.computeConfig.nodePools
  message: EKS will delete the NodePool "general-purpose", "system" of cluster "shop", and its nodes will go.
  remedy: First create a NodePool for those pods, and a NodeClass if no built-in pool stays.

eks/node-pool-unknown:
  case: eks/pool-misspelt
  field: desired.computeConfig.nodePools
  message: 'EKS will refuse the node pools of cluster "shop": it has no built-in pool "sytem".'
  remedy: List only "general-purpose" and "system". Your own pools are NodePool objects in the cluster.

eks/node-pools-need-role:
  case: eks/role-dropped-pools-kept
  field: desired.computeConfig.nodeRoleArn
  message: 'EKS will refuse the node pools of cluster "shop", which have no node role: "nodePool list cannot be populated". Every release of the Terraform provider plans to destroy the cluster first.'
  remedy: Keep node_role_arn = "arn:aws:iam::111122223333:role/eks-auto-node". Or drop node_pools.

eks/node-role-deleted:
  case: eks-files/removed-blocks-delete-the-role
  field: resource_changes[0].change.after.compute_config[0].node_role_arn
  message: This plan deletes "aws_iam_role.node", but Auto Mode stays on for cluster "shop" and its nodes still use that role. Removing the Auto Mode blocks does not turn it off.
  remedy: Keep the role. To turn Auto Mode off, write all three flags false, and keep node_pools and node_role_arn as the cluster has them.

eks/node-role-immutable:
  case: eks/role-changed
  field: desired.computeConfig.nodeRoleArn
  message: 'Changing the node role of cluster "shop" from "arn:aws:iam::111122223333:role/eks-auto-node" to "arn:aws:iam::111122223333:role/eks-auto-node-v2" takes a new cluster: EKS cannot do it in place.'
  remedy: Keep the role and edit its policies. Or use the new role in your own NodeClass, with an access entry of type EC2. Or remove the pools and the role, then add them back with the new role, which drains those nodes.

eks/node-role-needs-pools:
  case: eks/role-without-pools
  field: desired.computeConfig.nodeRoleArn
  message: 'EKS will refuse the node role of cluster "shop", which has no built-in node pool: "nodePool value(s) must be provided".'
  remedy: Add node_pools = ["general-purpose"], or drop node_role_arn and name the role in your NodeClass.

eks/node-role-not-arn:
  case: eks/role-is-a-name
  field: desired.computeConfig.nodeRoleArn
  message: 'EKS will refuse the node role of cluster "shop": "eks-auto-node" is not the ARN of an IAM role.'
  remedy: Give the role's ARN (arn:aws:iam::ACCOUNT:role/NAME), not its name or its instance profile.

eks/node-role-unknown:
  case: eks-files/new-role-unknown
  field: resource_changes[0].change.after.compute_config[0].node_role_arn
  message: 'Terraform will plan to destroy and re-create cluster "shop": its node role is not known until apply, and that counts as a change even if it turns out to be "arn:aws:iam::111122223333:role/eks-auto-node" again.'
  remedy: 'Apply the role alone first (`terraform apply -target=ADDRESS_OF_THE_ROLE`), then plan again. To accept this one change, add to the waivers in .plumbline.yaml: - {rule: eks/node-role-unknown, fingerprint: "9c8e23b781df", reason: WHY}'

eks/nodes-rolled:
  case: disruption/eks-group-launch-template-version-6.46.0
  field: after.launch_template[0].version
  message: The nodes of node group "web" of cluster "prod" will be re-created, a few at a time, because launch_template.version changes from "1" to "2".
  remedy: Apply it when the workloads can move. The group's update_config sets the pace. A disruption budget that allows no eviction fails the update.

eks/plan-errored:
  case: eks-files/errored-plan
  field: errored
  message: Terraform failed before it planned "aws_eks_cluster.this", so that cluster was not checked.
  remedy: Fix Terraform's error and plan again. If it says "must all be set to either true or false", write all three flags. To turn Auto Mode off, write all three flags false, and keep node_pools and node_role_arn as the cluster has them.

eks/plan-stale:
  case: eks-files/description-newer-than-plan
  field: resource_changes[0].change.before.compute_config[0].enabled
  message: This plan and the description of cluster "shop" disagree about whether Auto Mode is on, so applying it may not do what it shows.
  remedy: Run `terraform plan` and `aws eks describe-cluster --region us-west-2 --name shop` again.

eks/pool-deleted:
  case: disruption.terraform/eks-group-deleted
  field: before
  message: Terraform will destroy node group "web" of cluster "prod". Its pods must find room on other nodes.
  remedy: If you only renamed its block or its key, add a moved block. To hand it over and leave it running, add a removed block with destroy = false.

eks/pool-replaced:
  case: disruption/eks-group-al2023-6.46.0
  field: after.ami_type
  message: Terraform will destroy node group "web" of cluster "prod" and then make a new one, because ami_type changes from "AL2_x86_64" to "AL2023_x86_64_STANDARD". Unless other pools have room, its pods have nowhere to go meanwhile.
  remedy: Put ami_type back as it was. Then add a second node group with the new setting, drain this one, and remove it.

eks/provider-bootstrap-default:
  case: eks/create-bootstrap-unset-with-provider
  field: desired.bootstrapSelfManagedAddons
  message: hashicorp/aws 6.46.0 will send bootstrapSelfManagedAddons true, its default, and EKS will refuse to create cluster "shop" with Auto Mode.
  remedy: Write bootstrap_self_managed_addons = false. No release fixes this.

eks/provider-incomplete-request:
  case: eks-files/report-plan-in-nested-module
  field: resource_changes[0].change.after.compute_config
  message: 'The AWS provider will send an update without compute_config for cluster "analytics", and the apply will fail: "The type for cluster update was not provided".'
  remedy: Upgrade to hashicorp/aws 6.15.0 or later. Or keep the blocks. To keep Auto Mode off, write the blocks exactly as `aws eks describe-cluster --region us-west-2 --name analytics` reports them, leaving out those it lacks.

eks/provider-keeps-auto-mode:
  case: eks/all-blocks-removed-silently-ignored
  field: desired.computeConfig.enabled
  message: 'hashicorp/aws 6.15.0 will leave Auto Mode on for cluster "shop" without a word: it takes what is not written from its state.'
  remedy: To turn Auto Mode off, write all three flags false. Apply that, and remove the blocks afterwards. No release fixes this.

eks/provider-needless-replacement:
  case: eks-files/disable-replaces-cluster
  field: resource_changes[0].change.after.compute_config[0].node_role_arn
  message: The AWS provider will destroy and re-create cluster "staging" because node_role_arn is dropped, although EKS needs no new cluster for this.
  remedy: 'Don''t apply. Upgrade to hashicorp/aws 6.13.0 or later, or keep node_pools and node_role_arn as the cluster has them. Or make the change in place with the calls that Plumbline gives, and then match the configuration to the cluster. To accept this one change, add to the waivers in .plumbline.yaml: - {rule: eks/provider-needless-replacement, fingerprint: "1853bd0baebd", reason: WHY}'

eks/provider-plan-fails:
  case: eks/report-all-blocks-removed
  field: desired.computeConfig.enabled
  message: 'hashicorp/aws 5.81.0 will fail to plan cluster "shop": the flags "must all be set to either true or false", and as it sees them compute_config.enabled is not written, elastic_load_balancing.enabled is true and block_storage.enabled is not written.'
  remedy: Write all three flags; no release fixes this. To turn Auto Mode off, write all three flags false, and keep node_pools and node_role_arn as the cluster has them.

eks/provider-redundant-request:
  case: eks/false-blocks-added
  field: desired.computeConfig
  message: hashicorp/aws 6.15.0 will send an Auto Mode update for cluster "shop" because compute_config is written differently from its state. Nothing really changes, so EKS will refuse it and the apply will fail.
  remedy: Write the blocks exactly as `aws eks describe-cluster --region REGION --name shop` reports them, leaving out those it lacks. No release of the provider fixes this; the EKS module's 20.31.6 and 21.3.2 did for its users.

eks/provider-request-while-off:
  case: eks.cases/pools-change-while-off
  field: desired.computeConfig.nodePools
  message: hashicorp/aws 6.15.0 will send an Auto Mode update for cluster "shop" because node_pools changes, although Auto Mode stays off. EKS may refuse it.
  remedy: Leave node_pools and node_role_arn as `aws eks describe-cluster --region REGION --name shop` reports them, until you turn Auto Mode on.

eks/provider-skips-authentication-mode:
  case: eks/authentication-two-stages-in-one-apply
  field: desired.accessConfig.authenticationMode
  message: 'hashicorp/aws 6.46.0 will ask EKS to take cluster "shop" from CONFIG_MAP to API in one call, and the apply will fail: "Unsupported authentication mode update".'
  remedy: Apply authentication_mode = "API_AND_CONFIG_MAP" first, then "API". No release fixes this.

eks/provider-too-old:
  case: eks/provider-before-auto-mode
  field: desired.computeConfig
  message: 'hashicorp/aws 5.78.0 cannot manage Auto Mode for cluster "shop": the settings came with 5.79.0.'
  remedy: Upgrade to hashicorp/aws 5.79.0 or later.

eks/unknown-until-apply:
  case: eks-files/create-with-unknown-role
  field: resource_changes[0].change.after.compute_config[0].node_role_arn
  message: compute_config.node_role_arn of cluster "shop" is not known until apply, so there is no exact request to send yet.
  remedy: Ask again once the value is known.

eks/upgrade-first:
  case: eks/upgrade-then-enable
  field: desired.version
  message: Auto Mode needs Kubernetes 1.29 or later, and cluster "shop" still runs "1.28".
  remedy: Finish the upgrade of the control plane before the steps. The Terraform provider does so by itself.

gardener/change-refused:
  case: disruption.shoot/skips-a-minor
  field: after.spec.kubernetes.version
  message: 'Gardener will refuse this for Shoot "meadow": spec.kubernetes.version changes from "1.32.7" to "1.34.1", but it is upgraded one minor version at a time.'
  remedy: Apply 1.33 first, wait until the Shoot is reconciled, and then take the next step.

gardener/cluster-deleted:
  case: disruption.shoot/manifest-removed
  field: before
  message: Since the manifest of Shoot "meadow" is removed, a tool that prunes will delete it with all that runs on it.
  remedy: 'To keep it, put the manifest back under its name and namespace, or exempt the Shoot from pruning. If it is meant to go, annotate it with confirmation.gardener.cloud/deletion: "true", without which Gardener deletes no Shoot.'

gardener/nodes-rolled:
  case: disruption.shoot/minor-rolls
  field: after.spec.kubernetes.version
  message: The nodes of pool "web" of Shoot "meadow" will be re-created, a few at a time, because spec.kubernetes.version changes from "1.32.7" to "1.33.4".
  remedy: Apply it when the workloads can move. The pool's maxSurge and maxUnavailable set the pace.

gardener/pool-deleted:
  case: disruption.shoot/pool-renamed
  field: before.spec.provider.workers[0]
  message: Gardener will delete pool "web" of Shoot "meadow", after it has made any new pool. Its pods must find room on other nodes.
  remedy: 'If you only renamed it, put the name back: a pool with a new name is a new pool. To move its pods at your own pace, add the new pool first, drain this one, and then remove it.'

gke/change-refused:
  case: disruption/gke-cluster-cloud-dns-5.8.0
  field: after
  message: The apply will fail when it comes to destroy cluster "prod", because deletion_protection is on. Turning that off in the same change does not help. Its pools may be gone by then.
  remedy: Undo the change that destroys it. If it is meant to go, first apply deletion_protection = false in a change of its own.

gke/cluster-deleted:
  case: disruption.terraform/gke-cluster-is-protected-by-default@4.85.0
  field: before
  message: Terraform will destroy cluster "prod" with all that runs on it.
  remedy: If you only renamed its block or its key, add a moved block. To hand it over and leave it running, add a removed block with destroy = false.

gke/cluster-replaced:
  case: disruption/gke-cluster-cloud-dns-4.84.0
  field: after.dns_config
  message: Terraform will destroy and re-create cluster "prod" with all that runs on it, because dns_config is added.
  remedy: Upgrade to hashicorp/google 5.9.0, which makes this change in place. Until then, put dns_config back as it was.

gke/nodes-rolled:
  case: disruption/gke-cluster-default-pool-machine-type-7.33.0
  field: after.node_config[0].machine_type
  message: The nodes of cluster "prod" will be re-created, a few at a time, because node_config.machine_type changes from "e2-standard-4" to "n2-standard-8".
  remedy: Apply it when the workloads can move. Each pool's upgrade_settings set the pace. For a setting of the whole cluster, GKE waits for the next maintenance window.

gke/pool-deleted:
  case: check.terraform/plan-text-of-an-update-and-a-destroy
  field: ''
  message: Terraform will destroy the node pool "google_container_node_pool.q". Its pods must find room on other nodes.
  remedy: 'If you only renamed its block or its key, add a moved block. To hand it over and leave it running, add a removed block with destroy = false. To accept this one change, add to the waivers in .plumbline.yaml: - {rule: gke/pool-deleted, fingerprint: "45a2a02e8929", reason: WHY}'

gke/pool-replaced:
  case: disruption/gke-pool-cluster-as-id-7.33.0
  field: after.cluster
  message: Terraform will destroy node pool "web" of cluster "prod" and then make a new one, because cluster changes from "prod" to "projects/shop-prod/locations/us-central1/clusters/prod". Unless other pools have room, its pods have nowhere to go meanwhile.
  remedy: Put cluster back as it was. Then add a second node pool with the new setting, drain this one, and remove it.

input/base-unreadable:
  case: check.base/a-manifest-was-broken
  field: ''
  message: 'The change to "nth.yaml" was not judged, because the base''s version of it could not be read. This file was not checked: it is not valid YAML: did not find expected '','' or ''}''.'
  remedy: Review this change by hand, and then waive this finding. Later changes will be judged.

input/duplicate-key:
  case: input-files/duplicate-key
  field: spec.nodeTerminationHandler.enabled
  message: The key "enabled" is given more than once. This last one wins, and the earlier value has no effect.
  remedy: Delete all but one. If two objects were pasted together, put a line with --- between them.

input/expired-waiver:
  case: check.gate/waiver-the-day-after
  field: waivers[0]
  message: The waiver of "nth/spot-draining-required" ended on 2026-09-14, and covers nothing.
  remedy: Fix what it covered and delete it, or give it a later day.

input/invalid-object:
  case: check.eks/bad-resource-hides-no-other
  field: resource_changes[0].change.after.version
  message: '"aws_eks_cluster.this" was not checked: resource_changes[0].change.after.version must be a Kubernetes version, such as 1.31.'
  remedy: Correct the field, or write the file again with the tool that made it.

input/not-compared:
  case: check.manifests/placeholder-is-no-new-value
  field: ''
  message: 'What the change does to "Shoot/meadow" was not judged in full: a value that changes is a placeholder.'
  remedy: Review it by hand, or check the rendered manifests of both sides with --base-dir.

input/plan-incomplete:
  case: gate/errored-plan-of-a-gke-pool
  field: errored
  message: Terraform failed while it made this plan, so the resources that it did not reach were not checked.
  remedy: Fix Terraform's error and plan again.

input/superseded:
  case: check.kops/later-group-wins
  field: ''
  message: '"InstanceGroup/cp" was not judged as it stands here: it comes again, with other content, in "b.yaml" at line 1.'
  remedy: Give each object once.

input/unmatched-path:
  case: check.gate/unmatched-path
  field: unmatchedPaths[0]
  message: The path "clustres/**" fits no file or folder, so its releases are given to nothing.
  remedy: Correct the path, which starts at the folder of the settings file, or delete the entry.

input/unpaired-manifest:
  case: check.manifests/namesakes-move-and-change
  field: ''
  message: 'The change to "Shoot/meadow" was not judged: several manifests of that name have moved, and nothing shows which one this has become.'
  remedy: Move the files in one change, and edit or remove them in another.

input/unreadable:
  case: input-files/empty-file
  field: ''
  message: 'This file was not checked: it is empty.'
  remedy: Check that the command which wrote it succeeded.

input/unusable-tool-version:
  case: check.manifests/latest-is-no-release
  field: ''
  message: kOps 1.36.2 is assumed, because ".tool-versions" gives "latest" for kOps, which is not one exact release.
  remedy: Write an exact release there, or name yours with --kops-version.

input/unused-waiver:
  case: check.input/waiver-of-another-subject
  field: waivers[0]
  message: The waiver of "nth/scheduled-draining-ignored" for "Cluster/b*" covers no finding in these files.
  remedy: Delete it if the problem is gone, or correct its rule, subject or path.

kops/change-refused:
  case: disruption.kops/kubernetes-too-new
  field: after.spec.kubernetesVersion
  message: 'kOps will refuse this for cluster "forge.example.com": kOps 1.33.0 takes no Kubernetes as new as "1.34.2".'
  remedy: Upgrade kOps to 1.34 or later first. KOPS_RUN_TOO_NEW_VERSION only turns the check off.

kops/manifest-removed:
  case: disruption.kops/group-removed
  field: before
  message: 'Although the manifest of instance group "nodes" is removed, kOps deletes nothing by itself: its nodes keep running.'
  remedy: If it is meant to go, run `kops delete instancegroup`. If not, put the manifest back.

kops/nodes-rolled:
  case: disruption.kops/node-label-rolls
  field: after.spec.nodeLabels
  message: The nodes of instance group "nodes" will be re-created by the next rolling update, because spec.nodeLabels changes.
  remedy: Nothing restarts until `kops rolling-update cluster` or `kops reconcile cluster` runs, so run that when the workloads can move. The rollingUpdate settings set the pace.

kubelet/autopilot-defaults-sent:
  case: kubelet/def-ap-create-empty-7-33-0
  field: desired
  message: 'hashicorp/google 7.33.0 sends the read-only port with any node_config_defaults block, and GKE will refuse to create the cluster: that "is not allowed on GKE Autopilot clusters".'
  remedy: Create the cluster without node_config_defaults, or use hashicorp/google 6.4.0 to 6.17.x, which leaves out a port that is "FALSE".

kubelet/cfs-quota-disabled:
  case: kubelet-files/nested-module-adds-block
  field: resource_changes[0].change.after.node_config[0].kubelet_config[0].cpu_cfs_quota
  message: 'hashicorp/google 6.20.0 (assumed from the plan''s shape) will turn off CPU limits on every node of the pool: it sends cpuCfsQuota: false for a block that does not state cpu_cfs_quota.'
  remedy: Add cpu_cfs_quota = true to the block, or upgrade to hashicorp/google 7.6.0 or later.

kubelet/cfs-quota-off:
  case: input-files/release-from-lock-file
  field: resource_changes[0].change.after.node_config[0].kubelet_config[0].cpu_cfs_quota
  message: 'CPU limits are not enforced on these nodes: cpu_cfs_quota is false.'
  remedy: None, if that is meant.

kubelet/cfs-quota-unstated:
  case: kubelet/empty-policy-5-38-0
  field: desired
  message: 'CPU limits are off on this pool, or will be after the next write: hashicorp/google 5.38.0 sends cpuCfsQuota: false for a block that does not state cpu_cfs_quota.'
  remedy: Upgrade to hashicorp/google 7.6.0 or later. Or state cpu_cfs_quota = true and accept one write, which may re-create the nodes. Or leave it out, until the next write turns CPU limits off.

kubelet/change-not-planned:
  case: kubelet/quota-off-hidden-7-33-0
  field: desired.cpu_cfs_quota
  message: 'hashicorp/google 7.33.0 will plan nothing, so cpu_cfs_quota will not become "false": it cannot tell false or 0 from unset.'
  remedy: Send the update that Plumbline gives to the GKE API yourself.

kubelet/conflict:
  case: kubelet/gc-high-below-default-low
  field: desired.image_gc_high_threshold_percent
  message: 'GKE will refuse this configuration: image_gc_low_threshold_percent (80 by default) must be below image_gc_high_threshold_percent (75).'
  remedy: Change image_gc_low_threshold_percent or image_gc_high_threshold_percent.

kubelet/default-pool-not-updated:
  case: kubelet/dp-pids-6-4-0
  field: desired
  message: hashicorp/google 6.4.0 will not apply this kubelet_config to an existing cluster's default pool. At most it sends the read-only port alone, which resets the other settings.
  remedy: Upgrade to hashicorp/google 6.5.0 or later, or manage the pool as a google_container_node_pool.

kubelet/field-erased:
  case: kubelet/later-field-7-33-0
  field: observed.reservedResourcesConfig
  message: 'hashicorp/google 7.33.0 will erase "reservedResourcesConfig": it does not know the setting, and its update replaces the pool''s whole configuration.'
  remedy: Send the update that Plumbline gives to the GKE API yourself.

kubelet/gcloud-drops-key:
  case: kubelet.files/huge-pages-in-the-spelling-of-the-api
  field: linuxConfig.hugepageConfig.hugepageSize2m
  message: gcloud will drop "hugepageSize2m" without a word, so the nodes will not get these huge pages.
  remedy: Write hugepage_size2m. For a pool that exists, the update then re-creates its nodes.

kubelet/gcloud-rejects:
  case: input-files/system-config-in-api-spelling
  field: kubeletConfig.cpuCfsQuota
  message: 'gcloud will refuse this file: it does not know the spelling "cpuCfsQuota".'
  remedy: Write cpuCFSQuota.

kubelet/grace-period-long:
  case: kubelet.cases/grace-period-over-five-minutes
  field: desired.evictionSoftGracePeriod.memoryAvailable
  message: evictionSoftGracePeriod.memoryAvailable is "5m1s". The provider's documents allow at most 5m, so GKE may refuse it.
  remedy: Use 5m or less, unless you have seen GKE take more.

kubelet/invalid-value:
  case: kubelet/duration-without-unit
  field: desired.cpu_cfs_quota_period
  message: 'GKE will refuse this configuration: cpu_cfs_quota_period is "100", not a duration with its unit, such as "100ms" or "1m30s".'
  remedy: Write cpu_cfs_quota_period as a duration with its unit, such as "100ms" or "1m30s".

kubelet/module-ignores-key:
  case: kubelet/module-too-old-for-port
  field: moduleInputs.insecure_kubelet_readonly_port_enabled
  message: Release 31.1.0 of the module will ignore "insecure_kubelet_readonly_port_enabled" without a word.
  remedy: Upgrade to hashicorp/google 5.44.0, or 6.2.0 or later. Upgrade the module to 34.0.0 or later. If you use an update-variant submodule, that upgrade replaces every node pool, the new one first. In place of the module, you can use the provider's resource directly. Also add cpu_cfs_quota = true to the pool's entry, or hashicorp/google before 7.6.0 turns CPU limits off.

kubelet/module-static-policy:
  case: kubelet/module-port-brings-static-policy
  field: moduleInputs
  message: 'The module will set cpu_manager_policy = "static", which nobody asked for: that is its default as soon as an entry has any kubelet key. Guaranteed pods will get exclusive cores.'
  remedy: Add cpu_manager_policy = "" to the entry, or "static" if that is meant.

kubelet/new-pools-only:
  case: kubelet/def-close-7-33-0
  field: desired.insecure_kubelet_readonly_port_enabled
  message: The cluster's defaults apply only to pools that are created afterwards; existing pools stay as they are.
  remedy: Update each existing pool too.

kubelet/nodes-recreated:
  case: input-files/release-from-lock-file
  field: resource_changes[0].change.after.node_config[0].kubelet_config[0]
  message: GKE will re-create every node of the pool to change "cpuCfsQuota".
  remedy: 'Plan for a rolling replacement: check the pool''s surge settings and your PodDisruptionBudgets.'

kubelet/not-allowed:
  case: kubelet/auto-config-takes-only-port
  field: desired.pod_pids_limit
  message: 'GKE will refuse this configuration: pod_pids_limit cannot be set for a whole cluster.'
  remedy: Set it on a node pool of a Standard cluster, or in a ComputeClass.

kubelet/out-of-range:
  case: kubelet-files/system-config-period-too-short
  field: kubeletConfig.cpuCFSQuotaPeriod
  message: 'GKE will refuse cpuCfsQuotaPeriod "100us": it takes values from 1ms to 1s.'
  remedy: Use a value from 1ms to 1s.

kubelet/permadiff:
  case: kubelet-files/permadiff-plan
  field: resource_changes[0].change.before.node_config[0].kubelet_config[0]
  message: hashicorp/google 5.43.1 (assumed from the plan's shape) will plan to remove kubelet_config on every run, although nothing changes, and the apply will fail with "At least one of ['node_version', ...] must be specified". GKE returns a configuration that nobody wrote.
  remedy: Upgrade to hashicorp/google 5.44.2, or 6.7.0 or later. Until then, add node_config[0].kubelet_config to the resource's ignore_changes. As a last resort, write the kubelet_config block that leaves an empty plan. With that block, hashicorp/google before 7.6.0 turns CPU limits off at the next change of a kubelet setting, unless that change adds cpu_cfs_quota = true.

kubelet/phantom-update:
  case: kubelet/policy-none-7-33-0
  field: desired
  message: 'hashicorp/google 7.33.0 will send an update that changes nothing, and the nodes may be re-created for it: GKE has "cpu_manager_policy" in another spelling, or by default.'
  remedy: Write the kubelet_config block that leaves an empty plan.

kubelet/port-default-dropped:
  case: kubelet/def-create-6-4-0
  field: desired.insecure_kubelet_readonly_port_enabled
  message: hashicorp/google 6.4.0 will create the cluster without "FALSE" for the read-only port, so new pools may have it open, yet the next plan will be empty.
  remedy: Set the port on each pool, or upgrade to hashicorp/google 6.18.0 or later.

kubelet/provider-rejects:
  case: kubelet/close-port-only-6-2-0
  field: desired
  message: 'hashicorp/google 6.2.0 will refuse the configuration: it requires cpu_manager_policy in every kubelet_config block.'
  remedy: Add cpu_manager_policy = "", or upgrade to hashicorp/google 6.4.0 or later. Also add cpu_cfs_quota = true to the block, or hashicorp/google before 7.6.0 turns CPU limits off.

kubelet/provider-too-old:
  case: kubelet/close-port-5-38-0
  field: desired.insecure_kubelet_readonly_port_enabled
  message: 'hashicorp/google 5.38.0 will refuse the configuration: it does not have insecure_kubelet_readonly_port_enabled.'
  remedy: Upgrade to hashicorp/google 5.44.0, or 6.2.0 or later.

kubelet/readonly-port-enabled:
  case: kubelet-files/cluster-describe-one-pool-open
  field: nodePools[1].config.kubeletConfig.insecureKubeletReadonlyPortEnabled
  message: 'The kubelet''s read-only port 10255 is open: anything that can reach a node can list its pods without credentials.'
  remedy: First move clients from port 10255 to 10250. Then set insecure_kubelet_readonly_port_enabled = "FALSE", which re-creates the pool's nodes. That takes hashicorp/google 5.44.0, or 6.2.0 or later. Also add cpu_cfs_quota = true to the block, or hashicorp/google before 7.6.0 turns CPU limits off. Before 6.4.0, also add cpu_manager_policy = "". Do so on each pool, and in the cluster's defaults.

kubelet/readonly-port-unset:
  case: kubelet-files/permadiff-plan
  field: resource_changes[0].change.before.node_config[0].kubelet_config[0]
  message: Nothing says whether the kubelet's read-only port 10255 is open, and older clusters may default to open.
  remedy: First move clients from port 10255 to 10250. Upgrade to hashicorp/google 5.44.0, or 6.2.0 or later. Then set insecure_kubelet_readonly_port_enabled = "FALSE", which re-creates the pool's nodes. Also add cpu_cfs_quota = true to the block, or hashicorp/google before 7.6.0 turns CPU limits off. Before 6.4.0, also add cpu_manager_policy = "".

kubelet/state-incomplete:
  case: input-files/release-from-lock-file
  field: resource_changes[0].change.before.node_config[0].kubelet_config[0]
  message: This was judged from Terraform's state, which lacks settings that the provider does not know, and cannot tell false or 0 from unset.
  remedy: Also give the output of `gcloud container node-pools describe primary --cluster example-prod --location us-central1-a --project example-project`, as one more file, or in a request's field observed.

kubelet/unknown-field:
  case: kubelet/misspelt-field
  field: desired.pod_pid_limit
  message: '"pod_pid_limit" is no kubelet setting that Plumbline knows. It is passed on unchecked, and GKE refuses what it does not know.'
  remedy: Rename it to pod_pids_limit if that was meant, or check the spelling against GKE's NodeKubeletConfig.

kubelet/unknown-until-apply:
  case: check.gke/unknown-kubelet-value
  field: resource_changes[0].change.after.node_config[0].kubelet_config[0].image_gc_low_threshold_percent
  message: '"image_gc_low_threshold_percent" is not known until apply, so only the other values were checked, each on its own.'
  remedy: Check again once it is known.

kubelet/update-drops-value:
  case: input-files/release-from-lock-file
  field: resource_changes[0].change.after.node_config[0].kubelet_config[0].cpu_cfs_quota
  message: hashicorp/google 7.33.0 will leave cpu_cfs_quota = false out of its update. The value may not hold afterwards, yet the next plan will be empty.
  remedy: Send the update that Plumbline gives to the GKE API yourself, or replace the pool. No release fixes this.

machine/annotation-does-not-apply:
  case: machine/annotation-does-not-hold-creation
  field: node.metadata.annotations["node.machine.sapcloud.io/disable-health-timeout"]
  message: The annotation holds only the health timeout. Machine "pool-z1-a" is Failed, so it is too late for the annotation to hold anything.
  remedy: To remove the annotation, run `kubectl annotate node node-a node.machine.sapcloud.io/disable-health-timeout- --context SHOOT_CONTEXT`. Next time, set it while the Machine is Running.

machine/annotation-in-template:
  case: machine/annotation-in-node-template
  field: machine.spec.nodeTemplate.metadata.annotations["node.machine.sapcloud.io/disable-health-timeout"]
  message: The node template of Machine "pool-z1-a" suspends the health timeout. MCM puts the annotation on every Node of the pool, replacements too, and restores it when it is removed.
  remedy: Take it out of the template. For plumbline-maintenance, or another controller that obeys Plumbline, run `kubectl annotate --overwrite node node-a node.machine.sapcloud.io/disable-health-timeout=true --context SHOOT_CONTEXT`. MCM itself ignores that.

machine/annotation-misplaced:
  case: machine-files/multi-document-at-deadline
  field: metadata.annotations["node.machine.sapcloud.io/disable-health-timeout"]
  message: 'The health timeout of Machine "batch-z1-7d9c5-m3r8t" is not suspended: disable-health-timeout is an annotation of the Machine, and works only as an annotation of the Node.'
  remedy: Remove it from there. MCM 0.62.1 ignores it on a Node too. For a planned outage on Gardener 1.147 or later, run `kubectl annotate node batch-z1-7d9c5-m3r8t --overwrite node.machine.sapcloud.io/preserve=now && kubectl wait node/batch-z1-7d9c5-m3r8t --for=condition=Preserved --timeout=2m` against the shoot. That holds for 96h by default. Once the Node has been healthy for a minute, and no sooner, run `kubectl annotate node batch-z1-7d9c5-m3r8t node.machine.sapcloud.io/preserve-`. On an older Gardener, raise the pool's machineHealthTimeout in the Shoot.

machine/annotation-not-honoured:
  case: machine-files/maintenance-on-assumed-release
  field: metadata.annotations["node.machine.sapcloud.io/disable-health-timeout"]
  message: MCM 0.62.1 ignores the annotation and will replace Machine "shoot--demo--shop-worker-z1-6b8f4-q9wzt" 10m into the outage, any time after 2026-09-14T08:10:00Z. No release fixes this.
  remedy: If plumbline-maintenance runs for this shoot (the method RENEW), only waive this rule. Otherwise remove the annotation. To save the VM on Gardener 1.147 or later, run `kubectl annotate node ip-10-250-0-12.eu-west-1.compute.internal --overwrite node.machine.sapcloud.io/preserve=now && kubectl wait node/ip-10-250-0-12.eu-west-1.compute.internal --for=condition=Preserved --timeout=2m` against the shoot. That holds for 96h by default. Once the Node has been healthy for a minute, and no sooner, run `kubectl annotate node ip-10-250-0-12.eu-west-1.compute.internal node.machine.sapcloud.io/preserve-`. On an older Gardener, raise the pool's machineHealthTimeout in the Shoot.

machine/annotation-support-unknown:
  case: machine/release-newer-than-checked
  field: node.metadata.annotations["node.machine.sapcloud.io/disable-health-timeout"]
  message: MCM 0.63.0 is newer than any release checked, and may ignore the annotation as they all do. It would then replace Machine "pool-z1-a" 10m into the outage.
  remedy: Read its release notes. If plumbline-maintenance runs for this shoot (the method RENEW), only waive this rule. Otherwise remove the annotation. To save the VM on Gardener 1.147 or later, run `kubectl annotate node node-a --overwrite node.machine.sapcloud.io/preserve=now && kubectl wait node/node-a --for=condition=Preserved --timeout=2m` against the shoot. That holds for 96h by default. Once the Node has been healthy for a minute, and no sooner, run `kubectl annotate node node-a node.machine.sapcloud.io/preserve-`. On an older Gardener, raise the pool's machineHealthTimeout in the Shoot.

machine/annotation-value:
  case: machine/annotation-empty-value-suspends
  field: node.metadata.annotations["node.machine.sapcloud.io/disable-health-timeout"]
  message: The annotation's value "" counts as true, so the health timeout of Machine "pool-z1-a" is suspended.
  remedy: Write "true" or "false".

machine/clock-skew:
  case: machine/clock-behind-last-update
  field: machine.status.currentStatus.lastUpdateTime
  message: Machine "pool-z1-a" has a time in the future, 2026-09-14T11:00:00Z, while now is 2026-09-14T10:00:00Z. Its timeouts will run late.
  remedy: Fix the clock, or the value given as now.

machine/condition-never-matches:
  case: machine-files/multi-document-at-deadline
  field: spec.nodeConditions
  message: 'The condition " DiskPressure" will never count against Machine "batch-z1-7d9c5-m3r8t": MCM takes the spaces for part of its name.'
  remedy: Remove the spaces from the list.

machine/creation-annotation-ignored:
  case: machine/effective-creation-timeout-unreleased
  field: machine.metadata.annotations["node.machine.sapcloud.io/effective-creation-timeout"]
  message: MCM 0.62.1 ignores the annotation that gives Machine "pool-z1-a" a creation timeout of 45m.
  remedy: 'Set creationTimeout: 45m in the MachineDeployment''s template, and remove the annotation.'

machine/creation-annotation-invalid:
  case: machine/effective-creation-timeout-unparsable
  field: machine.metadata.annotations["node.machine.sapcloud.io/effective-creation-timeout"]
  message: 'Machine "pool-z1-a" keeps a creation timeout of 10m: its annotation''s value "45" is not a duration.'
  remedy: Write a Go duration, such as "30m".

machine/creation-overdue:
  case: machine/no-phase-overdue
  field: machine.status.currentStatus.phase
  message: Machine "pool-z1-a" should have joined by 2026-09-13T17:39:30Z, but its VM has not even been created.
  remedy: Read the provider's error in status.lastOperation, then run `kubectl delete machines.machine.sapcloud.io pool-z1-a -n NAMESPACE --context SEED_CONTEXT`. On MCM 0.62.0, upgrade to 0.62.1.

machine/creation-timeout-late:
  case: machine/creation-timeout-late-on-old-release
  field: machine.status.currentStatus.lastUpdateTime
  message: MCM 0.59.2 counts the creation timeout from the last status update, so it will not fail Machine "pool-z1-a" before 2026-09-14T10:19:00Z.
  remedy: Run `kubectl delete machines.machine.sapcloud.io pool-z1-a -n NAMESPACE --context SEED_CONTEXT`, or upgrade to MCM 0.60.0 or later.

machine/deletion-overdue:
  case: field/deletion-past-the-drain-timeout
  field: metadata.deletionTimestamp
  message: Machine "web-z1-a" has been in deletion since 2026-09-14T09:00:00Z, longer than its drain timeout of 2h.
  remedy: 'Read what holds it in status.lastOperation: `kubectl describe machines.machine.sapcloud.io web-z1-a -n shoot--demo--web --context SEED_CONTEXT`. Don''t remove its finalizer: the VM would be left running.'

machine/deletion-requested:
  case: machine/trigger-deletion-beats-annotation
  field: node.metadata
  message: 'Machine "pool-z1-a" is to be deleted: that was asked for through its Node.'
  remedy: None needed. A suspension does not stop a deletion.

machine/disable-ignored:
  case: machine/disabled-by-spec-on-old-release
  field: machine.spec.disableHealthTimeout
  message: MCM 0.57.2 ignores disableHealthTimeout, and will replace Machine "pool-z1-a" 10m into an outage.
  remedy: Raise healthTimeout in its place, or upgrade to MCM 0.58.0 or later.

machine/failed:
  case: machine-files/one-list-replacement-never-joins
  field: status.currentStatus.phase
  message: 'Machine "default-worker-z1-6b8f4-v2c6m" is still Pending and overdue: its creation timeout of 20m ran out at 2026-09-14T10:18:00Z, and it has no Node. MCM may take another minute to mark it Failed, and then replaces its VM.'
  remedy: Find the cause with `kubectl describe machines.machine.sapcloud.io default-worker-z1-6b8f4-v2c6m -n default --context SEED_CONTEXT`. If its Nodes need longer to join, raise the pool's machineCreationTimeout.

machine/failed-preserved:
  case: machine/failed-and-preserved
  field: machine.status.currentStatus.phase
  message: 'Machine "pool-z1-a" is Failed, but its VM is preserved until 2026-09-15T10:00:00Z: its Node reports "Ready=Unknown", "DiskPressure=Unknown".'
  remedy: Repair the Node before the preservation ends. Annotating the Node again does not extend a preservation. For more time, move status.currentStatus.preserveExpiryTime with `kubectl edit --subresource=status machines.machine.sapcloud.io pool-z1-a -n NAMESPACE --context SEED_CONTEXT`. To give the VM up, run `kubectl annotate --overwrite node node-a node.machine.sapcloud.io/preserve=false --context SHOOT_CONTEXT`.

machine/in-place-failure-not-replaced:
  case: machine/in-place-failed-times-out
  field: machine.status.currentStatus.phase
  message: 'MCM 0.62.1 will never replace Machine "pool-z1-a": after a failed in-place update it counts the Machine as being replaced already, and waits for it.'
  remedy: Run `kubectl delete machines.machine.sapcloud.io pool-z1-a -n NAMESPACE --context SEED_CONTEXT`. No release up to 0.62.1 fixes this.

machine/node-not-joined:
  case: kinds/shoot-and-nodes-that-nothing-threatens
  field: metadata.name
  message: Node "other-1" reports "Ready=Unknown", but what MCM will do with it was not checked. Its Machine was not given, and no Shoot has a pool "web" and a status.technicalID that fit the name of that Machine.
  remedy: Give `kubectl get shoot NAME -o yaml` from the garden cluster, or give `kubectl get machines -o yaml` from the shoot's namespace in the control cluster.

machine/node-orphaned:
  case: field/node-left-behind
  field: metadata.annotations["node.machine.sapcloud.io/not-managed-by-mcm"]
  message: MCM has found no Machine for Node "node-b", so nothing will repair, replace or delete it.
  remedy: Find out whether its VM still exists and runs pods. Only if it is gone, run `kubectl delete node node-b --context SHOOT_CONTEXT`.

machine/node-unhealthy:
  case: kinds/shoot-and-a-node-that-is-down
  field: status.conditions[0]
  message: 'MCM will replace the VM of Node "web-2" at about 2026-09-14T09:45:00Z, unless something holds it: its Node reports "Ready=Unknown".'
  remedy: Repair the Node. To keep the VM meanwhile, run `kubectl annotate node web-2 --overwrite node.machine.sapcloud.io/preserve=now && kubectl wait node/web-2 --for=condition=Preserved --timeout=2m` against the shoot. That holds for 96h by default. Once the Node has been healthy for a minute, and no sooner, run `kubectl annotate node web-2 node.machine.sapcloud.io/preserve-`.

machine/not-evaluated:
  case: machine-files/no-nodes-given
  field: metadata.name
  message: '"Machine/shoot--demo--shop-worker-z1-6b8f4-k7x2p" was not checked: no Node that was given is known to be its Node "ip-10-250-0-11.eu-west-1.compute.internal", and no list is known to be the whole of its cluster''s.'
  remedy: Also give the whole of `kubectl get nodes -o yaml` from this shoot's cluster, in the Machine's folder.

machine/pool-key-unknown:
  case: kinds/shoot-uses-the-machines-key-and-annotates-a-pool
  field: spec.provider.workers[0].machineControllerManager.healthTimeout
  message: Gardener has no key healthTimeout there, so it will refuse this Shoot or drop the setting of pool "web".
  remedy: Write it as machineHealthTimeout.

machine/pool-setting-refused:
  case: kinds/shoot-disables-timeout-on-rolling-pool
  field: spec.provider.workers[0].machineControllerManager.disableHealthTimeout
  message: 'Gardener will refuse this Shoot: pool "web" has rolling updates, and only an in-place pool may disable its health timeout.'
  remedy: Remove it; an existing pool cannot switch to in-place updates. For a planned outage on Gardener 1.147 or later, run `kubectl annotate node NODE --overwrite node.machine.sapcloud.io/preserve=now && kubectl wait node/NODE --for=condition=Preserved --timeout=2m` against the shoot. That holds for 96h by default. Once the Node has been healthy for a minute, and no sooner, run `kubectl annotate node NODE node.machine.sapcloud.io/preserve-`. On an older Gardener, raise the pool's machineHealthTimeout in the Shoot.

machine/pool-timeout-off:
  case: kinds/shoot-healthy
  field: spec.provider.workers[2].updateStrategy
  message: The health timeout of pool "metal" is off, so no broken VM of it is replaced.
  remedy: 'If that is unwanted, write disableHealthTimeout: false under machineControllerManager. Wait until none of its VMs is down for maintenance: whatever is overdue is replaced at once.'

machine/preserve-ignored:
  case: machine.cases/preservation-asked-of-an-old-mcm
  field: node.metadata.annotations["node.machine.sapcloud.io/preserve"]
  message: 'MCM 0.61.3 cannot preserve a Machine, so the annotation protects nothing: MCM will replace Machine "m" 10m into an outage.'
  remedy: Remove the annotation. For a planned outage, raise the health timeout past the end of the outage. That is the pool's machineHealthTimeout in the Shoot, or without Gardener healthTimeout in the MachineDeployment's template. Lower it only once the Node is back.

machine/preserve-unavailable:
  case: kinds/preserve-on-an-older-release
  field: mcmVersion
  message: 'MCM 0.61.3 cannot preserve a Machine: it would pass over the annotation, and replace the VM.'
  remedy: Upgrade to MCM 0.62.0 or later, which comes with Gardener 1.147. Until then, raise the health timeout past the end of the outage. That is the pool's machineHealthTimeout in the Shoot, or without Gardener healthTimeout in the MachineDeployment's template. Lower it only once the Node is back.

machine/ready-in-conditions:
  case: machine/ready-in-condition-list
  field: settings.nodeConditions
  message: 'MCM will take Machine "pool-z1-a" for unhealthy: the list of conditions that must be False has Ready, which healthy Nodes have as True.'
  remedy: Remove Ready from the list. MCM always checks that a Node is ready.

machine/release-lacks-guard:
  case: machine/release-without-meltdown-guard
  field: mcmVersion
  message: MCM 0.43.1 will replace Machine "pool-z1-a" without waiting for its siblings.
  remedy: Upgrade to MCM 0.49.0 or later.

machine/replacement-blocked:
  case: machine-files/one-list-replacement-under-way
  field: status.currentStatus.phase
  message: Machine "default-worker-z1-6b8f4-d4hn8" passed its deadline of 2026-09-14T09:45:00Z (its Node reports "DiskPressure=Unknown", "Ready=Unknown"), but will not be replaced before "default-worker-z1-6b8f4-v2c6m" (phase "Pending") has settled.
  remedy: 'Let those Machines finish, or replace this one now: `kubectl delete machines.machine.sapcloud.io default-worker-z1-6b8f4-d4hn8 -n default --context SEED_CONTEXT`. To save the VM on Gardener 1.147 or later, run `kubectl annotate node ip-10-250-0-21.eu-west-1.compute.internal --overwrite node.machine.sapcloud.io/preserve=now && kubectl wait node/ip-10-250-0-21.eu-west-1.compute.internal --for=condition=Preserved --timeout=2m` against the shoot. That holds for 96h by default. Once the Node has been healthy for a minute, and no sooner, run `kubectl annotate node ip-10-250-0-21.eu-west-1.compute.internal node.machine.sapcloud.io/preserve-`. On an older Gardener, raise the pool''s machineHealthTimeout in the Shoot.'

machine/stuck-after-update:
  case: machine/in-place-successful-but-unhealthy
  field: machine.status.currentStatus.phase
  message: Machine "pool-z1-a" finished its in-place update at 2026-09-14T09:49:59Z, but its Node reports "Ready=Unknown", "DiskPressure=Unknown". No timeout runs in this phase, and it blocks the replacement of its siblings.
  remedy: 'Repair the Node, or replace the Machine: `kubectl delete machines.machine.sapcloud.io pool-z1-a -n NAMESPACE --context SEED_CONTEXT`.'

machine/suspended:
  case: machine-files/maintenance-on-assumed-release
  field: metadata.annotations["node.machine.sapcloud.io/disable-health-timeout"]
  message: The health timeout of Machine "shoot--demo--shop-worker-z1-6b8f4-q9wzt" is suspended, since 2026-09-14T07:55:00Z, but only for a controller that obeys Plumbline, such as plumbline-maintenance. MCM itself, up to 0.62.1, ignores the annotation, and replaces the Machine if a health timeout is running and runs out.
  remedy: 'After the maintenance: `kubectl annotate node ip-10-250-0-12.eu-west-1.compute.internal node.machine.sapcloud.io/disable-health-timeout- --context SHOOT_CONTEXT`.'

machine/suspended-node-gone:
  case: machine-files/node-vanished-during-maintenance
  field: metadata.labels.node
  message: The Node of Machine "shoot--demo--shop-worker-z1-6b8f4-q9wzt" vanished during its suspension, which ends the suspension. From 0.61.0 MCM deletes a Machine with its Node.
  remedy: Bring the Node back. Stop whatever deletes the Nodes of stopped VMs.

machine/suspended-too-long:
  case: machine-files/maintenance-forgotten
  field: metadata.annotations["node.machine.sapcloud.io/disable-health-timeout"]
  message: Machine "shoot--demo--shop-worker-z1-6b8f4-q9wzt" has had no health timeout since 2026-09-14T07:55:00Z, for more than 24h. While a controller obeys the annotation, nothing will replace it, however broken it is.
  remedy: If that was forgotten, run `kubectl annotate node ip-10-250-0-12.eu-west-1.compute.internal node.machine.sapcloud.io/disable-health-timeout- --context SHOOT_CONTEXT`. Otherwise raise suspensionWarnAfter, or --suspension-warn-after.

machine/terminating-not-deleted:
  case: field/terminating-but-never-deleted
  field: status.currentStatus.phase
  message: Machine "web-z1-a" is Terminating, but nothing has deleted it. MCM never finishes such a Machine, and it blocks the replacement of its siblings.
  remedy: If its VM may go, run `kubectl delete machines.machine.sapcloud.io web-z1-a -n shoot--demo--web --context SEED_CONTEXT`.

machine/terminating-unhealthy:
  case: machine/rolling-update-deletes-annotated-machine
  field: machine.status.currentStatus.phase
  message: 'Machine "pool-z1-a" is Terminating, probably for bad health: its Node reported "Ready=Unknown", "DiskPressure=Unknown". Its VM is being deleted, and nothing stops that now.'
  remedy: Find out why the Node was down before its replacement fails too. If the outage was planned, protect the VM first next time.

machine/timeout-invalid:
  case: check.shoots/deployment-timeouts-that-are-no-durations
  field: spec.template.spec.healthTimeout
  message: 'MCM cannot read MachineDeployment "web-z1": its healthTimeout is "2d", which is no duration.'
  remedy: Write it with the units h, m or s, such as "48h" or "10m".

machine/timeout-not-positive:
  case: machine/zero-health-timeout-means-at-once
  field: machine.spec.healthTimeout
  message: Machine "pool-z1-a" has a timeout of 0s, which means at once, not never.
  remedy: Give a positive duration; for never, a long one such as 8760h.

machine/trigger-deletion-ignored:
  case: machine/trigger-deletion-removed-in-0-61
  field: node.metadata
  message: 'MCM 0.61.0 will not delete Machine "pool-z1-a": it does not know the way in which the Node asks for that.'
  remedy: Run `kubectl delete machines.machine.sapcloud.io pool-z1-a -n NAMESPACE --context SEED_CONTEXT`.

machine/unhealthy:
  case: machine-files/maintenance-over-timeout-restarts
  field: status.currentStatus.phase
  message: 'Machine "shoot--demo--shop-worker-z1-6b8f4-q9wzt" will be marked Failed after 2026-09-14T10:10:00Z unless it recovers: its Node reports "DiskPressure=Unknown", "Ready=Unknown".'
  remedy: Repair the Node by then. To keep the VM for longer on Gardener 1.147 or later, run `kubectl annotate node ip-10-250-0-12.eu-west-1.compute.internal --overwrite node.machine.sapcloud.io/preserve=now && kubectl wait node/ip-10-250-0-12.eu-west-1.compute.internal --for=condition=Preserved --timeout=2m` against the shoot. That holds for 96h by default. Once the Node has been healthy for a minute, and no sooner, run `kubectl annotate node ip-10-250-0-12.eu-west-1.compute.internal node.machine.sapcloud.io/preserve-`. On an older Gardener, raise the pool's machineHealthTimeout in the Shoot.

nth/aws-only:
  case: input-files/unreadable-file-hides-no-other
  field: spec.nodeTerminationHandler
  message: 'kOps will refuse this cluster, which runs on "gce": "node termination handler supports only AWS".'
  remedy: 'Delete the nodeTerminationHandler block; enabled: false is not enough.'

nth/block-misplaced:
  case: nth-files/misplaced-v1alpha3
  field: spec.nodeTerminationHandler
  message: 'kOps will ignore this whole block: a v1alpha3 Cluster has no spec.nodeTerminationHandler.'
  remedy: Move the block to spec.cloudProvider.aws.nodeTerminationHandler.

nth/karpenter-blocks-upgrade:
  case: nth-files/karpenter-on-1-33-0
  field: spec.nodeTerminationHandler
  message: NTH runs beside Karpenter on kOps 1.33.0. From 1.34.0 kOps refuses a block that enables NTH, and drops NTH where there is no block.
  remedy: Plan other interruption handling before you upgrade to kOps 1.34.0.

nth/karpenter-conflict:
  case: nth-files/karpenter
  field: spec.nodeTerminationHandler
  message: 'kOps 1.36.2 will refuse this cluster, which enables both NTH and Karpenter: NTH "cannot be used in conjunction with Karpenter".'
  remedy: 'Set enabled: false in nodeTerminationHandler, or delete the block. Nothing then drains a node on a Spot notice.'

nth/karpenter-no-interruption-handling:
  case: nth/karpenter-no-block
  field: nodeTerminationHandler
  message: NTH is off and kOps gives Karpenter no interruption queue, so nothing will drain a node on a Spot interruption notice.
  remedy: If you use Spot instances, set up an interruption queue for Karpenter yourself.

nth/kops-blanks-managed-tag:
  case: field/managed-tag-blanks-cluster-tag
  field: spec.nodeTerminationHandler.managedASGTag
  message: kOps 1.30.3 will empty the value of the groups' tag "kubernetes.io/cluster/shop.example.com", because managedASGTag names it.
  remedy: Delete managedASGTag, or upgrade to kOps 1.30.4 or later.

nth/kops-drops-field:
  case: nth/out-of-service-dropped-on-1-33-0
  field: nodeTerminationHandler.enableOutOfServiceTaint
  message: kOps 1.33.0 does not know enableOutOfServiceTaint and will drop it without a word, so the setting has no effect.
  remedy: Upgrade to kOps 1.36.0 or later, or delete enableOutOfServiceTaint.

nth/kops-rejects-scheduled-draining-off:
  case: input-files/fragment-with-places
  field: nodeTerminationHandler.enableScheduledEventDraining
  message: 'kOps 1.28.4 will refuse this cluster, although the setting is harmless: "scheduled event draining cannot be disabled in Queue Processor mode".'
  remedy: Delete enableScheduledEventDraining, which changes no behaviour, or upgrade to kOps 1.36.0 or later.

nth/kops-too-old:
  case: nth/too-old
  field: kopsVersion
  message: kOps 1.25.4 is older than 1.26.0, the oldest release modelled. This answer is for 1.36.2 and may not hold.
  remedy: Upgrade kOps. Before 1.26 the default mode was IMDS, and queue mode always drained on a rebalance recommendation.

nth/kops-version-unknown:
  case: nth-files/scheduled-off
  field: kopsVersion
  message: No kOps release was named, so 1.36.2 was assumed. Every release from 1.26.0 to 1.35.x refuses this block.
  remedy: 'Name the release that `kops version` prints: kopsVersion, or --kops-version.'

nth/managed-tag-invalid:
  case: nth/tag-empty
  field: nodeTerminationHandler.managedASGTag
  message: 'managedASGTag "" is empty: kOps will tag no instance, NTH will look for its default tag, and no node will be drained.'
  remedy: Delete managedASGTag, or give a plain tag key such as aws-node-termination-handler/managed.

nth/memory-limit-below-request:
  case: nth/limit-below-default-request
  field: nodeTerminationHandler.memoryLimit
  message: 'Kubernetes will refuse NTH''s pod, so no node will be drained: memoryLimit "32Mi" is below memoryRequest "64Mi".'
  remedy: Raise memoryLimit, or lower memoryRequest.

nth/out-of-service-on-cordon:
  case: nth/imds-out-of-service-on-cordon
  field: nodeTerminationHandler.enableOutOfServiceTaint
  message: A rebalance recommendation is meant only to cordon the node, but the out-of-service taint is NoExecute and will throw the pods off a healthy node.
  remedy: 'Set enableOutOfServiceTaint: false, or set enableRebalanceMonitoring: false, or drain properly with enableRebalanceDraining: true.'

nth/quantity-invalid:
  case: nth/quantity-mb
  field: nodeTerminationHandler.memoryRequest
  message: 'kOps will refuse this cluster: memoryRequest "64MB" is not a Kubernetes quantity.'
  remedy: 'Write it like memoryRequest: 64Mi.'

nth/quantity-unit:
  case: nth/cpu-in-cores
  field: nodeTerminationHandler.cpuRequest
  message: cpuRequest "200" asks for ten or more whole cores, so NTH's pod may never be scheduled.
  remedy: 'If you meant millicores, add the unit, as in cpuRequest: 50m.'

nth/rebalance-cordon-unsupported:
  case: nth-files/json-manifest
  field: spec.nodeTerminationHandler.enableRebalanceMonitoring
  message: 'kOps will refuse this cluster, which monitors rebalance recommendations without draining: "rebalance events can only drain in Queue Processor mode".'
  remedy: 'Delete enableRebalanceMonitoring, or add enableRebalanceDraining: true. To cordon only, select IMDS mode with enableSQSTerminationDraining: false.'

nth/rebalance-leaves-cordoned:
  case: nth-files/imds-v1alpha3
  field: spec.cloudProvider.aws.nodeTerminationHandler.enableRebalanceMonitoring
  message: NTH will cordon a node on a rebalance recommendation, and never uncordon it. If EC2 does not reclaim the instance, the node keeps its pods and takes no new ones.
  remedy: Watch for nodes that stay SchedulingDisabled, and uncordon or replace them. To leave such nodes in service, delete enableRebalanceMonitoring.

nth/scheduled-draining-ignored:
  case: input-files/fragment-with-places
  field: nodeTerminationHandler.enableScheduledEventDraining
  message: 'Nodes will still be drained before EC2 scheduled maintenance: enableScheduledEventDraining: false has no effect in Queue Processor mode.'
  remedy: 'Delete enableScheduledEventDraining. To really skip these events, select IMDS mode with enableSQSTerminationDraining: false.'

nth/setting-unused:
  case: nth/imds-ignores-managed-tag
  field: nodeTerminationHandler.managedASGTag
  message: managedASGTag has no effect in IMDS mode.
  remedy: Delete managedASGTag.

nth/spot-draining-required:
  case: nth-files/helm-spelling
  field: spec.nodeTerminationHandler.enableSpotInterruptionDraining
  message: 'kOps will refuse this cluster: "spot interruption draining cannot be disabled in Queue Processor mode".'
  remedy: 'Delete enableSpotInterruptionDraining, or select IMDS mode with enableSQSTerminationDraining: false.'

nth/unknown-field:
  case: nth-files/helm-spelling
  field: spec.nodeTerminationHandler.enableSqsTerminationDraining
  message: kOps has no key "enableSqsTerminationDraining" in nodeTerminationHandler and will drop it without a word.
  remedy: Rename it to enableSQSTerminationDraining (letter case counts), or delete it.

nth/webhook-template-quote:
  case: nth/webhook-template-apostrophe
  field: nodeTerminationHandler.webhookTemplate
  message: '`kops update cluster` will fail on its own YAML: webhookTemplate holds an apostrophe, and kOps pastes it between single quotes.'
  remedy: 'Double each apostrophe in webhookTemplate: write '''' for '', or four of them if your YAML has the value in single quotes.'

nth/webhook-template-unused:
  case: nth/webhook-template-without-url
  field: nodeTerminationHandler.webhookTemplate
  message: 'NTH will post nothing: there is a webhookTemplate but no webhookURL.'
  remedy: Set webhookURL, or delete webhookTemplate.

nth/webhook-url-invalid:
  case: nth/webhook-url-without-scheme
  field: nodeTerminationHandler.webhookURL
  message: 'NTH''s notifications will not arrive: webhookURL starts with neither http:// nor https://.'
  remedy: Give the whole URL, starting with https://.

nth/wrong-type:
  case: nth-files/quoted-boolean
  field: spec.nodeTerminationHandler.enabled
  message: 'kOps will refuse this manifest with "cannot unmarshal": enabled must be true or false, but is a string.'
  remedy: Write enabled as true or false. Booleans and numbers take no quotes.

release/unverified:
  case: eks/provider-newer-than-checked
  field: providerVersion
  message: hashicorp/aws 7.1.0 is newer than 6.46.0, the newest release that these rules were verified against, so it may behave differently.
  remedy: Read its release notes, or upgrade Plumbline.

replicas/control-plane-size:
  case: replicas-files/scaled-control-plane
  field: spec.maxSize
  message: 'kOps will refuse control-plane group "control-plane-us-east-1a", whose maxSize is 3: it "must have maxSize set to 1".'
  remedy: 'Make one group with minSize: 1 and maxSize: 1 for each machine, each with its own etcd members. The groups may share a zone.'

replicas/etcd-even:
  case: replicas/etcd-of-two
  field: etcdMemberGroups
  message: 'kOps will refuse this cluster, whose etcd members are in 2 groups: "Should be an odd number".'
  remedy: Use 1, 3 or 5 control-plane groups, each with a member in every etcd cluster.

replicas/filter-roles-ignored:
  case: replicas/names-beat-roles
  field: filter.instanceGroupRoles
  message: kOps will ignore --instance-group-roles "control-plane", because --instance-group is given too.
  remedy: 'Name every group that is meant in one flag: `--instance-group control-plane-a,control-plane-b,control-plane-c,nodes-a`.'

replicas/filter-selects-nothing:
  case: replicas-files/split-files-typo
  field: instanceGroups
  message: --instance-group "node" selects no group, so kOps will update none, yet it will still rewrite the cluster's addons.
  remedy: Correct the filter. To update all groups, drop it. If you are upgrading Kubernetes itself, update and roll the control plane before the other groups. kOps' upgrade guide warns that newer kubelets can crash under an older one.

replicas/filter-unknown-group:
  case: replicas-files/split-files-typo
  field: instanceGroups
  message: 'kOps will skip --instance-group "node" without a word: the cluster has no such group.'
  remedy: Correct the name. The cluster's groups are "batch", "control-plane-us-east-1a", "control-plane-us-east-1b", "control-plane-us-east-1c", "nodes".

replicas/filter-unknown-role:
  case: replicas/filter-role-unknown
  field: filter.instanceGroupRoles
  message: 'kOps will skip --instance-group-roles "worker" without a word: there is no such role.'
  remedy: Use control-plane, apiserver, node or bastion.

replicas/filter-would-scale-down:
  case: nth-files/scheduled-off-on-1-33-0
  field: kopsVersion
  message: With a filter that selects fewer than two control-plane groups, kOps 1.33.0 would cut aws-node-termination-handler, ebs-csi-controller from 2 replicas to 1.
  remedy: Upgrade to kOps 1.34.3, or 1.35.1 or later. Do so before you limit `kops update cluster` to some groups.

replicas/group-not-in-etcd:
  case: replicas/group-absent-from-etcd
  field: instanceGroups[1].name
  message: 'kOps will refuse this cluster: control-plane group "control-plane-b" "must have a member in etcd cluster".'
  remedy: Add a member for the group to every entry of spec.etcdClusters, keeping their number odd, or correct the group's name.

replicas/groups-inferred:
  case: input-files/unreadable-file-hides-no-other
  field: spec.etcdClusters
  message: The etcd members name groups that were not given ("control-plane-us-east1-b"); they were counted as control-plane groups.
  remedy: 'Pass all of the cluster''s groups: `kops get all -o yaml` prints them.'

replicas/groups-missing:
  case: replicas-files/workers-alone-filtered
  field: metadata.name
  message: These groups came without a Cluster that lists its etcd members, so other groups may be missing, and with them what --instance-group "nodes" would do to them.
  remedy: 'Pass all of the cluster''s groups: `kops get all -o yaml` prints them.'

replicas/kops-deletes-node-pools:
  case: replicas-files/karpenter-reconcile
  field: instanceGroupRoles
  message: kOps 1.36.2 will prune the Karpenter NodePools of "spot", which --instance-group-roles "apiserver", "control-plane" leaves out, and Karpenter removes the nodes of a deleted NodePool.
  remedy: Select these groups too, with `--instance-group control-plane-us-east-1a,control-plane-us-east-1b,control-plane-us-east-1c,spot`, or drop the filter. No kOps release fixes this, and `kops reconcile cluster` starts with such a filter. To upgrade Kubernetes, take these steps instead. (1) Run `kops update cluster --name shop.example.com -v 2`. Go on only if it logs "found control plane running version" with the old version, or newer kubelets can crash. (2) Run `kops update cluster --name shop.example.com --yes`, which keeps the nodes at that version. (3) Run `kops rolling-update cluster --name shop.example.com --instance-group-roles control-plane,apiserver --yes`. (4) Repeat step 2, and run `kops rolling-update cluster --name shop.example.com --yes`.

replicas/kops-drops-autoscaler-groups:
  case: replicas-files/ha-one-group-on-1-33-0
  field: instanceGroups
  message: 'Cluster Autoscaler will stop scaling "batch": with --instance-group "nodes", kOps tells it only of the selected groups.'
  remedy: Follow soon with `kops update cluster --name shop.example.com --yes`, or drop the filter. No kOps release fixes this. If you are upgrading Kubernetes itself, update and roll the control plane before the other groups. kOps' upgrade guide warns that newer kubelets can crash under an older one.

replicas/kops-fails-on-apiserver-filter:
  case: replicas/apiserver-role-only
  field: filter.instanceGroupRoles
  message: '`kops update cluster` will fail with "unable to find task": --instance-group-roles "apiserver" selects an API server group but no control-plane group.'
  remedy: 'Select the control-plane groups too: `--instance-group api,control-plane-a,control-plane-b,control-plane-c`.'

replicas/kops-lacks-filter:
  case: replicas/worker-filter-on-1-30-4
  field: filter.instanceGroups
  message: '`kops update cluster` will fail: kOps 1.30.4 has no flag to limit it to some groups.'
  remedy: Drop the filter, or upgrade to kOps 1.34.3, or 1.35.1 or later.

replicas/kops-scales-down:
  case: replicas-files/ha-one-group-on-1-33-0
  field: instanceGroups
  message: 'kOps 1.33.0 will cut aws-load-balancer-controller, aws-node-termination-handler, cilium-operator, cluster-autoscaler, ebs-csi-controller from 2 replicas to 1: with --instance-group "nodes" it counts 0 of the cluster''s 3 control-plane groups.'
  remedy: Upgrade to kOps 1.34.3, or 1.35.1 or later. Until then select the control plane too, with `--instance-group control-plane-us-east-1a,control-plane-us-east-1b,control-plane-us-east-1c,nodes`, or drop the filter. `kops update cluster --name shop.example.com --yes` repairs the damage. If you are upgrading Kubernetes itself, update and roll the control plane before the other groups. kOps' upgrade guide warns that newer kubelets can crash under an older one.

replicas/kops-version-unknown:
  case: replicas/worker-filter-no-release
  field: kopsVersion
  message: No kOps release was named, so 1.36.2 was assumed. With this filter, kOps 1.31.0 to 1.34.2, and 1.35.0, would cut the cluster's controllers from 2 replicas to 1.
  remedy: 'Name the release that `kops version` prints: kopsVersion, or --kops-version.'

replicas/no-control-plane:
  case: replicas/workers-only
  field: instanceGroups
  message: None of the groups is a control-plane group. kOps refuses such a cluster; more likely the list was filtered, and the replica count is then wrong.
  remedy: 'Do not act on replicas. Pass all of the cluster''s groups: `kops get all -o yaml` prints them.'

replicas/nth-rollout-stalls:
  case: field/nth-rollout-stalls-on-one-control-plane
  field: ''
  message: 'A change to Node Termination Handler will not roll out: it holds host ports on the only control-plane node, so its new pod stays Pending.'
  remedy: After such a change, delete the old aws-node-termination-handler pod in kube-system.

replicas/role-invalid:
  case: replicas-files/v1alpha3-master
  field: spec.role
  message: 'kOps will refuse group "control-plane-us-east-1a": the role Master exists only in v1alpha2.'
  remedy: 'Write role: ControlPlane.'

replicas/second-replica-pending:
  case: replicas/one-worker-two-replicas
  field: instanceGroups[3].maxSize
  message: 'One replica of each controller will stay Pending: the two must run on different workers, and the cluster has room for only one, in group "nodes".'
  remedy: 'Run a second worker: set minSize: 2 and maxSize: 2.'

terraform/environment-removed:
  case: check.base/an-environment-is-deleted
  field: ''
  message: The variable file "demo.tfvars" is deleted. What was applied with it keeps running.
  remedy: If that is meant to go, run `terraform destroy` with the file first.

terraform/if-created:
  case: terraform-files/alone-may-already-exist
  field: bootstrap_self_managed_addons
  message: If this is yet to be created, eks/provider-bootstrap-default applies. hashicorp/aws 6.46.0 will send bootstrapSelfManagedAddons true, its default, and EKS will refuse to create cluster "demo" with Auto Mode.
  remedy: Change nothing for this if it exists already. To know, give its state (`terraform state pull > state.json`), or --assume-new if it is new.

terraform/may-disrupt:
  case: disruption.terraform/eks-rolls-back-one-minor
  field: after.version
  message: 'EKS may refuse to take the cluster from "1.32" to "1.31": it rolls back only within seven days of an upgrade.'
  remedy: If the upgrade is older than that, put the version back.

terraform/no-state:
  case: terraform-files/alone-may-already-exist
  field: ''
  message: This root has no state among the files, so changes to what exists were not judged.
  remedy: 'Run `terraform state pull > state.json` in its folder, and check again. State holds secrets: don''t commit it.'

terraform/not-checked:
  case: terraform-files/role-from-unset-variable
  field: compute_config.node_role_arn
  message: '"compute_config.node_role_arn" of "aws_eks_cluster.this" was passed over: it depends on "var.node_role", which has no value.'
  remedy: 'Give the value with --var-file or --var, or give a plan: `terraform plan -out=tfplan && terraform show -json tfplan > plan.json`.'

terraform/not-compared:
  case: terraform-files/pasted-resource-with-values-and-state
  field: name
  message: 'In this root, source leaves 1 value unknown that could replace or roll something, so state was not compared there: "name".'
  remedy: 'To have them compared, give a plan: `terraform plan -out=tfplan && terraform show -json tfplan > plan.json`.'

terraform/not-evaluated:
  case: terraform-files/pasted-resource-alone
  field: compute_config
  message: '"compute_config" of "aws_eks_cluster.this" could not be judged, so the run is incomplete: it depends on "var.platform", which has no value.'
  remedy: 'Give the value with --var-file or --var, or give a plan: `terraform plan -out=tfplan && terraform show -json tfplan > plan.json`.'

terraform/release-assumed:
  case: check.terraform/module-release-assumed
  field: ''
  message: This assumes release 20.37.2 of terraform-aws-modules/eks, the newest that the call allows. Others may get another answer.
  remedy: Pin its version, or run `terraform init -backend=false` so that the release is known.

terraform/version-conflict:
  case: check.releases/eks-module-newest
  field: cluster_name
  message: 'Terraform will stop with "Unsupported argument": release 21.19.0 of terraform-aws-modules/eks, the newest that the call allows, has no input "cluster_name".'
  remedy: Rename it to "name", and read the module's upgrade guide. Or give the call the version that it was written for, which changes nothing that runs.

upgrade/current-unknown:
  case: upgrade.cases/current-unknown
  field: kopsVersion
  message: The release of kOps in use is not known, so no later one was compared with it.
  remedy: 'Name it with --kops-version, or as kopsVersion in the options or in .plumbline.yaml: `kops version` prints it.'

upgrade/downgrade:
  case: upgrade.cases/downgrade-is-not-compared
  field: targets.kopsVersion
  message: kOps 1.27.0 is older than 1.33.0, which is in use. A downgrade is not compared.
  remedy: To see what that release does with these files, run `plumbline check --kops-version 1.27.0`.

upgrade/nth-changes:
  case: upgrade.cases/karpenter-loses-nth
  field: spec.nodeTerminationHandler
  message: kOps 1.34.0 will remove the Node Termination Handler without a word, since Karpenter is enabled. Nothing then drains a node on a Spot, maintenance or Auto Scaling event.
  remedy: 'No setting keeps NTH beside Karpenter. First give Karpenter an interruption queue, then add nodeTerminationHandler with enabled: false.'

upgrade/target-to-avoid:
  case: upgrade.cases/target-brings-an-error-back
  field: targets.googleProviderVersion
  message: hashicorp/google 6.2.0 has more errors for these files than 5.44.2, which lies on the way to it.
  remedy: Move to 5.44.2 instead, or to a later release that `plumbline upgrade` does not mark.

upgrade/target-unused:
  case: upgrade.cases/target-unused
  field: targets.mcmVersion
  message: 'Nothing was compared for machine-controller-manager 0.62.0: no object in these files depends on that tool''s release.'
  remedy: 'Give the files that it acts on, and with Terraform source its state: without that, a resource may show nothing to compare. Or leave out --to-mcm-version.'
