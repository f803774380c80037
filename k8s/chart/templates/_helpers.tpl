{{- define "sluice.name" -}}
{{ ternary .Release.Name (printf "%s-sluice" .Release.Name) (contains "sluice" .Release.Name) | trunc 63 | trimSuffix "-" }}
{{- end }}

{{/* For what lies outside the release's namespace, where two releases of one name could meet. */}}
{{- define "sluice.globalName" -}}
{{ include "sluice.name" . }}.{{ .Release.Namespace }}
{{- end }}

{{- define "sluice.selector" -}}
app.kubernetes.io/name: sluice
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "sluice.metadata" -}}
name: {{ include "sluice.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "sluice.selector" . | nindent 2 }}
{{- end }}

{{/* A Role in .namespace, or without one a ClusterRole, and its binding to Sluice's service account. */}}
{{- define "sluice.grant" -}}
{{- $kind := ternary "Role" "ClusterRole" (not (empty .namespace)) }}
{{- range $document := list $kind (printf "%sBinding" $kind) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $document }}
metadata:
  name: {{ include "sluice.globalName" $.root }}.{{ $.purpose }}
  {{- with $.namespace }}
  namespace: {{ . | quote }}
  {{- end }}
  labels:
    {{- include "sluice.selector" $.root | nindent 4 }}
{{- if eq $document $kind }}
rules:
  {{- $.rules | trim | nindent 2 }}
{{- else }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ include "sluice.globalName" $.root }}.{{ $.purpose }}
subjects:
  - kind: ServiceAccount
    name: {{ include "sluice.name" $.root }}
    namespace: {{ $.root.Release.Namespace | quote }}
{{- end }}
{{- end }}
{{- end }}
