import com.espertech.esper.common.client.EventBean;
import com.espertech.esper.common.client.EventSender;
import com.espertech.esper.common.client.EventType;
import com.espertech.esper.common.client.configuration.Configuration;
import com.espertech.esper.common.client.json.minimaljson.Json;
import com.espertech.esper.common.client.json.minimaljson.JsonArray;
import com.espertech.esper.common.client.json.minimaljson.JsonObject;
import com.espertech.esper.common.client.json.minimaljson.JsonValue;
import com.espertech.esper.compiler.client.CompilerArguments;
import com.espertech.esper.compiler.client.EPCompilerProvider;
import com.espertech.esper.runtime.client.EPRuntime;
import com.espertech.esper.runtime.client.EPRuntimeProvider;
import com.espertech.esper.runtime.client.EPStatement;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Answers each JSON command on standard input with one JSON line. `esper.ts` is the other end. */
public class EsperRunner {
  private final Configuration configuration = tuned();
  private final EPRuntime runtime = EPRuntimeProvider.getDefaultRuntime(configuration);
  private final List<Map<String, Object>> events = new ArrayList<>();
  private EventType eventType;
  private JsonArray rows;
  private long rowCount;
  private int sent;

  public static void main(String[] args) throws Exception {
    var runner = new EsperRunner();
    var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = input.readLine()) != null; ) {
      try {
        System.out.println(runner.obey(Json.parse(line).asObject()));
      } catch (Exception error) {
        System.out.println(new JsonObject().add("error", error.toString()));
      }
    }
  }

  /** What Esper's manual advises for one thread that has no use for a clock. */
  private static Configuration tuned() {
    var configuration = new Configuration();
    var threading = configuration.getRuntime().getThreading();
    threading.setInternalTimerEnabled(false);
    threading.setListenerDispatchPreserveOrder(false);
    threading.setInsertIntoDispatchPreserveOrder(false);
    configuration.getRuntime().getExecution().setDisableLocking(true);
    return configuration;
  }

  private JsonObject obey(JsonObject command) throws Exception {
    switch (command.getString("command", "")) {
      case "deploy" -> deploy(command.get("files").asArray(), command.get("eventType").asString());
      case "load" -> command.get("events").asArray().forEach(event -> events.add(toEvent(event.asObject(), eventType)));
      default -> send(command.getBoolean("keepRows", false));
    }
    return new JsonObject().add("rowCount", rowCount).add("rows", rows == null ? new JsonArray() : rows);
  }

  private void deploy(JsonArray files, String eventTypeName) throws Exception {
    runtime.getDeploymentService().undeployAll();
    events.clear();
    rows = null;
    for (JsonValue file : files) {
      var arguments = new CompilerArguments(configuration);
      arguments.getPath().add(runtime.getRuntimePath());
      var compiled = EPCompilerProvider.getCompiler().compile(file.asString(), arguments);
      for (EPStatement statement : runtime.getDeploymentService().deploy(compiled).getStatements()) {
        // Esper calls the statements without @name stmt-0, stmt-1 and so on.
        if (!statement.getName().startsWith("stmt")) listenTo(statement);
      }
    }
    eventType = runtime.getEventTypeService().getBusEventType(eventTypeName);
  }

  private void listenTo(EPStatement statement) {
    statement.addListener((beans, removed, source, unused) -> {
      rowCount += beans.length;
      if (rows == null) return;
      for (EventBean bean : beans) {
        rows.add(new JsonObject().add("statement", source.getName()).add("on", sent).add("row", toJson(bean)));
      }
    });
  }

  private void send(boolean keepRows) {
    rows = keepRows ? new JsonArray() : null;
    rowCount = 0;
    EventSender sender = runtime.getEventService().getEventSender(eventType.getName());
    for (sent = 0; sent < events.size(); sent++) sender.sendEvent(events.get(sent));
  }

  private static Map<String, Object> toEvent(JsonObject json, EventType type) {
    var event = new HashMap<String, Object>();
    for (String name : type.getPropertyNames()) {
      JsonValue value = json.get(name);
      if (value == null || value.isNull()) continue;
      Class<?> wanted = type.getPropertyType(name);
      if (value.isObject()) event.put(name, toEvent(value.asObject(), type.getFragmentType(name).getFragmentType()));
      else if (value.isString()) event.put(name, value.asString().intern());
      else if (value.isBoolean()) event.put(name, value.asBoolean());
      else if (wanted == Integer.class) event.put(name, value.asInt());
      else if (wanted == Long.class) event.put(name, value.asLong());
      else event.put(name, value.asDouble());
    }
    return event;
  }

  private static JsonObject toJson(EventBean bean) {
    var json = new JsonObject();
    for (String name : bean.getEventType().getPropertyNames()) {
      Object value = bean.get(name);
      boolean isNull = value == null || value instanceof Double number && !Double.isFinite(number);
      json.add(name, isNull ? Json.NULL : value instanceof String text ? Json.value(text) : Json.parse(value.toString()));
    }
    return json;
  }
}
