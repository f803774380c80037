# The CRDs are applied on their own, with kubectl apply --server-side -f k8s/crds. Were they listed here,
# kubectl delete -k would delete them, and with them every ScaledObject and running Job.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - install.yaml
