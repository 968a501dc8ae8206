# A production installation, with every feature of the chart. The names and addresses are examples.
config:
  kafka:
    brokers: [kafka-bootstrap.kafka:9093]
    sasl: { mechanism: scram-sha-512, username: trimodal }
  s3:
    endpoint: https://s3.eu-central-1.amazonaws.com
    region: eu-central-1
    bucket: example-trimodal-views
    pathStyle: false
    ambientCredentials: true
  views:
    flushInterval: 5m
    topics: [{ topic: train.events }, { topic: AISMESSAGE_TOPIC }]

keysSecret: trimodal-keys
kafkaTls:
  caSecret: kafka-ca

defaults:
  image: { prefix: registry.example.com/trimodal }
  # It holds TRIMODAL_DATABASE_URL and TRIMODAL_KAFKA_SASL_PASSWORD.
  secrets: [trimodal]
  env:
    - { name: OTEL_EXPORTER_OTLP_ENDPOINT, value: 'http://collector.monitoring:4318' }
  ingress:
    className: public
    annotations: { cert-manager.io/cluster-issuer: public }
  autoscaling: { mode: keda, kedaAuthentication: trimodal-kafka }

apps:
  rail:
    ingress: { host: rail.example.com }
    autoscaling: { mode: hpa, minReplicas: 2 }
  road:
    ingress: { host: road.example.com }
  sea:
    ingress: { host: sea.example.com }
  views:
    serviceAccount:
      annotations: { eks.amazonaws.com/role-arn: 'arn:aws:iam::123456789012:role/trimodal-views' }

staging: { sizeGi: 20, storageClass: fast }

networkPolicy:
  from:
    - namespaceSelector:
        matchExpressions:
          - { key: kubernetes.io/metadata.name, operator: In, values: [ingress, monitoring] }
  egress:
    - ports: [{ port: 9093 }, { port: 5432 }, { port: 443 }, { port: 4318 }]

monitoring: { serviceMonitor: true, alerts: true, dashboard: true }
