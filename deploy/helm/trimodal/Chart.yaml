apiVersion: v2
name: trimodal
description: An event hub for rail, road and sea. Bring your own Kafka, PostgreSQL and S3.
type: application
version: 0.1.0
appVersion: 0.1.0
# For the sleep before a pod stops.
kubeVersion: '>=1.30.0-0'
