apiVersion: apps/v1
kind: Deployment
metadata:
  name: assets
spec:
  selector:
    matchLabels: { app: assets }
  template:
    metadata:
      labels: { app: assets }
    spec:
      containers:
        - name: pinwheel
          args: [service, assets, --listen, "0.0.0.0:50052"]
          env:
            - name: PINWHEEL_S3_ACCESS_KEY
              valueFrom:
                secretKeyRef: { name: pinwheel, key: s3-access-key }
            - name: PINWHEEL_S3_SECRET_KEY
              valueFrom:
                secretKeyRef: { name: pinwheel, key: s3-secret-key }
          ports:
            - { name: grpc, containerPort: 50052 }
          readinessProbe:
            grpc: { port: 50052 }
            periodSeconds: 2
            timeoutSeconds: 3
          # Health follows the store, and a restart would not bring that back.
          livenessProbe:
            tcpSocket: { port: grpc }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            # Two of the largest images are decoded at once.
            limits: { cpu: 2, memory: 3Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: assets
spec:
  # Callers balance over the addresses themselves.
  clusterIP: None
  selector: { app: assets }
  ports:
    - { name: grpc, port: 50052 }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: assets
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: assets }
  minReplicas: 2
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: assets
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: assets }
