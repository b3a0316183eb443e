# OpenTofu only
