# A Deployment sized by a formula over two triggers. If either cannot be read the size holds, and after more than
# three failures in a row it goes to five and stays there until the reading is back.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: thumbnails
spec:
  scaleTargetRef:
    name: thumbnails
  pollingInterval: 5
  minReplicaCount: 1
  maxReplicaCount: 30
  fallback:
    failureThreshold: 3
    replicas: 5
  advanced:
    scalingModifiers:
      formula: max(backlog, uploaders)
      target: "2"
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown:
          stabilizationWindowSeconds: 60
  triggers:
    - type: metrics-api
      name: backlog
      metadata:
        url: http://uploads.media.svc:8080/stats
        valueLocation: backlog
    - type: kubernetes-workload
      name: uploaders
      metadata:
        podSelector: app=uploader
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: thumbnails
spec:
  replicas: 2
  selector:
    matchLabels: {app: thumbnails}
  template:
    metadata:
      labels: {app: thumbnails}
    spec:
      containers:
        - name: worker
          image: example.com/thumbnails:1.0
