# Prometheus rules. They expect each app's name as its `job`, which the chart's ServiceMonitor sets.
groups:
  - name: trimodal
    rules:
      - alert: TrimodalDataLoss
        expr: sum by (namespace, job) (increase(trimodal_kafka_lost_offsets_total[1h])) > 0
          or sum by (namespace, job) (trimodal_kafka_lost_offsets_total unless trimodal_kafka_lost_offsets_total offset 1h) > 0
        labels: { severity: critical }
        annotations:
          summary: Kafka deleted records before {{ $labels.job }} had consumed them.
          runbook: |
            The log line "Data loss" names the topic, the partition and the number of offsets.
            Set the topic's retention.ms and retention.bytes to -1, so that no more is lost.
            The app has gone on with the oldest record left. Have the senders send the gap again.

      - alert: TrimodalDown
        expr: max by (namespace, job) (up{job=~"train-soap-gateway|runtime-processing-api|ais-track-handler|event-view-builder"}) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica of {{ $labels.job }} answers.
          runbook: |
            Read the last run's log (kubectl logs --previous). Its last line names a bad setting or the fatal error.
            If the pod was OOMKilled, raise its memory limit. If it runs, check networkPolicy.from.
            What was acknowledged is safe in Kafka or PostgreSQL, and consumers go on where they stopped.

      - alert: TrimodalNotReady
        expr: min by (namespace, job) (trimodal_ready) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: A replica of {{ $labels.job }} cannot take traffic.
          runbook: |
            GET /ready names the dependency, and the log line "Waiting for a dependency" has its error.
            Bring that service back, or correct its address, credentials or certificate.
            The app recovers by itself, so a restart does not help.

      - alert: TrimodalServerErrors
        # The gateway answers a caller's own mistakes with 500 too, as SOAP demands, so it has the next alert.
        expr: |
          sum by (namespace, job) (rate(http_server_request_duration_count{job=~"train-soap-gateway|runtime-processing-api|ais-track-handler|event-view-builder", http_route!~"/soap/.*", http_response_status_code=~"5.."}[5m]))
          / sum by (namespace, job) (rate(http_server_request_duration_count{http_route!~"/soap/.*"}[5m])) > 0.05
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Over 5% of the requests to {{ $labels.job }} fail.
          runbook: |
            The log lines "Answered" give each failure's route, status and trace_id.
            503 means that Kafka, PostgreSQL or S3 is down or too slow. Callers should retry.
            500 is a fault in the app: the error line with the same trace_id has the stack.

      - alert: TrimodalSoapFaults
        expr: sum by (namespace, job, reason) (rate(trimodal_soap_faults_total{faultcode="Server"}[5m])) > 0
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: SOAP callers get Server faults ({{ $labels.reason }}).
          runbook: |
            UNAVAILABLE: Kafka, or PostgreSQL for a status request, did not answer within rail.answerTimeout.
            BUSY: more than rail.maxWaitingRequests were waiting. Add replicas.
            INTERNAL_ERROR: find the fault's trace id in the log. Callers retry, with the same messageId.

      - alert: TrimodalConsumerFailing
        expr: sum by (namespace, job, topic) (rate(trimodal_kafka_batch_duration_count{outcome="failure"}[5m])) > 0
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.job }} keeps failing to handle {{ $labels.topic }}.'
          runbook: |
            A bad record is set aside and never causes this. The log's warnings name the dependency that fails.
            Check PostgreSQL's disk, connections and locks; for the view builder, S3 and the staging volume.
            Nothing is committed meanwhile, and the batch is tried until it succeeds.

      - alert: TrimodalConsumerLag
        # The backlog, as seconds of work at the present pace.
        expr: |
          sum by (namespace, job, topic) (trimodal_kafka_consumer_lag) > 1000
          and sum by (namespace, job, topic) (trimodal_kafka_consumer_lag)
          > 300 * sum by (namespace, job, topic) (rate(trimodal_kafka_records_consumed_total[5m]))
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.job }} is over five minutes behind on {{ $labels.topic }}.'
          runbook: |
            After an outage or a rebuild, this clears by itself: see whether the lag falls.
            If the replicas' event loops are busy, add replicas, up to the topic's number of partitions.
            If they are idle, PostgreSQL or S3 is slow. One lagging partition means that one key has most records.

      - alert: TrimodalRecordsRejected
        expr: sum by (namespace, job) (increase(trimodal_database_rejected_records_total[1h])) > 0
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.job }} has set aside records that it could not use.'
          runbook: |
            They are in the table rejected_records of the app's schema (rail, road or sea), each with its reason.
            Correct the producer. Then replay them, as "Replaying rejected records" in docs/operations.md shows.

      - alert: TrimodalNmeaRejected
        expr: |
          sum by (namespace, job) (rate(trimodal_ais_rejected_lines_total[15m]))
          > 0.1 * sum by (namespace, job) (rate(trimodal_ais_messages_total[15m]))
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: More than one NMEA line is rejected for every ten AIS messages.
          runbook: |
            "trimodal tail NMEA_REJECTED_TOPIC" shows each line with its receiver and its reason.
            Bad checksums point to a receiver's serial line. Missing fragments point to a feeder that drops
            lines, or that sends one receiver's lines under several keys.

      - alert: TrimodalFlushFailing
        expr: |
          sum by (namespace, job, instance) (increase(trimodal_views_flushes_total{outcome="failure"}[30m])) > 0
          unless sum by (namespace, job, instance) (increase(trimodal_views_flushes_total{outcome="success"}[30m])) > 0
        labels: { severity: warning }
        annotations:
          summary: No flush of the view builder has succeeded for 30 minutes.
          runbook: |
            The log has S3's error. Check the credentials, the bucket's policy and its quota.
            Kafka still has every event. At views.stagingBudget, the builder pauses until S3 is back.
            After the repair, POST /api/flush answers once all is uploaded.

      - alert: TrimodalEventsDropped
        expr: sum by (namespace, job, topic) (increase(trimodal_views_events_processed_total{reason="dropped"}[1h])) > 0
        labels: { severity: info }
        annotations:
          summary: Events of {{ $labels.topic }} are left out of the hourly views.
          runbook: |
            They are kept in S3 under _dropped/<topic>/, each with its reason.
            For late or future events, check the producer's clock, or raise the topic's lateness in views.topics.
            For events with no time, check the topic's timeField.
