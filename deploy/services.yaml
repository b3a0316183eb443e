apiVersion: v1
kind: Service
metadata:
  name: plumbline
spec:
  ports:
    - name: grpc
      port: 50051
      targetPort: grpc
    - name: http
      port: 8080
      targetPort: http
---
# A Service balances connections, and gRPC keeps one. This name resolves to every ready pod, so that clients balance calls.
apiVersion: v1
kind: Service
metadata:
  name: plumbline-headless
spec:
  clusterIP: None
  ports:
    - name: grpc
      port: 50051
      targetPort: grpc
