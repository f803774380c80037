# Generated from k8s/chart. Rewrite it with: mvn test -Dtest=ChartTest -Drewrite=true
---
# Source: sluice/templates/disruption-budget.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sluice
  namespace: "sluice"
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: "sluice"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: sluice
      app.kubernetes.io/instance: "sluice"

---
# Source: sluice/templates/rbac.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: sluice
  namespace: "sluice"
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: "sluice"
---
# Source: sluice/templates/volume.yaml
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: sluice
  namespace: "sluice"
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: "sluice"
  annotations:
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: "4Gi"

---
# Source: sluice/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice.sluice.cluster
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: "sluice"
rules:
  - {apiGroups: [keda.sh], resources: [clustertriggerauthentications], verbs: [get, list, watch]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [operator.keda.sh], verbs: [list, watch]}
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}
  - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}
  - {apiGroups: [keda.sh], resources: [clustertriggerauthentications, clustertriggerauthentications/status], verbs: [patch]}
---
# Source: sluice/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice.sluice.watched
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: "sluice"
rules:
  - {apiGroups: [keda.sh], resources: [scaledobjects, scaledjobs, triggerauthentications], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [deployments, statefulsets], verbs: [get, list, watch]}
  - {apiGroups: ["*"], resources: ["*/scale"], verbs: [get]}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch]}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list, watch]}
  - {apiGroups: [""], resources: [pods, events], verbs: [list, watch]}
  - {apiGroups: [""], resources: [secrets, configmaps, serviceaccounts], verbs: [get, list, watch]}
  - {apiGroups: [metrics.k8s.io], resources: [pods], verbs: [list]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list]}
  - {apiGroups: [keda.sh], resources: [scaledobjects, scaledjobs, triggerauthentications], verbs: [patch]}
  - {apiGroups: [keda.sh], resources: [scaledobjects/status, scaledjobs/status, triggerauthentications/status], verbs: [patch]}
  - {apiGroups: [keda.sh], resources: [scaledjobs/finalizers], verbs: [update]}
  - {apiGroups: ["*"], resources: ["*/scale"], verbs: [update]}
  - {apiGroups: [batch], resources: [jobs], verbs: [create, delete]}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [delete]}
  - {apiGroups: [""], resources: [events], verbs: [create]}
---
# Source: sluice/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: sluice.sluice.cluster
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: "sluice"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: sluice.sluice.cluster
subjects:
  - kind: ServiceAccount
    name: sluice
    namespace: "sluice"
---
# Source: sluice/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: sluice.sluice.watched
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: "sluice"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: sluice.sluice.watched
subjects:
  - kind: ServiceAccount
    name: sluice
    namespace: "sluice"

---
# Source: sluice/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: sluice.sluice.own
  namespace: "sluice"
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: "sluice"
rules:
  - {apiGroups: [""], resources: [secrets, configmaps], verbs: [get, list, watch]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [sluice], verbs: [get, update]}
---
# Source: sluice/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: sluice.sluice.own
  namespace: "sluice"
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: "sluice"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: sluice.sluice.own
subjects:
  - kind: ServiceAccount
    name: sluice
    namespace: "sluice"
---
# Source: sluice/templates/service.yaml
apiVersion: v1
kind: Service
metadata:
  name: sluice
  namespace: "sluice"
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: "sluice"
spec:
  selector:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: "sluice"
  ports:
    - {name: http, port: 80, targetPort: http}
    - {name: management, port: 9090, targetPort: management}

---
# Source: sluice/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: sluice
  namespace: "sluice"
  labels:
    app.kubernetes.io/name: sluice
    app.kubernetes.io/instance: "sluice"
spec:
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: sluice
      app.kubernetes.io/instance: "sluice"
  template:
    metadata:
      labels:
        app.kubernetes.io/name: sluice
        app.kubernetes.io/instance: "sluice"
      annotations: {}
    spec:
      serviceAccountName: sluice
      # A Service named sluice would otherwise set SLUICE_* variables, which are settings.
      enableServiceLinks: false
      imagePullSecrets: []
      priorityClassName: ""
      nodeSelector: {}
      tolerations: []
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: sluice
              app.kubernetes.io/instance: "sluice"
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: sluice
          image: "sluice:0.1.0"
          imagePullPolicy: IfNotPresent
          args:
            - --management.server.port=9090
            - --sluice.mode=control
            - --sluice.namespace=sluice
            - --sluice.credentials.service-account=sluice
          env:
            - name: SLUICE_DATA_DIR
              value: /data
          ports:
            - {name: http, containerPort: 8080}
            - {name: management, containerPort: 9090}
          startupProbe:
            httpGet: {path: /actuator/health/liveness, port: management}
            periodSeconds: 1
            failureThreshold: 180
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: management}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: management}
            periodSeconds: 2
            timeoutSeconds: 5
          resources: {"limits":{"memory":"1Gi"},"requests":{"cpu":"100m","memory":"512Mi"}}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: sluice}
        - {name: tmp, emptyDir: {}}
