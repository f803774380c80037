# One Job for each message in a Service Bus queue, on nodes that sometimes cannot start a pod. Such Jobs are shown as
# stuck, with the cause, and are withdrawn once the queue has been empty for a while. A Job that has started stays.
#
#   kubectl create secret generic service-bus --from-literal=connection='Endpoint=...'
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata:
  name: invoices
  annotations:
    sluice.dev/withdraw-after: 5m
spec:
  pollingInterval: 5
  maxReplicaCount: 10
  triggers:
    - type: azure-servicebus
      metadata:
        queueName: invoices
        messageCount: "1"
        # The worker's own variable. Counting messages needs a key with the Manage right.
        connectionFromEnv: SERVICE_BUS
  jobTargetRef:
    template:
      spec:
        containers:
          - name: worker
            image: example.com/invoices:1.0
            env:
              - name: SERVICE_BUS
                valueFrom: {secretKeyRef: {name: service-bus, key: connection}}
