package dev.coppice.planner.explain;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lays an explanation out as JSON, for programs. What does not apply to a step is left out. */
final class PlanJson {
  private static final JsonFactory JSON = new JsonFactory();
  private static final Separators SEPARATORS =
      Separators.createDefaultInstance()
          .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
          .withArrayEmptySeparator("");

  private PlanJson() {}

  static List<String> of(Explanation explanation) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.setPrettyPrinter(
          new DefaultPrettyPrinter(SEPARATORS).withArrayIndenter(new DefaultIndenter()));
      json.writeStartObject();
      json.writeArrayFieldStart("steps");
      for (Explanation.Step step : explanation.steps()) {
        write(step, json);
      }
      json.writeEndArray();
      json.writeArrayFieldStart("scans");
      for (Explanation.PartitionsRead scan : explanation.partitionsRead()) {
        write(scan, json);
      }
      json.writeEndArray();
      json.writeFieldName("notes");
      json.writeArray(explanation.notes().toArray(String[]::new), 0, explanation.notes().size());
      json.writeEndObject();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return text.toString().lines().toList();
  }

  private static void write(Explanation.Step step, JsonGenerator json) throws IOException {
    json.writeStartObject();
    put(json, "id", step.id());
    put(json, "parent", step.parent());
    put(json, "operation", step.operation());
    put(json, "options", step.options());
    put(json, "object", step.objectName());
    put(json, "alias", step.objectAlias());
    put(json, "estimatedRows", step.rows());
    put(json, "partitionStart", step.partitionStart());
    put(json, "partitionStop", step.partitionStop());
    put(json, "access", step.accessPredicates());
    put(json, "filter", step.filterPredicates());
    Explanation.Actual actual = step.actual();
    if (actual != null) {
      Duration time = actual.time();
      put(json, "starts", actual.starts());
      put(json, "rows", actual.rows());
      put(json, "nanos", time == null ? null : time.toNanos());
    }
    json.writeEndObject();
  }

  private static void write(Explanation.PartitionsRead scan, JsonGenerator json)
      throws IOException {
    Map<Integer, Long> rowsRead = new HashMap<>();
    scan.read().forEach(read -> rowsRead.put(read.position(), read.rowsRead()));
    json.writeStartObject();
    put(json, "step", scan.step());
    put(json, "table", scan.table());
    put(json, "composite", scan.composite());
    json.writeArrayFieldStart("partitions");
    for (int position = 0; position < scan.all().size(); position++) {
      json.writeStartObject();
      put(json, "name", scan.all().get(position).name());
      put(json, "rows", scan.all().get(position).rowCount());
      put(json, "rowsRead", rowsRead.get(position));
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void put(JsonGenerator json, String name, @Nullable Object value)
      throws IOException {
    if (value != null) {
      json.writeObjectField(name, value);
    }
  }
}
