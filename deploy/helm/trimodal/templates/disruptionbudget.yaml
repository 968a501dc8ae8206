{{- range include "trimodal.apps" . | fromYaml }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ include "trimodal.metadata" . }}
spec:
  maxUnavailable: {{ .maxUnavailable }}
  # While Kafka is down no pod is ready, which must not hold up the draining of a node.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- toYaml .selector | nindent 6 }}
{{- end }}
