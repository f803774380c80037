{{- /*
Deleting a CRD deletes every ScaledObject and running Job, so these outlive the release. A CRD that somebody else
installed, such as KEDA's, is left as it is: Helm's own crds folder would try to overwrite it.
*/}}
{{- if .Values.crds.install }}
{{- range $path, $_ := .Files.Glob "definitions/*.yaml" }}
{{- $crd := $.Files.Get $path | fromYaml }}
{{- $present := lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" $crd.metadata.name }}
{{- $owner := printf "%s/%s" (dig "metadata" "annotations" "meta.helm.sh/release-namespace" "" $present) (dig "metadata" "annotations" "meta.helm.sh/release-name" "" $present) }}
{{- if or (empty $present) (eq $owner (printf "%s/%s" $.Release.Namespace $.Release.Name)) }}
{{- $keep := dict "helm.sh/resource-policy" "keep" "argocd.argoproj.io/sync-options" "Delete=false,Prune=false,ServerSideApply=true" }}
---
{{ merge $crd (dict "metadata" (dict "annotations" $keep)) | toYaml }}
{{- end }}
{{- end }}
{{- end }}
