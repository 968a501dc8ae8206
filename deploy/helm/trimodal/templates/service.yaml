{{- range include "trimodal.apps" . | fromYaml }}
---
apiVersion: v1
kind: Service
{{ include "trimodal.metadata" . }}
spec:
  selector: {{- toYaml .selector | nindent 4 }}
  ports:
    - { name: http, port: {{ .port }}, targetPort: http }
{{- end }}
