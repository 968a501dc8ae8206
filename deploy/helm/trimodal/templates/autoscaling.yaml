{{- range $section, $app := include "trimodal.apps" . | fromYaml }}
{{- with .autoscaling }}
{{- if eq .mode "hpa" }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
{{ include "trimodal.metadata" $app }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ $app.name }} }
  minReplicas: {{ .minReplicas }}
  maxReplicas: {{ .maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ .cpuPercent }} }
{{- else if eq .mode "keda" }}
{{- $seconds := .backlogSeconds }}
{{- if eq $section "views" }}
  {{- $seconds = add $seconds (include "trimodal.seconds" $.Values.config.views.flushInterval) }}
{{- end }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
{{ include "trimodal.metadata" $app }}
spec:
  scaleTargetRef: { name: {{ $app.name }} }
  minReplicaCount: {{ .minReplicas }}
  maxReplicaCount: {{ .maxReplicas }}
  triggers:
    - type: cpu
      metricType: Utilization
      metadata: { value: {{ .cpuPercent | quote }} }
    {{- range $group, $topics := $app.consumes }}
    {{- range $topics }}
    - type: kafka
      metadata:
        bootstrapServers: {{ join "," $.Values.config.kafka.brokers | quote }}
        consumerGroup: {{ print ($.Values.config.kafka.groupPrefix | default "") $group | quote }}
        topic: {{ quote . }}
        # A group that has committed nothing reads from the beginning, so all that the topic holds is lag.
        offsetResetPolicy: earliest
        {{- /* A task is a whole partition of an execution, and takes far longer than a record. */}}
        {{- $perSecond := hasSuffix ".tasks" $group | ternary 1 $app.autoscaling.recordsPerSecond }}
        lagThreshold: {{ mul $perSecond $seconds | quote }}
      {{- with $app.autoscaling.kedaAuthentication }}
      authenticationRef: { name: {{ . }} }
      {{- end }}
    {{- end }}
    {{- end }}
{{- end }}
{{- end }}
{{- end }}
