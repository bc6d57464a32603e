# Fill in a copy outside the repository and apply that. `openssl rand -hex 24` makes a token or a password.
apiVersion: v1
kind: Secret
metadata:
  name: pinwheel
  namespace: pinwheel
stringData:
  # Nothing starts while this is empty.
  token: ""
  postgres-password: ""
  # postgres://pinwheel:PASSWORD@postgres/pinwheel
  database-url: ""
  redis-password: ""
  # redis://:PASSWORD@redis
  redis-url: ""
  s3-access-key: ""
  s3-secret-key: ""
