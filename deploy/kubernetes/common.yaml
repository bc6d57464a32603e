# A patch with what the five processes share.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: pinwheel
          image: pinwheel
          envFrom:
            - configMapRef: { name: pinwheel }
          env:
            - name: PINWHEEL_TOKEN
              valueFrom:
                secretKeyRef: { name: pinwheel, key: token }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          lifecycle:
            # Callers need a moment to learn that the pod is going.
            preStop:
              exec: { command: [sleep, "5"] }
