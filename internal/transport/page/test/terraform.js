// Small pieces of Terraform.

/** The value is an expression. */
export const nodeGroup = (instanceType, name = "web") => `resource "aws_eks_node_group" "${name}" {
  cluster_name    = "shop"
  node_group_name = "${name}"
  instance_types  = [${instanceType}]
}
`;

/** The state of nodeGroup with m5.large. */
export const state = JSON.stringify({
  version: 4,
  terraform_version: "1.9.0",
  serial: 1,
  lineage: "a",
  resources: [
    {
      mode: "managed",
      type: "aws_eks_node_group",
      name: "web",
      instances: [{ attributes: { cluster_name: "shop", node_group_name: "web", instance_types: ["m5.large"] } }],
    },
  ],
});
