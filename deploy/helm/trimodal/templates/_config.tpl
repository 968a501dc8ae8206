{{/* Stops an installation whose pods could not start, or that would put a secret in a ConfigMap. */}}
{{- define "trimodal.checkValues" -}}
{{- $config := .Values.config }}
{{- if not $config.kafka.brokers }}
  {{- fail "Set config.kafka.brokers." }}
{{- end }}
{{- $disabled := eq (dig "auth" "disabled" false $config | toString) "true" }}
{{- if not (or (dig "auth" "keys" nil $config) $disabled .Values.keysSecret) }}
  {{- fail "Set config.auth.keys (see \"trimodal keys create\"), keysSecret or config.auth.disabled." }}
{{- end }}
{{- $urlWithPassword := regexMatch "://[^/\"@]*:[^/\"@]+@" (toJson $config) }}
{{- if or $urlWithPassword $config.apiKey (dig "kafka" "sasl" "password" "" $config) (dig "s3" "secretAccessKey" "" $config) }}
  {{- fail "config goes into a ConfigMap, and holds a password. Put that setting's variable in a Secret, and name it in secrets." }}
{{- end }}
{{- end }}

{{/* One app's configuration file. Takes a list of the root context and the app's section. */}}
{{- define "trimodal.config" -}}
{{- $ := first . }}
{{- $section := last . }}
{{- $apps := include "trimodal.apps" $ | fromYaml }}
{{- /* Another app's section may name a folder that only its own pods have. */}}
{{- $config := omit (deepCopy $.Values.config) "rail" "road" "sea" "views" }}
{{- $own := merge (dict "port" (get $apps $section).port) (get $.Values.config $section | default dict) }}
{{- if eq $section "views" }}
  {{- $own = merge (dict "stagingDir" "/staging") $own (dict "stagingBudget" (printf "%dMB" (mul $.Values.staging.sizeGi 512))) }}
{{- end }}
{{- $_ := set $config $section $own }}
{{- range $other, $app := $apps }}
  {{- with $app.ingress.host }}
    {{- $config = merge $config (dict "publicUrls" (dict $other (print "https://" .))) }}
  {{- end }}
{{- end }}
{{- $tls := dict }}
{{- if $.Values.kafkaTls.caSecret }}
  {{- $_ = set $tls "caFile" "/etc/trimodal/kafka-ca.crt" }}
{{- end }}
{{- if $.Values.kafkaTls.clientSecret }}
  {{- $_ = set $tls "certFile" "/etc/trimodal/kafka-client.crt" }}
  {{- $_ = set $tls "keyFile" "/etc/trimodal/kafka-client.key" }}
{{- end }}
{{- toYaml (merge $config (dict "kafka" (dict "tls" $tls))) }}
{{- end }}
