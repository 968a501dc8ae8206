{{- if .Values.networkPolicy.enabled }}
{{- range include "trimodal.apps" . | fromYaml }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "trimodal.metadata" . }}
spec:
  podSelector:
    matchLabels: {{- toYaml .selector | nindent 6 }}
  ingress:
    - ports: [{ port: http }]
      {{- with $.Values.networkPolicy.from }}
      from: {{- toYaml . | nindent 8 }}
      {{- end }}
  {{- with $.Values.networkPolicy.egress }}
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    {{- toYaml . | nindent 4 }}
  {{- end }}
  policyTypes: [Ingress{{ if $.Values.networkPolicy.egress }}, Egress{{ end }}]
{{- end }}
{{- end }}
