rpc: Check
evidence: model-labelled
cases:
  - name: placeholder-is-no-new-value
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: meadow, namespace: garden-acme}
            spec:
              region: ${REGION}
              kubernetes: {version: 1.32.7}
              provider:
                type: aws
                workers:
                - name: web
                  machine: {type: m6i.large}
      base:
        files:
          - name: shoot.yaml
            text: |
              apiVersion: core.gardener.cloud/v1beta1
              kind: Shoot
              metadata: {name: meadow, namespace: garden-acme}
              spec:
                region: eu-north-1
                kubernetes: {version: 1.32.7}
                provider:
                  type: aws
                  workers:
                  - name: web
                    machine: {type: m6i.large}
    expect: {verdict: VERDICT_PASS, findings: [{rule: input/not-compared}]}
    rules: []

  - name: namesakes-move-and-change
    request:
      files:
        - name: live/shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: meadow, namespace: garden-acme}
            spec:
              region: eu-north-1
              kubernetes: {version: 1.32.7}
              provider:
                type: aws
                workers:
                - name: web
                  machine: {type: m7i.large}
      base:
        files:
          - name: prod/shoot.yaml
            text: |
              apiVersion: core.gardener.cloud/v1beta1
              kind: Shoot
              metadata: {name: meadow, namespace: garden-acme}
              spec:
                region: eu-north-1
                kubernetes: {version: 1.32.7}
                provider:
                  type: aws
                  workers:
                  - name: web
                    machine: {type: m6i.large}
          - name: staging/shoot.yaml
            text: |
              apiVersion: core.gardener.cloud/v1beta1
              kind: Shoot
              metadata: {name: meadow, namespace: garden-acme}
              spec:
                region: eu-west-1
                kubernetes: {version: 1.32.7}
                provider:
                  type: aws
                  workers:
                  - name: web
                    machine: {type: m6i.large}
    expect: {verdict: VERDICT_INCOMPLETE}
    rules: [input/unpaired-manifest]

  - name: latest-is-no-release
    request:
      files:
        - name: cluster.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata: {name: forge}
            spec:
              cloudProvider: gce
              kubernetesVersion: 1.33.4
        - name: .tool-versions
          text: |
            kops latest
    expect: {verdict: VERDICT_PASS, findings: [{rule: input/unusable-tool-version}]}
    rules: []
