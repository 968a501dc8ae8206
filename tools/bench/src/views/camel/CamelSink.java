import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.aws2.s3.AWS2S3Constants;
import org.apache.camel.component.kafka.KafkaConstants;
import org.apache.camel.impl.DefaultCamelContext;

/**
 * Kafka to S3 on Camel's batching consumer, which commits after each batch's uploads. It writes the same lines into
 * the same hours, but as a new object per batch: it neither appends, nor drops duplicates or late events.
 */
public class CamelSink extends RouteBuilder {
  private final ObjectMapper json = new ObjectMapper();
  private String kafkaUri;
  private String s3Uri;
  private ProducerTemplate producer;

  /** Arguments: broker, topic, group, S3 endpoint, bucket, access key, secret key. */
  public static void main(String[] args) throws Exception {
    var context = new DefaultCamelContext();
    var sink = new CamelSink();
    sink.kafkaUri =
        "kafka:%s?brokers=%s&groupId=%s&autoOffsetReset=earliest&batching=true&maxPollRecords=20000&pollTimeoutMs=200"
                .formatted(args[1], args[0], args[2])
            + "&maxPartitionFetchBytes=8388608&autoCommitEnable=false&breakOnFirstError=true"
            + "&valueDeserializer=org.apache.kafka.common.serialization.ByteArrayDeserializer";
    sink.s3Uri =
        "aws2-s3:%s?overrideEndpoint=true&uriEndpointOverride=%s&accessKey=RAW(%s)&secretKey=RAW(%s)"
                .formatted(args[4], args[3], args[5], args[6])
            + "&region=us-east-1&forcePathStyle=true&autoCreateBucket=true";
    sink.producer = context.createProducerTemplate();
    context.addRoutes(sink);
    context.start();
    Thread.currentThread().join();
  }

  @Override
  public void configure() {
    from(kafkaUri).process(this::upload);
  }

  private void upload(Exchange batch) throws IOException {
    Map<String, ByteArrayOutputStream> objects = new HashMap<>();
    long batchId = System.nanoTime();
    for (Object item : batch.getMessage().getBody(List.class)) {
      Message record = ((Exchange) item).getMessage();
      byte[] event = record.getBody(byte[].class);
      String time = json.readTree(event).get("timestamp").asText();
      Object partition = record.getHeader(KafkaConstants.PARTITION);
      Instant appendedAt = Instant.ofEpochMilli(record.getHeader(KafkaConstants.TIMESTAMP, Long.class));
      String key = "date=" + time.substring(0, 10) + "/hour=" + time.substring(11, 13) + "/partition-" + partition;
      String head =
          "{\"partition\":" + partition + ",\"offset\":" + record.getHeader(KafkaConstants.OFFSET)
              + ",\"appendedAt\":\"" + appendedAt + "\",\"event\":";
      var lines = objects.computeIfAbsent(key, unused -> new ByteArrayOutputStream(1 << 22));
      lines.write(head.getBytes(StandardCharsets.US_ASCII));
      lines.write(event);
      lines.write('}');
      lines.write('\n');
    }
    objects.forEach(
        (key, lines) ->
            producer.sendBodyAndHeader(s3Uri, lines.toByteArray(), AWS2S3Constants.KEY, key + "-" + batchId + ".jsonl"));
  }
}
