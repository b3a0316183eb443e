name: Gardener

landmarks:
  # From here a healthy Node has SystemdUnitsReady as True (read).
  has-systemd-condition: 1.141.0

behaviours:
  - name: validates-pool-timeouts
    does: refuses a pool's negative timeout, and inPlaceUpdateTimeout with rolling updates
    releases: [{from: 1.126.0}]
    evidence: read

  - name: has-preservation
    does: runs an MCM that can preserve a Machine
    releases: [{from: 1.147.0}]
    evidence: read
