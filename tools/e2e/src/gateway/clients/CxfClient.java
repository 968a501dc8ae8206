import jakarta.xml.ws.BindingProvider;
import jakarta.xml.ws.soap.AddressingFeature;
import java.net.URI;
import javax.xml.datatype.DatatypeFactory;
import traininfo.*;

/** Usage: CxfClient WSDL_URL API_KEY TRAIN. Prints what it learned as JSON. */
public class CxfClient {
  public static void main(String[] args) throws Exception {
    var service = new TrainInfoService(URI.create(args[0]).toURL()).getTrainInfoPort(new AddressingFeature(true, true));
    var context = ((BindingProvider) service).getRequestContext();
    context.put(BindingProvider.USERNAME_PROPERTY, "cxf");
    context.put(BindingProvider.PASSWORD_PROPERTY, args[1]);
    // CXF checks our answers against the WSDL's schema too.
    context.put("schema-validation-enabled", true);

    var times = DatatypeFactory.newInstance();
    var movement = new Movement();
    movement.setTrainNumber(args[2]);
    movement.setStationCode("KÄP");
    movement.setStationName("Käpylä & <Co>");
    movement.setActualTime(times.newXMLGregorianCalendar("2024-09-30T20:40:00Z"));
    var arrival = service.notifyArrival(movement);
    movement.setScheduledTime(times.newXMLGregorianCalendar("2024-09-30T22:49:00+02:00"));
    movement.setActualTime(times.newXMLGregorianCalendar("2024-09-30T22:51:00+02:00"));
    var departure = service.notifyDeparture(movement);

    var query = new TrainQuery();
    query.setTrainNumber(args[2]);
    var status = service.getTrainStatus(query);

    String faultCode = null;
    try {
      query.setTrainNumber("no such train");
      service.getTrainStatus(query);
    } catch (TrainInfoFault fault) {
      faultCode = fault.getFaultInfo().getCode();
    }

    System.out.writeBytes("""
        {"confirmations": ["%s", "%s"], "status": "%s", "stationName": "%s",
         "actualTimeSeconds": %s, "delayMinutes": %s, "faultCode": "%s"}
        """.formatted(
            arrival.getConfirmationId(), departure.getConfirmationId(), status.getStatus(), status.getStationName(),
            status.getActualTime().toGregorianCalendar().toInstant().getEpochSecond(), status.getDelayMinutes(), faultCode)
        .getBytes("UTF-8"));
    System.out.flush();
  }
}
