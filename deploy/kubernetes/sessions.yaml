apiVersion: apps/v1
kind: Deployment
metadata:
  name: sessions
spec:
  selector:
    matchLabels: { app: sessions }
  template:
    metadata:
      labels: { app: sessions }
    spec:
      containers:
        - name: pinwheel
          args: [service, sessions, --listen, "0.0.0.0:50054"]
          env:
            - name: PINWHEEL_REDIS_URL
              valueFrom:
                secretKeyRef: { name: pinwheel, key: redis-url }
            - name: POD_IP
              valueFrom:
                fieldRef: { fieldPath: status.podIP }
            - { name: PINWHEEL_ADVERTISE, value: "$(POD_IP):50054" }
            # A game with scripts must reach its own cap well before the pod reaches its limit.
            - { name: PINWHEEL_SCRIPT_MEGABYTES, value: "1024" }
          ports:
            - { name: grpc, containerPort: 50054 }
          readinessProbe:
            grpc: { port: 50054 }
            periodSeconds: 2
            timeoutSeconds: 3
          # Health follows the store, and a restart would not bring that back.
          livenessProbe:
            tcpSocket: { port: grpc }
          resources:
            requests: { cpu: 1, memory: 1Gi }
            limits: { cpu: 4, memory: 4Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: sessions
spec:
  # Callers balance over the addresses themselves.
  clusterIP: None
  selector: { app: sessions }
  ports:
    - { name: grpc, port: 50054 }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: sessions
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: sessions }
  minReplicas: 2
  maxReplicas: 12
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sessions
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: sessions }
