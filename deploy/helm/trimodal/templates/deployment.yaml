{{- $drainSeconds := 5 }}
{{- range $section, $app := include "trimodal.apps" . | fromYaml }}
---
apiVersion: apps/v1
kind: Deployment
{{ include "trimodal.metadata" $app }}
spec:
  {{- if eq .autoscaling.mode "none" }}
  replicas: {{ .replicas }}
  {{- end }}
  selector:
    matchLabels: {{- toYaml .selector | nindent 6 }}
  # Replicas that start together take turns to migrate, so there is no job for it.
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: {{- toYaml (merge dict .labels .podLabels) | nindent 8 }}
      annotations:
        checksum/config: {{ include "trimodal.config" (list $ $section) | sha256sum | quote }}
        {{- with .podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      serviceAccountName: {{ .serviceAccount.name | default .name }}
      automountServiceAccountToken: false
      # A Service named trimodal-rail would set TRIMODAL_RAIL_PORT and more, which the app would refuse.
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ add (include "trimodal.seconds" $.Values.config.shutdownTimeout) $drainSeconds 5 }}
      securityContext: {{- toYaml .podSecurityContext | nindent 8 }}
      {{- with .image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ . }}
        {{- end }}
      {{- end }}
      {{- with .nodeSelector }}
      nodeSelector: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .tolerations }}
      tolerations: {{- toYaml . | nindent 8 }}
      {{- end }}
      topologySpreadConstraints:
        {{- range .spreadOver }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- toYaml $app.selector | nindent 14 }}
        {{- end }}
      containers:
        - name: {{ .app }}
          image: {{ .image.prefix }}/{{ .app }}:{{ .image.tag | default $.Chart.AppVersion }}
          imagePullPolicy: {{ .image.pullPolicy }}
          ports:
            - { name: http, containerPort: {{ .port }} }
          env:
            - { name: TRIMODAL_CONFIG, value: /etc/trimodal/trimodal.yaml }
            {{- with $.Values.keysSecret }}
            - name: TRIMODAL_AUTH_KEYS
              valueFrom:
                secretKeyRef: { name: {{ . }}, key: keys }
            {{- end }}
            {{- with .env }}{{ toYaml . | nindent 12 }}{{ end }}
          envFrom:
            {{- range .secrets }}
            - secretRef: { name: {{ . }} }
            {{- end }}
          # Only readiness depends on other services, so their outage restarts no pod.
          startupProbe:
            httpGet: { path: /status, port: http }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /status, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /ready, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Requests keep coming until every proxy has heard that the pod is going.
            preStop:
              sleep: { seconds: {{ $drainSeconds }} }
          resources: {{- toYaml .resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: config, mountPath: /etc/trimodal, readOnly: true }
            - { name: tmp, mountPath: /tmp }
            {{- if eq $section "views" }}
            - { name: staging, mountPath: /staging }
            {{- end }}
            {{- with .volumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - name: config
          projected:
            sources:
              - configMap: { name: {{ .name }} }
              {{- with $.Values.kafkaTls.caSecret }}
              - secret:
                  name: {{ . }}
                  items: [{ key: ca.crt, path: kafka-ca.crt }]
              {{- end }}
              {{- with $.Values.kafkaTls.clientSecret }}
              - secret:
                  name: {{ . }}
                  items: [{ key: tls.crt, path: kafka-client.crt }, { key: tls.key, path: kafka-client.key }]
              {{- end }}
        - name: tmp
          emptyDir: {}
        {{- if eq $section "views" }}
        - name: staging
          {{- with $.Values.staging }}
          {{- if .storageClass }}
          ephemeral:
            volumeClaimTemplate:
              spec:
                accessModes: [ReadWriteOnce]
                storageClassName: {{ .storageClass }}
                resources:
                  requests: { storage: {{ .sizeGi }}Gi }
          {{- else }}
          emptyDir: { sizeLimit: {{ .sizeGi }}Gi }
          {{- end }}
          {{- end }}
        {{- end }}
        {{- with .volumes }}{{ toYaml . | nindent 8 }}{{ end }}
{{- end }}
