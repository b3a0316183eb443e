apiVersion: apps/v1
kind: Deployment
metadata:
  name: plumbline
spec:
  # The autoscaler owns the number of replicas.
  # gRPC looks a name up at most every 30 s, so callers must learn of each new pod before the next old one goes.
  minReadySeconds: 35
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  template:
    spec:
      automountServiceAccountToken: false
      # Their variables would begin with PLUMBLINE_, as the flags' do.
      enableServiceLinks: false
      # More than --shutdown-delay and --shutdown-timeout together.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: plumbline
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: plumbline
      containers:
        - name: plumbline
          image: plumbline
          args:
            - serve
            - --shutdown-delay=5s
            - --shutdown-timeout=20s
            - --memory-budget=1GiB
          ports:
            - name: grpc
              containerPort: 50051
            - name: http
              containerPort: 8080
          # With TLS, give both probes `scheme: HTTPS`. They need no token or client certificate.
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 10
            timeoutSeconds: 5
          resources:
            # Twice --memory-budget. There is no CPU limit: throttling would delay the small calls.
            requests:
              cpu: 500m
              memory: 2Gi
            limits:
              memory: 2Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
