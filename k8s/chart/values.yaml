image:
  # Build the image from docker/Dockerfile and push it where the cluster can pull it.
  repository: sluice
  # Empty for the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

crds:
  # Installs those that are missing. They are never deleted, and those that KEDA installed are left as they are.
  install: true

# More than one needs postgresql.url. One replica scales, and the others stand by.
replicas: 1

# control, or observe to decide and record without writing to the cluster.
mode: control

# The namespaces to watch. Empty for all. With a list, Sluice gets a Role in each and no access elsewhere.
namespaces: []

# Install the chart once for each shard, with a name and either namespaces or a label selector.
shard:
  name: ""
  labelSelector: ""

keda:
  # Namespaces that Sluice controls while KEDA is still installed. KEDA must no longer watch them.
  handedOver: []

# Further settings by their full names, such as "sluice.history.max-age": 14d.
settings: {}

# text or json.
logFormat: text

# The embedded database's volume. Unused with PostgreSQL.
persistence:
  enabled: true
  size: 4Gi
  storageClass: ""

postgresql:
  # Such as jdbc:postgresql://db:5432/sluice. Empty for the embedded database.
  url: ""
  # A Secret with the keys username and password.
  secretName: ""

serviceAccount:
  # For a cloud identity, such as eks.amazonaws.com/role-arn.
  annotations: {}

rbac:
  # Service accounts that Sluice may request tokens for, each as {namespace, name}.
  serviceAccountTokens: []
  # Further rules in the watched namespaces, such as get on a custom kind whose containers hold a trigger's variables.
  extraRules: []

resources:
  requests:
    cpu: 100m
    memory: 512Mi
  limits:
    memory: 1Gi

podLabels: {}
podAnnotations: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
extraEnv: []
extraVolumes: []
extraVolumeMounts: []

ingress:
  enabled: false
  className: ""
  host: ""
  # Callers send Kubernetes tokens, so name a TLS Secret unless TLS ends before the Ingress.
  tlsSecretName: ""
  annotations: {}

# Both need the Prometheus Operator's CRDs.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}
prometheusRule:
  enabled: false
  labels: {}

networkPolicy:
  enabled: false
  # NetworkPolicy peers that may reach the dashboard and API, and the metrics. Empty admits nobody.
  dashboardFrom: []
  metricsFrom: []
  # Egress rules. Empty leaves egress open, since Sluice must reach the API server and every trigger's source.
  egress: []
