# The configuration file, as in docs/configuration.md, without its secrets. `kafka.brokers` is required, and so is
# one of `auth.keys`, `auth.disabled` and `keysSecret`. An app gets its own section, and none of the other apps'.
config:
  kafka:
    brokers: []
  # A pod's grace period follows from this.
  shutdownTimeout: 60s
  # These apply when an app creates a topic. Topics that hold acknowledged input never expire.
  topics:
    trainEvents: { name: train.events, partitions: 6, retention: forever }
    nmea: { name: NMEA_TOPIC, partitions: 6, retention: forever }
    nmeaRejected: { retention: forever }
    aisMessages: { partitions: 6, retention: 7d }
    systemAlerts: { partitions: 6, retention: 7d }
    runtimeEvents: { name: runtime.events, partitions: 6, retention: forever }
    runtimeTasks: { name: runtime.tasks, partitions: 6, retention: 7d }
    runtimeResults: { retention: 7d }
    viewFlushes: { retention: 7d }
  views:
    flushInterval: 10m

# A Secret whose entry `keys` is the list of `auth.keys`, in YAML.
keysSecret: ''

kafkaTls:
  # A Secret with the brokers' authority in `ca.crt`.
  caSecret: ''
  # A Secret with the client's `tls.crt` and `tls.key`.
  clientSecret: ''

# What every app gets, unless its entry under `apps` says otherwise. Mappings merge, and lists are replaced.
defaults:
  enabled: true
  replicas: 2
  image:
    # An app's image is <prefix>/<app>:<tag>.
    prefix: trimodal
    # Empty: the chart's appVersion.
    tag: ''
    pullPolicy: IfNotPresent
    pullSecrets: []
  # Existing Secrets whose entries are variables, such as TRIMODAL_DATABASE_URL or TRIMODAL_KAFKA_SASL_PASSWORD.
  secrets: []
  # Further variables, as in a container: OTEL_EXPORTER_OTLP_ENDPOINT, or one with `valueFrom`.
  env: []
  # For the folders that settings name, such as `road.plansDir`.
  volumes: []
  volumeMounts: []
  resources:
    requests: { cpu: 250m, memory: 256Mi }
    limits: { memory: 1Gi }
  podSecurityContext:
    runAsNonRoot: true
    runAsUser: 1000
    runAsGroup: 1000
    fsGroup: 1000
    seccompProfile: { type: RuntimeDefault }
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  # Replicas are spread over each of these, where the cluster allows it.
  spreadOver: [topology.kubernetes.io/zone, kubernetes.io/hostname]
  maxUnavailable: 1
  serviceAccount:
    # An existing account. Empty: the chart makes one.
    name: ''
    # For a cloud role, with `config.s3.ambientCredentials`.
    annotations: {}
  ingress:
    # Empty: no Ingress. It also sets the app's entry in `publicUrls`.
    host: ''
    className: ''
    # Keys travel in requests, so an Ingress always has TLS. Empty: <release>-<app>-tls.
    tlsSecret: ''
    annotations: {}
  autoscaling:
    # none; hpa, on CPU; or keda, on CPU and consumer lag. With either, `replicas` is not used.
    mode: none
    minReplicas: 1
    maxReplicas: 6
    # Of the CPU request.
    cpuPercent: 300
    # KEDA adds a replica for each `recordsPerSecond` times `backlogSeconds` of lag. The view builder commits only
    # when it flushes, so its flush interval is added to the seconds.
    recordsPerSecond: 1000
    backlogSeconds: 30
    # The TriggerAuthentication with which KEDA reaches Kafka, if that takes TLS or SASL.
    kedaAuthentication: ''

apps:
  # train-soap-gateway
  rail: {}
  # runtime-processing-api
  road:
    resources:
      requests: { cpu: 500m, memory: 512Mi }
      limits: { memory: 3Gi }
  # ais-track-handler
  sea: {}
  # event-view-builder
  views: {}

# The view builder's files that await upload. Kafka still has them all, so the volume goes with the pod.
staging:
  # `views.stagingBudget` is half of this, which leaves room for an object that is downloaded to be appended to.
  sizeGi: 4
  # Empty: the node's own disk.
  storageClass: ''

networkPolicy:
  enabled: true
  # Who may call the apps: name the Ingress controller and Prometheus. Empty: anyone, on the HTTP port only.
  from: []
  # Where the apps may connect, beside DNS: Kafka, PostgreSQL, S3, a collector. Empty: anywhere.
  egress: []

monitoring:
  # These two need the Prometheus Operator.
  serviceMonitor: false
  alerts: false
  # A ConfigMap for Grafana's sidecar.
  dashboard: false
  # For all three, such as the label by which Prometheus selects them.
  labels: {}
