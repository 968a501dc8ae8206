{{- include "trimodal.checkValues" . }}
{{- range $section, $app := include "trimodal.apps" . | fromYaml }}
---
apiVersion: v1
kind: ConfigMap
{{ include "trimodal.metadata" $app }}
data:
  trimodal.yaml: | {{- include "trimodal.config" (list $ $section) | nindent 4 }}
{{- end }}
