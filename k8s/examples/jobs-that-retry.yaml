# One Job for each message in an SQS queue. A Job that has failed, or is waiting to retry, holds no other message back.
#
#   kubectl create secret generic aws-credentials --from-literal=id=... --from-literal=secret=...
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata:
  name: transcode
spec:
  pollingInterval: 5
  maxReplicaCount: 10
  scalingStrategy:
    # Starts a Job for each waiting message that no pending Job is about to take.
    strategy: accurate
    # The worker becomes Ready once it has taken its message. Until then its Job is pending.
    pendingPodConditions: [Ready, PodScheduled]
  triggers:
    - type: aws-sqs-queue
      metadata:
        queueURL: https://sqs.us-east-1.amazonaws.com/123456789012/transcode
        awsRegion: us-east-1
        queueLength: "1"
      authenticationRef:
        name: transcode-queue
  jobTargetRef:
    backoffLimit: 2
    template:
      spec:
        restartPolicy: Never
        containers:
          - name: worker
            image: example.com/transcode:1.0
            readinessProbe:
              exec:
                command: [test, -e, /tmp/message-taken]
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: transcode-queue
spec:
  secretTargetRef:
    - {parameter: awsAccessKeyID, name: aws-credentials, key: id}
    - {parameter: awsSecretAccessKey, name: aws-credentials, key: secret}
