package io.hdstore.adapters.duckdb.traces;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.TraceSchema;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.zip.GZIPOutputStream;

/** What the reader makes of a file: each event's values by field, without the nulls. */
record Read(Schema schema, List<Map<String, String>> events, List<String> notices) {
  private static final Schema EMPTY =
      Schema.byTime("t", TraceSchema.FIELDS, TraceSchema.FIELDS.getFirst());

  static Read of(Path folder, String text) throws IOException {
    return of(folder, text.getBytes(UTF_8), EMPTY);
  }

  static Read of(Path folder, byte[] content) throws IOException {
    return of(folder, content, EMPTY);
  }

  static Read of(Path folder, byte[] content, Schema base) throws IOException {
    Path file = Files.write(folder.resolve("t.pfw"), content);
    try (var trace = new LocalTraceReader().read(file, ForkJoinPool.commonPool(), (_, _) -> {})) {
      Schema schema = trace.extend(base);
      List<Map<String, String>> events = new ArrayList<>();
      for (Rows rows = trace.next(); rows != null; rows = trace.next()) {
        for (int row = 0; row < rows.size(); row++) {
          events.add(event(schema, rows, row));
        }
      }
      return new Read(schema, events, trace.notices());
    } catch (Refusal refusal) {
      throw refusal.naming("t.pfw");
    }
  }

  static byte[] gzip(byte[]... members) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    for (byte[] member : members) {
      try (OutputStream out = new GZIPOutputStream(packed)) {
        out.write(member);
      }
    }
    return packed.toByteArray();
  }

  List<String> column(String name) {
    return events.stream().map(event -> event.get(name)).toList();
  }

  String type(String name) {
    return schema.field(name).orElseThrow().typeLabel();
  }

  private static Map<String, String> event(Schema schema, Rows rows, int row) {
    Map<String, String> event = new HashMap<>();
    for (int i = 0; i < schema.fields().size(); i++) {
      Field field = schema.fields().get(i);
      Value value = Columns.value(rows.column(i), field.kind(), row);
      if (value != null) {
        event.put(field.name(), value.toString());
      }
    }
    return event;
  }
}
