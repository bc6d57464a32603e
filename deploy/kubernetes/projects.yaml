apiVersion: apps/v1
kind: Deployment
metadata:
  name: projects
spec:
  selector:
    matchLabels: { app: projects }
  template:
    metadata:
      labels: { app: projects }
    spec:
      containers:
        - name: pinwheel
          args: [service, projects, --listen, "0.0.0.0:50051"]
          env:
            - name: PINWHEEL_DATABASE_URL
              valueFrom:
                secretKeyRef: { name: pinwheel, key: database-url }
          ports:
            - { name: grpc, containerPort: 50051 }
          readinessProbe:
            grpc: { port: 50051 }
            periodSeconds: 2
            timeoutSeconds: 3
          # Health follows the store, and a restart would not bring that back.
          livenessProbe:
            tcpSocket: { port: grpc }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { cpu: 2, memory: 2Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: projects
spec:
  # Callers balance over the addresses themselves.
  clusterIP: None
  selector: { app: projects }
  ports:
    - { name: grpc, port: 50051 }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: projects
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: projects }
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
  name: projects
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: projects }
