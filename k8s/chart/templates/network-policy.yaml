{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "sluice.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "sluice.selector" . | nindent 6 }}
  policyTypes: [Ingress{{ if .Values.networkPolicy.egress }}, Egress{{ end }}]
  ingress:
    {{- range $port, $peers := dict "http" .Values.networkPolicy.dashboardFrom "management" .Values.networkPolicy.metricsFrom }}
    {{- with $peers }}
    - {ports: [{port: {{ $port }}}], from: {{ toJson . }}}
    {{- end }}
    {{- end }}
  egress: {{ toJson .Values.networkPolicy.egress }}
{{- end }}
