apiVersion: v2
name: sluice
description: An event-driven autoscaler that takes KEDA's manifests and says why it scales.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.29.0-0"
