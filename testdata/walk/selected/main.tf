# Terraform has selected the workspace blue.
