apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "sluice.metadata" . | nindent 2 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- include "sluice.grant" (dict "root" . "purpose" "cluster" "rules" (include "sluice.rules.cluster" .)) }}
{{- include "sluice.grant" (dict "root" . "purpose" "own" "namespace" .Release.Namespace "rules" (include "sluice.rules.own" .)) }}
{{- range .Values.namespaces | default (list "") }}
{{- include "sluice.grant" (dict "root" $ "purpose" "watched" "namespace" . "rules" (include "sluice.rules.watched" $)) }}
{{- end }}
{{- range .Values.rbac.serviceAccountTokens }}
{{- $rule := printf "- {apiGroups: [\"\"], resources: [serviceaccounts/token], resourceNames: [%q], verbs: [create]}" .name }}
{{- include "sluice.grant" (dict "root" $ "purpose" (printf "token.%s" .name) "namespace" .namespace "rules" $rule) }}
{{- end }}
