package io.hdstore.adapters.web.graphql.generic;

import static java.nio.charset.StandardCharsets.UTF_8;

import graphql.schema.SelectedField;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Rows;
import io.hdstore.interchange.text.CellWriter;
import io.hdstore.interchange.text.JsonText;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * What a request selects of each item. It writes items straight from a result's columns, which
 * takes a fraction of the time that resolving each of their fields would.
 */
interface Shape {
  CellWriter over(List<ResultColumn> columns, Rows rows);

  /** A result's column, counted from zero. */
  static Shape column(int index) {
    return (columns, rows) ->
        JsonText.writer(columns.get(index).type(), rows.column(index), ZoneOffset.UTC, 0);
  }

  /** An object with the fields that are selected in this one. */
  static Shape object(SelectedField parent, Function<SelectedField, Shape> member) {
    return object(parent.getSelectionSet().getImmediateFields(), member);
  }

  static Shape object(List<SelectedField> selected, Function<SelectedField, Shape> member) {
    List<Shape> members =
        selected.stream()
            .map(
                field ->
                    field.getName().equals("__typename") ? typeName(field) : member.apply(field))
            .toList();
    // GraphQL's names need no escapes in JSON.
    byte[][] keys = new byte[selected.size()][];
    Arrays.setAll(
        keys,
        i -> ((i == 0 ? "\"" : ",\"") + selected.get(i).getResultKey() + "\":").getBytes(UTF_8));
    return (columns, rows) -> {
      CellWriter[] values = new CellWriter[keys.length];
      Arrays.setAll(values, i -> members.get(i).over(columns, rows));
      return (row, out) -> {
        out.put('{');
        for (int i = 0; i < values.length; i++) {
          out.put(keys[i]);
          values[i].write(row, out);
        }
        out.put('}');
      };
    };
  }

  private static Shape typeName(SelectedField field) {
    byte[] name = ('"' + field.getObjectTypeNames().getFirst() + '"').getBytes(UTF_8);
    return (_, _) -> (_, out) -> out.put(name);
  }
}
