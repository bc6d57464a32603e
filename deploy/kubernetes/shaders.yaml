apiVersion: apps/v1
kind: Deployment
metadata:
  name: shaders
spec:
  selector:
    matchLabels: { app: shaders }
  template:
    metadata:
      labels: { app: shaders }
    spec:
      containers:
        - name: pinwheel
          args: [service, shaders, --listen, "0.0.0.0:50053"]
          env:
            - name: PINWHEEL_REDIS_URL
              valueFrom:
                secretKeyRef: { name: pinwheel, key: redis-url }
          ports:
            - { name: grpc, containerPort: 50053 }
          readinessProbe:
            grpc: { port: 50053 }
            periodSeconds: 2
            timeoutSeconds: 3
          # Health follows the store, and a restart would not bring that back.
          livenessProbe:
            tcpSocket: { port: grpc }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { cpu: 2, memory: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: shaders
spec:
  # Callers balance over the addresses themselves.
  clusterIP: None
  selector: { app: shaders }
  ports:
    - { name: grpc, port: 50053 }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: shaders
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: shaders }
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
  name: shaders
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: shaders }
