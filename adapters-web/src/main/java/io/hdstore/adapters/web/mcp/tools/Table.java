package io.hdstore.adapters.web.mcp.tools;

import io.hdstore.adapters.web.server.Json;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.traffic.Window;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.interchange.text.CellWriter;
import io.hdstore.interchange.text.JsonText;
import io.hdstore.interchange.text.OutputBuffer;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** A tool's answer: rows up to a number and a size, and what the assistant should know of them. */
final class Table {
  static final int MAX_ROWS = 1000;

  private static final int MAX_BYTES = 64 * 1024;
  private static final JsonMapper MAPPER =
      JsonMapper.builder().propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE).build();

  private final ObjectNode answer = MAPPER.createObjectNode();
  private final ArrayNode columns = answer.putArray("columns");
  private final OutputBuffer rows = new OutputBuffer();
  private final Set<String> notices = new LinkedHashSet<>();
  private final int maxRows;
  private int room = MAX_BYTES;
  private int count;
  private boolean truncated;

  Table(int maxRows) {
    this.maxRows = maxRows;
  }

  /** A number as {@link JsonText#SAFE_DIGITS} has it. */
  static Object exact(BigDecimal number) {
    String digits = number.toPlainString();
    return digits.length() > JsonText.SAFE_DIGITS ? digits : new RawValue(digits);
  }

  Table column(String name, String type) {
    return column(Json.object().put("name", name).put("type", type));
  }

  Table column(ObjectNode heading) {
    spend(heading);
    columns.add(heading);
    return this;
  }

  /** Adds a member beside the rows. Call it before those, which get the room that is left. */
  Table with(String name, Object value) {
    spend(value);
    answer.putPOJO(name, value);
    return this;
  }

  /** Returns whether there is room for more. */
  boolean add(List<? extends @Nullable Object> cells) {
    return add(out -> out.put(MAPPER.writeValueAsBytes(cells)));
  }

  /** Returns whether there is room for more. */
  boolean add(List<ResultColumn> types, Rows more) {
    CellWriter[] cells = new CellWriter[types.size()];
    Arrays.setAll(
        cells,
        i ->
            JsonText.writer(
                types.get(i).type(), more.column(i), ZoneOffset.UTC, JsonText.SAFE_DIGITS));
    for (int row = 0; row < more.size() && !truncated; row++) {
      int current = row;
      add(out -> JsonText.writeArray(cells, current, out));
    }
    return !truncated;
  }

  void notice(String text) {
    notices.add(text);
  }

  void window(Window window, boolean isDefault, Collection<String> datasets) {
    answer
        .putObject("window")
        .put("from", window.start().toString())
        .put("to", window.end().toString())
        .put("default", isDefault);
    if (isDefault) {
      notice(
          ("No window was given, so only the last hour of %s counts, from %s to %s. For another,"
                  + " pass from and to. describe_dataset gives the time span")
              .formatted(String.join(", ", datasets), window.start(), window.end()));
    }
  }

  void fullScan(String dataset) {
    notice("This was a full scan of " + dataset + ", as allow_full_scan permits");
  }

  Table ending(List<String> moreNotices, ScanStats stats) {
    notices.addAll(moreNotices);
    answer.putPOJO("stats", stats);
    return this;
  }

  String toJson() {
    answer.putRawValue("rows", new RawValue("[" + rows + "]"));
    answer.put("truncated", truncated).putPOJO("notices", notices);
    return MAPPER.writeValueAsString(answer);
  }

  private boolean add(Consumer<OutputBuffer> row) {
    if (truncated) {
      return false;
    }
    if (count == maxRows) {
      return cut(
          "its limit of rows. Aggregate, filter or take a longer step"
              + (maxRows < MAX_ROWS ? ", or raise max_rows up to " + MAX_ROWS : ""));
    }
    int start = rows.size();
    if (count > 0) {
      rows.put(',');
    }
    row.accept(rows);
    if (rows.size() > room) {
      rows.resize(start);
      return cut("its limit of " + MAX_BYTES + " bytes. Ask for fewer or shorter values");
    }
    count++;
    return true;
  }

  private boolean cut(String cause) {
    notice("The answer is cut after " + count + " rows by " + cause);
    truncated = true;
    return false;
  }

  private void spend(Object value) {
    room -= MAPPER.writeValueAsBytes(value).length;
    if (room < 0) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED,
          "The answer's headings alone pass its limit of %s bytes. Ask for fewer or shorter columns"
              .formatted(MAX_BYTES));
    }
  }
}
