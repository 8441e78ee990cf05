package io.hdstore.adapters.web.graphql.generic;

import static java.util.Objects.requireNonNull;

import graphql.schema.DataFetchingEnvironment;
import graphql.schema.SelectedField;
import io.hdstore.adapters.web.graphql.Executor;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.traffic.Bindings;
import io.hdstore.application.traffic.Traffic;
import io.hdstore.domain.column.Rows;
import io.hdstore.interchange.text.CellWriter;
import io.hdstore.interchange.text.OutputBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.util.RawValue;

/** Reads one page of a statement's rows, and writes it as the request selects it. */
final class Page {
  static final String ITEMS = "items";
  static final String NEXT = "next";
  static final int DEFAULT_ITEMS = 100;
  static final int MAX_ITEMS = 10_000;

  private final GenericDoor.Request request;
  private final int size;
  private final @Nullable Cursor given;
  private final List<OutputBuffer> lists = new ArrayList<>();
  private final List<Shape> shapes = new ArrayList<>();
  private final Shape whole;
  private final List<Rows> parts = new ArrayList<>();
  private List<ResultColumn> columns = List.of();
  private int count;
  private boolean hasMore;
  private String next = "null";

  /** Gives the sort keys of a row, for a {@link Cursor}. */
  interface Keys {
    List<@Nullable String> of(List<ResultColumn> columns, Rows rows, int row);
  }

  /**
   * @param member how to write each field of an item
   */
  Page(DataFetchingEnvironment call, Function<SelectedField, Shape> member) {
    request = Executor.context(call, GenericDoor.Request.class);
    size = requireNonNull(call.<Integer>getArgument("first"));
    Traffic.requireWithin("The page's size", size, MAX_ITEMS);
    String after = call.getArgument("after");
    given = after == null ? null : Cursor.read(after);
    whole =
        Shape.object(
            call.getSelectionSet().getImmediateFields(),
            field ->
                field.getName().equals(ITEMS)
                    ? items(Shape.object(field, member))
                    : (_, _) -> (_, out) -> out.put(next));
  }

  Instant now() {
    return Instant.ofEpochSecond(given == null ? request.now() : given.now());
  }

  /** Where the page begins, among the rows of this statement. */
  Cursor start(String sql, Bindings bindings) {
    int checksum = (sql + bindings.parameters()).hashCode();
    if (given != null && given.request() != checksum) {
      throw Cursor.foreign();
    }
    return given == null ? new Cursor(checksum, request.now(), List.of(), 0) : given;
  }

  /**
   * @param sql gives the rows from the cursor's keys on
   */
  RawValue read(String sql, Bindings bindings, Cursor start, Keys keys) {
    String limits = " LIMIT " + (size + 1) + (start.skip() == 0 ? "" : " OFFSET " + start.skip());
    request.session().read(sql + limits, bindings.parameters(), this::add);
    if (hasMore) {
      next = '"' + start.after(count, item -> keysOf(item, keys)).text() + '"';
    }
    OutputBuffer out = new OutputBuffer();
    whole.over(columns, new Rows(0, List.of())).write(0, out);
    return new RawValue(out.toString());
  }

  private Shape items(Shape item) {
    OutputBuffer list = new OutputBuffer();
    shapes.add(item);
    lists.add(list);
    return (_, _) ->
        (_, out) -> {
          out.put('[');
          out.put(list.array(), 0, list.size());
          out.put(']');
        };
  }

  private void add(List<ResultColumn> types, Rows rows) {
    int wanted = Math.min(rows.size(), size - count);
    hasMore |= wanted < rows.size();
    columns = types;
    parts.add(rows);
    for (int i = 0; i < shapes.size(); i++) {
      CellWriter item = shapes.get(i).over(types, rows);
      OutputBuffer list = lists.get(i);
      for (int row = 0; row < wanted; row++) {
        int before = list.size();
        if (before > 0) {
          list.put(',');
        }
        item.write(row, list);
        request.spend(list.size() - before);
      }
    }
    count += wanted;
  }

  private List<@Nullable String> keysOf(int item, Keys keys) {
    int part = 0;
    int row = item;
    for (; row >= parts.get(part).size(); part++) {
      row -= parts.get(part).size();
    }
    return keys.of(columns, parts.get(part), row);
  }
}
