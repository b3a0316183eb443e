# For PlanDisruption: one pool gets a larger volume, and another a new name.
kind: Shoot
before:
  metadata: {name: meadow, namespace: garden-acme}
  spec:
    provider:
      workers:
        - {name: web, volume: {size: 50Gi}}
        - {name: jobs, volume: {size: 50Gi}}
after:
  metadata: {name: meadow, namespace: garden-acme}
  spec:
    provider:
      workers:
        - {name: web, volume: {size: 80Gi}}
        - {name: batch, volume: {size: 50Gi}}
