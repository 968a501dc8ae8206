{{- range include "trimodal.apps" . | fromYaml }}
{{- if .ingress.host }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
{{ include "trimodal.metadata" . }}
  annotations: {{- toYaml .ingress.annotations | nindent 4 }}
spec:
  {{- with .ingress.className }}
  ingressClassName: {{ . }}
  {{- end }}
  tls:
    - hosts: [{{ .ingress.host }}]
      secretName: {{ .ingress.tlsSecret | default (print .name "-tls") }}
  rules:
    - host: {{ .ingress.host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ .name }}, port: { name: http } }
{{- end }}
{{- end }}
