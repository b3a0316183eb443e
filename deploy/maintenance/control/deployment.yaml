apiVersion: apps/v1
kind: Deployment
metadata:
  name: plumbline-maintenance
spec:
  # Either replica renews if the other has not, and reports renewals that are late.
  replicas: 2
  template:
    metadata:
      # A seed denies all traffic that these labels do not allow.
      labels:
        networking.gardener.cloud/to-dns: allowed
        networking.gardener.cloud/to-runtime-apiserver: allowed
        networking.resources.gardener.cloud/to-kube-apiserver-tcp-443: allowed
    spec:
      serviceAccountName: plumbline-maintenance
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: plumbline-maintenance
      containers:
        - name: maintenance
          image: plumbline-maintenance
          args:
            - --namespace=$(NAMESPACE)
            - --target-kubeconfig=/etc/shoot/kubeconfig
            - --machine-health-timeout=10m # as MCM has it
            - --metrics-addr=:8081
            - --probe-addr=:8082
          env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
          ports:
            - name: metrics
              containerPort: 8081
            - name: probes
              containerPort: 8082
          # A replica is not ready while it cannot see the shoot. It goes on renewing, so that must not restart it.
          readinessProbe:
            httpGet:
              path: /readyz
              port: probes
            timeoutSeconds: 3
          livenessProbe:
            httpGet:
              path: /healthz
              port: probes
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 50m
              memory: 256Mi
            limits:
              memory: 1Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: shoot
              mountPath: /etc/shoot
              readOnly: true
      volumes:
        - name: shoot
          secret:
            secretName: plumbline-maintenance-shoot
