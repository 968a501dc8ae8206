{{- $labels := merge (include "trimodal.labels" . | fromYaml) .Values.monitoring.labels }}
{{- if .Values.monitoring.serviceMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
{{ include "trimodal.metadata" (dict "name" .Release.Name "labels" $labels) }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/part-of: trimodal
      app.kubernetes.io/instance: {{ .Release.Name | quote }}
  # The alerts and the dashboard know an app by its job.
  jobLabel: app.kubernetes.io/name
  endpoints:
    - { port: http, path: /metrics }
{{- end }}
{{- if .Values.monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ include "trimodal.metadata" (dict "name" .Release.Name "labels" $labels) }}
spec: {{- .Files.Get "monitoring/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if .Values.monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
{{ include "trimodal.metadata" (dict "name" (print .Release.Name "-dashboard") "labels" (merge (dict "grafana_dashboard" "1") $labels)) }}
data:
  trimodal.json: | {{- .Files.Get "monitoring/dashboard.json" | nindent 4 }}
{{- end }}
