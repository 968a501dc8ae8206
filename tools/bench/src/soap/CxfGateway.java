import com.fasterxml.jackson.core.JsonFactory;
import jakarta.jws.WebService;
import jakarta.xml.ws.Endpoint;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Map;
import java.util.UUID;
import javax.xml.datatype.DatatypeFactory;
import javax.xml.datatype.XMLGregorianCalendar;
import org.apache.cxf.annotations.SchemaValidation;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import traininfo.*;

/**
 * The peer: the same notifications on Apache CXF, validated against the schema and confirmed once Kafka has them.
 * Usage: CxfGateway ENDPOINT_URL BROKERS TOPIC
 */
@WebService(
    endpointInterface = "traininfo.TrainInfoPortType",
    targetNamespace = "urn:trimodal:train-info:v1",
    serviceName = "TrainInfoService",
    portName = "TrainInfoPort",
    wsdlLocation = "classpath:train-info.wsdl")
@SchemaValidation(type = SchemaValidation.SchemaValidationType.IN)
public class CxfGateway implements TrainInfoPortType {
  private static final JsonFactory JSON = new JsonFactory();
  private static final DatatypeFactory TIMES = DatatypeFactory.newDefaultInstance();
  private static final DateTimeFormatter ISO = new DateTimeFormatterBuilder().appendInstant(3).toFormatter();

  private final KafkaProducer<String, byte[]> producer;
  private final String topic;

  CxfGateway(String brokers, String topic) {
    // Every caller waits for its own record, so lingering would only add to the latency.
    Map<String, Object> settings =
        Map.of("bootstrap.servers", brokers, "acks", "all", "enable.idempotence", true, "linger.ms", 0);
    this.producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
    this.topic = topic;
  }

  public static void main(String[] args) {
    Endpoint.publish(args[0], new CxfGateway(args[1], args[2]));
  }

  @Override
  public Confirmation notifyArrival(Movement movement) {
    return publish("ARRIVAL", "arrival", movement);
  }

  @Override
  public Confirmation notifyDeparture(Movement movement) {
    return publish("DEPARTURE", "departure", movement);
  }

  @Override
  public TrainStatus getTrainStatus(TrainQuery query) {
    throw new UnsupportedOperationException("Only notifications are measured");
  }

  private Confirmation publish(String type, String field, Movement movement) {
    var receivedAt = ISO.format(Instant.now());
    var name = movement.getMessageId() + type + movement.getTrainNumber() + movement.getStationCode();
    var id = UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)).toString();
    try {
      producer.send(new ProducerRecord<>(topic, movement.getTrainNumber(), event(id, type, field, receivedAt, movement))).get();
    } catch (Exception cause) {
      throw new IllegalStateException(cause);
    }
    var confirmation = new Confirmation();
    confirmation.setConfirmationId(id);
    confirmation.setReceivedAt(TIMES.newXMLGregorianCalendar(receivedAt));
    return confirmation;
  }

  private static byte[] event(String id, String type, String field, String receivedAt, Movement movement) throws IOException {
    var scheduled = instant(movement.getScheduledTime());
    var actual = instant(movement.getActualTime());
    var bytes = new ByteArrayOutputStream(384);
    try (var json = JSON.createGenerator(bytes)) {
      json.writeStartObject();
      json.writeStringField("eventId", id);
      json.writeStringField("eventType", type);
      json.writeStringField("timestamp", receivedAt);
      json.writeStringField("trainNumber", movement.getTrainNumber());
      json.writeStringField("stationCode", movement.getStationCode());
      json.writeStringField("stationName", movement.getStationName());
      json.writeObjectFieldStart(field);
      json.writeStringField("scheduledTime", ISO.format(scheduled));
      json.writeStringField("actualTime", ISO.format(actual));
      json.writeStringField("platform", movement.getPlatform());
      json.writeNumberField("delayMinutes", Duration.between(scheduled, actual).toMinutes());
    }
    return bytes.toByteArray();
  }

  private static Instant instant(XMLGregorianCalendar time) {
    return time.toGregorianCalendar().toInstant();
  }
}
