{{- $embedded := empty .Values.postgresql.url }}
{{- if and $embedded (gt (int .Values.replicas) 1) }}
{{- fail "More than one replica needs postgresql.url: the embedded database belongs to one process." }}
{{- end }}
{{- if and .Values.shard.labelSelector (not .Values.shard.name) }}
{{- fail "shard.labelSelector needs shard.name, or the shards would wait for one Lease." }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "sluice.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    {{- if $embedded }}
    type: Recreate
    {{- else }}
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
    {{- end }}
  selector:
    matchLabels:
      {{- include "sluice.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "sluice.selector" . | nindent 8 }}
        {{- with .Values.podLabels }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      annotations: {{ toJson .Values.podAnnotations }}
    spec:
      serviceAccountName: {{ include "sluice.name" . }}
      # A Service named sluice would otherwise set SLUICE_* variables, which are settings.
      enableServiceLinks: false
      imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
      priorityClassName: {{ .Values.priorityClassName | quote }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "sluice.selector" . | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: sluice
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - --management.server.port=9090
            - --sluice.mode={{ .Values.mode }}
            - --sluice.namespace={{ .Release.Namespace }}
            - --sluice.credentials.service-account={{ include "sluice.name" . }}
            {{- $settings := dict "sluice.namespaces" .Values.namespaces "sluice.shard" .Values.shard.name "sluice.label-selector" .Values.shard.labelSelector "sluice.keda.handed-over" .Values.keda.handedOver "spring.datasource.url" .Values.postgresql.url "logging.structured.format.console" (ternary "ecs" "" (eq .Values.logFormat "json")) }}
            {{- range $name, $value := $settings }}
            {{- if $value }}
            - {{ printf "--%s=%s" $name (join "," $value) | quote }}
            {{- end }}
            {{- end }}
            {{- range $name, $value := .Values.settings }}
            - {{ printf "--%s=%s" $name (join "," $value) | quote }}
            {{- end }}
          env:
            - name: SLUICE_DATA_DIR
              value: /data
            {{- with .Values.postgresql.secretName }}
            - name: SPRING_DATASOURCE_USERNAME
              valueFrom: {secretKeyRef: {name: {{ . | quote }}, key: username}}
            - name: SPRING_DATASOURCE_PASSWORD
              valueFrom: {secretKeyRef: {name: {{ . | quote }}, key: password}}
            {{- end }}
            {{- with .Values.extraEnv }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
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
          resources: {{ toJson .Values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
            {{- with .Values.extraVolumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      volumes:
        - name: data
          {{- if and $embedded .Values.persistence.enabled }}
          persistentVolumeClaim: {claimName: {{ include "sluice.name" . }}}
          {{- else }}
          emptyDir: {}
          {{- end }}
        - {name: tmp, emptyDir: {}}
        {{- with .Values.extraVolumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
