{{- range include "trimodal.apps" . | fromYaml }}
{{- if not .serviceAccount.name }}
---
apiVersion: v1
kind: ServiceAccount
{{ include "trimodal.metadata" . }}
  annotations: {{- toYaml .serviceAccount.annotations | nindent 4 }}
{{- end }}
{{- end }}
