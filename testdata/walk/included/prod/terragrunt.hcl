include "eks" {
  path = find_in_parent_folders("eks.hcl")
}
