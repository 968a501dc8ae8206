{{/* What the code fixes about each app, by its section of the configuration. `consumes` maps groups to topics. */}}
{{- define "trimodal.facts" -}}
{{- $topics := .Values.config.topics -}}
rail:
  app: train-soap-gateway
  port: 8080
  consumes:
    train-soap-gateway: [{{ $topics.trainEvents.name | quote }}]
road:
  app: runtime-processing-api
  port: 8081
  consumes:
    runtime-processing-api.events: [{{ $topics.runtimeEvents.name | quote }}]
    runtime-processing-api.tasks: [{{ $topics.runtimeTasks.name | quote }}]
sea:
  app: ais-track-handler
  port: 8082
  consumes:
    ais-track-handler: [{{ $topics.nmea.name | quote }}]
views:
  app: event-view-builder
  port: 8083
  consumes:
    event-view-builder:
      {{- range .Values.config.views.topics | default (list (dict "topic" $topics.trainEvents.name)) }}
      - {{ .topic | quote }}
      {{- end }}
{{- end }}

{{/* The enabled apps by section, as YAML: each one's values over the defaults, its facts, its name and its labels. */}}
{{- define "trimodal.apps" -}}
{{- $apps := dict }}
{{- range $section, $facts := include "trimodal.facts" . | fromYaml }}
  {{- $app := mergeOverwrite (deepCopy $.Values.defaults) (get $.Values.apps $section | default dict) $facts }}
  {{- $selector := dict "app.kubernetes.io/name" $facts.app "app.kubernetes.io/instance" $.Release.Name }}
  {{- $_ := set $app "name" (printf "%s-%s" $.Release.Name $section) }}
  {{- $_ = set $app "selector" $selector }}
  {{- $_ = set $app "labels" (merge (include "trimodal.labels" $ | fromYaml) $selector) }}
  {{- if $app.enabled }}{{ $_ = set $apps $section $app }}{{ end }}
{{- end }}
{{- toYaml $apps }}
{{- end }}

{{- define "trimodal.labels" -}}
app.kubernetes.io/part-of: trimodal
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* The name and labels of an app's object. */}}
{{- define "trimodal.metadata" -}}
metadata:
  name: {{ .name }}
  labels: {{- toYaml .labels | nindent 4 }}
{{- end }}

{{/* A duration such as 10m, in whole seconds. */}}
{{- define "trimodal.seconds" -}}
{{ mustToDate "2006-01-02Z07" "1970-01-01Z" | mustDateModify . | unixEpoch }}
{{- end }}
