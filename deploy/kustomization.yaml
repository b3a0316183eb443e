apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - services.yaml
  - disruption-budget.yaml
  - autoscaler.yaml
labels:
  - pairs:
      app.kubernetes.io/name: plumbline
    includeSelectors: true
images:
  # No image is published. Build the Dockerfile, push it, and set newName to where.
  - name: plumbline
    newTag: devel
