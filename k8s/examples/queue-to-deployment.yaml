# A Deployment that follows an SQS queue: one replica for every five messages, and none while the queue is empty.
#
#   kubectl create secret generic aws-credentials --from-literal=id=... --from-literal=secret=...
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: orders
spec:
  scaleTargetRef:
    name: orders
  minReplicaCount: 0
  maxReplicaCount: 10
  cooldownPeriod: 300
  triggers:
    - type: aws-sqs-queue
      metadata:
        queueURL: https://sqs.us-east-1.amazonaws.com/123456789012/orders
        awsRegion: us-east-1
        queueLength: "5"
      authenticationRef:
        name: orders-queue
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: orders-queue
spec:
  secretTargetRef:
    - {parameter: awsAccessKeyID, name: aws-credentials, key: id}
    - {parameter: awsSecretAccessKey, name: aws-credentials, key: secret}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders
spec:
  # Leave this line out once Sluice manages the size, or each apply will set it back.
  replicas: 0
  selector:
    matchLabels: {app: orders}
  template:
    metadata:
      labels: {app: orders}
    spec:
      containers:
        - name: worker
          image: example.com/orders:1.0
