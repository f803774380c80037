# A mistaken form of ../statefulset-on-an-average.yaml, which never scales. docs/replay.md finds out why.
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
      metadata:
        serverAddress: http://prometheus.monitoring.svc:9090
        query: avg(search_busy_ratio) * 100
        threshold: "75"
