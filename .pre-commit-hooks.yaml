- id: plumbline
  name: plumbline check
  description: Says what the changes that you are about to commit do to your EKS, GKE, kOps and Gardener clusters.
  language: golang
  # The whole repository, not the changed files: a module is judged with the roots that call it.
  entry: plumbline check --base HEAD .
  pass_filenames: false
  # No pattern of files would do. pre-commit matches no deleted file, and Terraform source may read a file of any name.
  always_run: true
