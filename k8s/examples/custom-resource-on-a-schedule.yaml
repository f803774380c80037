# An Argo Rollout that has exactly 89 replicas through the working day, and otherwise follows its load and shrinks
# slowly. Any kind with a /scale subresource can be the target.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: storefront
spec:
  scaleTargetRef:
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    name: storefront
  pollingInterval: 15
  minReplicaCount: 44
  maxReplicaCount: 89
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown:
          stabilizationWindowSeconds: 3600
          policies:
            - {type: Percent, value: 10, periodSeconds: 600}
  triggers:
    - type: cron
      name: workday
      metadata:
        timezone: America/Los_Angeles
        start: 50 4 * * 1-5
        end: 5 18 * * 1-5
        desiredReplicas: "89"
    - type: prometheus
      name: load
      metricType: Value
      metadata:
        serverAddress: http://prometheus.monitoring.svc:9090
        query: avg(storefront_requests_in_flight)
        threshold: "50"
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: storefront
spec:
  replicas: 88
  selector:
    matchLabels: {app: storefront}
  strategy:
    canary: {}
  template:
    metadata:
      labels: {app: storefront}
    spec:
      containers:
        - name: storefront
          image: example.com/storefront:1.0
