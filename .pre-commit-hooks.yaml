- id: plumbline
  name: plumbline check
  description: Says what will go wrong with kOps manifests, Terraform source and plans, and GKE or Gardener files.
  language: golang
  # The whole repository, not the changed files: a Cluster is judged together with its groups.
  entry: plumbline check --allow-empty .
  pass_filenames: false
  files: \.(ya?ml|json|tf|tofu|tfvars|lock\.hcl)$
