package io.hdstore.interchange.text;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Rows;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** Writes a result as {@code {"columns": […], "rows": [[…]], "notices": […], "stats": {…}}}. */
public final class JsonResults {
  private static final JsonMapper MAPPER =
      JsonMapper.builder().propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE).build();

  private JsonResults() {}

  record Heading(String name, String type) {}

  record Failure(String code, String message) {}

  /**
   * Writes the rest of the result, and closes neither it nor the stream. A failure is thrown on,
   * and output that has begun then ends with an {@code error} member and no closing brace, so that
   * no parser takes it for an answer.
   */
  public static void write(Result result, ZoneId zone, OutputStream out) throws IOException {
    ResultOutput output = new ResultOutput(out);
    OutputBuffer text = output.buffer();
    List<ResultColumn> columns = result.columns();
    writeMember(
        "{\"columns\":",
        columns.stream()
            .map(column -> new Heading(column.name(), ValueText.typeName(column.type())))
            .toList(),
        text);
    text.put(",\"rows\":[");
    try {
      boolean first = true;
      for (Rows rows = result.next(); rows != null; rows = result.next()) {
        writeRows(rows, columns, zone, first, output);
        first = false;
      }
      writeMember("],\"notices\":", result.notices(), text);
      writeMember(",\"stats\":", result.stats(), text);
    } catch (RuntimeException failure) {
      output.spoil(
          failure,
          (cause, ending) ->
              writeMember(
                  "],\n\"error\":", new Failure(cause.code().label(), cause.getMessage()), ending));
      throw failure;
    }
    text.put("}\n");
    output.finish();
  }

  private static void writeMember(String opening, Object value, OutputBuffer out) {
    out.put(opening);
    out.put(MAPPER.writeValueAsBytes(value));
  }

  private static void writeRows(
      Rows rows, List<ResultColumn> columns, ZoneId zone, boolean first, ResultOutput output)
      throws IOException {
    CellWriter[] cells = new CellWriter[columns.size()];
    Arrays.setAll(cells, i -> JsonText.writer(columns.get(i).type(), rows.column(i), zone));
    OutputBuffer out = output.buffer();
    for (int row = 0; row < rows.size(); row++) {
      if (row > 0 || !first) {
        out.put(',');
      }
      JsonText.writeArray(cells, row, out);
      output.sendIfFull();
    }
  }
}
