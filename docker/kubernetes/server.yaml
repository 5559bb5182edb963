# Replicas behind a headless Service. Clients use --server dealproof:50051, and gRPC balances over
# the addresses that the name has.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: dealproof
spec:
  replicas: 3
  # An old replica goes only once a new one is in the cluster's DNS, whose answers live up to 30 s.
  minReadySeconds: 35
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: dealproof
  template:
    metadata:
      labels:
        app.kubernetes.io/name: dealproof
    spec:
      # Longer than the drain, DEALPROOF_DRAIN_SECONDS.
      terminationGracePeriodSeconds: 15
      # Its DEALPROOF_* variables would be mistaken for the server's own.
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: server
          image: dealproof:1.0.0
          env:
            - name: DEALPROOF_METRICS_LISTEN
              value: 0.0.0.0:9090
          ports:
            - name: grpc
              containerPort: 50051
            - name: http
              containerPort: 8080
            - name: metrics
              containerPort: 9090
          # The server sizes its pool and its memory budget by these limits.
          resources:
            limits:
              cpu: "2"
              memory: 2Gi
          readinessProbe:
            grpc:
              port: 50051
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            grpc:
              port: 50051
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: spool
              mountPath: /tmp
      volumes:
        - name: spool
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: dealproof
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: dealproof
  ports:
    - name: grpc
      port: 50051
      appProtocol: grpc
    - name: http
      port: 8080
      appProtocol: http
    - name: metrics
      port: 9090
