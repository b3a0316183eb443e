# For the control cluster. Set namespace to the shoot's; docs/maintenance.md has the steps.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: shoot--project--name
resources:
  - rbac.yaml
  - deployment.yaml
labels:
  - pairs:
      app.kubernetes.io/name: plumbline-maintenance
    includeSelectors: true
images:
  # No image is published. Build the Dockerfile's target "maintenance", push it, and set newName to where.
  - name: plumbline-maintenance
    newTag: devel
