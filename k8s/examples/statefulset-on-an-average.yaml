# A StatefulSet that grows, one pod a minute, while its pods are more than 75% busy on average.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: search
spec:
  scaleTargetRef:
    kind: StatefulSet
    name: search
  pollingInterval: 15
  minReplicaCount: 2
  maxReplicaCount: 10
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleUp:
          policies:
            - {type: Pods, value: 1, periodSeconds: 60}
  triggers:
    - type: prometheus
      # The query is already an average. The default type would divide it by the replicas again, so that 93% busy at
      # two replicas would read as 46.5 each and nothing would scale.
      metricType: Value
      metadata:
        serverAddress: http://prometheus.monitoring.svc:9090
        query: avg(search_busy_ratio) * 100
        threshold: "75"
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: search
spec:
  replicas: 2
  serviceName: search
  selector:
    matchLabels: {app: search}
  template:
    metadata:
      labels: {app: search}
    spec:
      containers:
        - name: search
          image: example.com/search:1.0
