package io.hdstore.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.duckdb.traces.LocalTraceReader;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.TraceSchema;
import io.hdstore.application.write.RecordCheck;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** A DFTracer file. It gives events that fit the schema that it asks for, or a {@link Refusal}. */
record TraceTarget(Path file) implements Target {
  private static final Schema EMPTY =
      Schema.byTime("t", TraceSchema.FIELDS, TraceSchema.FIELDS.getFirst());
  private static final String EVENTS =
      """
      [
      {"name":"FH","cat":"dftracer","pid":1,"tid":1,"ph":"M","args":{"name":"/a\\u00e9\\n","value":"00000000000000ff"}}
      {"name":"HH","cat":"dftracer","pid":1,"tid":1,"ph":4,"args":{"name":"n1","value":7}}
      {"id":"0","name":"open","cat":"POSIX","pid":"7","tid":14,"ts":1698080323775554,"dur":141,"ph":"X","args":{"hhash":7,"fhash":255,"ret":-1}}
      ]
      """;
  private static final String ODDITIES =
      """
      {"name":"CM","cat":"dftracer","ph":"M","args":{"name":"time_metric","value":"NS"}}
      {"name":"cpu","cat":"sys","type":7,"ts":5,"ph":2,"args":{"idle":83.5e0,"x":-nan}}
      {"args":{"cfg":{"a":[1,"}"]},"ok":true,"no":null,"x":"y",},"name":"mark","ph":"i","ts":7,"dur":1.75},
      """;

  @Override
  public List<byte[]> seeds() throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(EVENTS.getBytes(UTF_8));
    }
    return List.of(EVENTS.getBytes(UTF_8), ODDITIES.getBytes(UTF_8), packed.toByteArray());
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    try (var trace =
        new LocalTraceReader().read(Files.write(file, input), Runnable::run, (_, _) -> {})) {
      Schema schema = trace.extend(EMPTY);
      long events = 0;
      for (Rows rows = trace.next(); rows != null; rows = trace.next()) {
        RecordCheck.check(schema, rows, events);
        events += rows.size();
      }
      var _ = trace.notices();
      return events > 0;
    } catch (Refusal refusal) {
      return false;
    }
  }
}
