# Options of the generated OpenAPI document.
openapiOptions:
  file:
    - file: plumbline/v1/finding.proto
      option:
        info:
          title: Plumbline
          description: Kubernetes cluster-lifecycle decisions for kOps, EKS, GKE and Gardener.
          version: v1
