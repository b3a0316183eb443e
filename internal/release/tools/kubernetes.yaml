name: Kubernetes

behaviours:
  - name: supports-auto-mode
    does: can run in Auto Mode
    releases: [{from: 1.29.0}]
    evidence: read
