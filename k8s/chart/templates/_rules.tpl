{{/* In each watched namespace. Observe mode gets no verb that writes. */}}
{{- define "sluice.rules.watched" -}}
- {apiGroups: [keda.sh], resources: [scaledobjects, scaledjobs, triggerauthentications], verbs: [get, list, watch]}
- {apiGroups: [apps], resources: [deployments, statefulsets], verbs: [get, list, watch]}
- {apiGroups: ["*"], resources: ["*/scale"], verbs: [get]}
- {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch]}
- {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list, watch]}
- {apiGroups: [""], resources: [pods, events], verbs: [list, watch]}
- {apiGroups: [""], resources: [secrets, configmaps, serviceaccounts], verbs: [get, list, watch]}
- {apiGroups: [metrics.k8s.io], resources: [pods], verbs: [list]}
- {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list]}
{{- if eq .Values.mode "control" }}
- {apiGroups: [keda.sh], resources: [scaledobjects, scaledjobs, triggerauthentications], verbs: [patch]}
- {apiGroups: [keda.sh], resources: [scaledobjects/status, scaledjobs/status, triggerauthentications/status], verbs: [patch]}
- {apiGroups: [keda.sh], resources: [scaledjobs/finalizers], verbs: [update]}
- {apiGroups: ["*"], resources: ["*/scale"], verbs: [update]}
- {apiGroups: [batch], resources: [jobs], verbs: [create, delete]}
- {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [delete]}
- {apiGroups: [""], resources: [events], verbs: [create]}
{{- end }}
{{- with .Values.rbac.extraRules }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{- define "sluice.rules.cluster" -}}
- {apiGroups: [keda.sh], resources: [clustertriggerauthentications], verbs: [get, list, watch]}
- {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [operator.keda.sh], verbs: [list, watch]}
- {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}
- {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}
{{- if and (eq .Values.mode "control") (not .Values.namespaces) }}
- {apiGroups: [keda.sh], resources: [clustertriggerauthentications, clustertriggerauthentications/status], verbs: [patch]}
{{- end }}
{{- end }}

{{/* In Sluice's own namespace: its Lease, and what a ClusterTriggerAuthentication refers to. */}}
{{- define "sluice.rules.own" -}}
- {apiGroups: [""], resources: [secrets, configmaps], verbs: [get, list, watch]}
{{- if eq .Values.mode "control" }}
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
- {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [sluice{{ with .Values.shard.name }}-{{ . }}{{ end }}], verbs: [get, update]}
{{- end }}
{{- end }}
