# kubectl apply -k deploy/kubernetes, after secret.example.yaml. See docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: pinwheel

resources:
  - namespace.yaml
  - gateway.yaml
  - projects.yaml
  - assets.yaml
  - shaders.yaml
  - sessions.yaml
  - ingress.yaml
  # Leave these two out where the databases are run for you.
  - postgres.yaml
  - redis.yaml

patches:
  - path: common.yaml
    target: { kind: Deployment }

images:
  - name: pinwheel
    newName: registry.example.com/pinwheel
    newTag: 0.1.0

configMapGenerator:
  - name: pinwheel
    literals:
      - PINWHEEL_S3_ENDPOINT=https://s3.example.com
      - PINWHEEL_S3_BUCKET=pinwheel
      - PINWHEEL_S3_REGION=us-east-1
      - PINWHEEL_LOG_FORMAT=json
      - PINWHEEL_PROJECTS=projects:50051
      - PINWHEEL_ASSETS=assets:50052
      - PINWHEEL_SHADERS=shaders:50053
      - PINWHEEL_SESSIONS=sessions:50054
