# The controller must pass WebSockets, leave Host as it is, and take bodies of up to 512 MiB.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: pinwheel
spec:
  tls:
    - hosts: [pinwheel.example.com]
      secretName: pinwheel-tls
  rules:
    - host: pinwheel.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: gateway, port: { name: http } }
