package io.hdstore.adapters.web.graphql.generic;

import static java.util.Objects.requireNonNull;

import graphql.schema.DataFetchingEnvironment;
import io.hdstore.application.sql.Quote;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.traffic.Bindings;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Field;
import io.hdstore.interchange.text.ValueText;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.util.RawValue;

/**
 * A page of records. Records have no identity, so the order ends with every selected field: two
 * that still tie look the same. A later page then begins at the keys where the one before ended,
 * and records that arrive in between move nothing.
 */
final class RowsQuery {
  private static final int MAX_CURSOR_KEYS = 16;
  private static final int MAX_KEY_CHARACTERS = 256;
  private static final Pattern NUMBER = Pattern.compile("[0-9]+");

  private final Source source;
  private final Bindings bindings = new Bindings();
  private final Select select = new Select();
  private final List<Key> order = new ArrayList<>();
  private final Page page;

  private record Key(Field field, int column, boolean isDescending) {}

  RowsQuery(DataFetchingEnvironment call) {
    source = requireNonNull(call.getSource());
    List<Map<String, Object>> asked = call.getArgument("orderBy");
    for (Map<String, Object> key :
        Objects.requireNonNullElse(asked, List.<Map<String, Object>>of())) {
      orderBy(source.field(requireNonNull(key.get("field"))), "DESC".equals(key.get("direction")));
    }
    if (order.isEmpty() && !source.dataset().isLookup()) {
      orderBy(source.dataset().batchField(), false);
    }
    page =
        new Page(call, selected -> Shape.column(orderBy(source.field(selected.getName()), false)));
    if (order.isEmpty()) {
      orderBy(source.dataset().shownFields().getFirst(), false);
    }
  }

  RawValue answer() {
    List<String> conditions = source.conditions(bindings, page.now());
    Cursor start = page.start(select.sql(source.dataset(), conditions, 0), bindings);
    if (start.keys().size() > Math.min(order.size(), MAX_CURSOR_KEYS)) {
      throw Cursor.foreign();
    }
    if (!start.keys().isEmpty()) {
      conditions.add(atOrAfter(start.keys(), 0));
    }
    return page.read(select.sql(source.dataset(), conditions, 0), bindings, start, this::keys);
  }

  private int orderBy(Field field, boolean isDescending) {
    int column = select.column(Quote.name(field));
    if (select.orderBy(Quote.name(field), isDescending)) {
      order.add(new Key(field, column, isDescending));
    }
    return column;
  }

  /** Each key's own bound comes first, where it prunes blocks. */
  private String atOrAfter(List<@Nullable String> values, int index) {
    Key key = order.get(index);
    String name = Quote.name(key.field);
    String text = values.get(index);
    String rest = index + 1 == values.size() ? "" : atOrAfter(values, index + 1);
    if (text == null) {
      return "(" + name + " IS NULL" + (rest.isEmpty() ? "" : " AND " + rest) + ")";
    }
    String value = bindings.value(key.field, text);
    // The order is that of the labels, and a label that is a number would be compared as a code.
    boolean readsAsCode = Leaf.of(key.field) == Leaf.LABEL && NUMBER.matcher(text).matches();
    String beyond = name + (readsAsCode ? "::VARCHAR" : "") + (key.isDescending ? " <" : " >");
    String test =
        beyond
            + "= "
            + value
            + (rest.isEmpty() ? "" : " AND (" + beyond + " " + value + " OR " + rest + ")");
    return "(" + test + (key.field.nullable() ? " OR " + name + " IS NULL" : "") + ")";
  }

  /** As many as a short cursor can hold, and a condition can compare as the order does. */
  private List<@Nullable String> keys(List<ResultColumn> columns, Rows rows, int row) {
    List<@Nullable String> values = new ArrayList<>();
    for (Key key : order.subList(0, Math.min(order.size(), MAX_CURSOR_KEYS))) {
      String text =
          ValueText.of(
              columns.get(key.column).type(), rows.column(key.column), row, ZoneOffset.UTC);
      if (Leaf.isArray(key.field) || (text != null && text.length() > MAX_KEY_CHARACTERS)) {
        break;
      }
      values.add(Leaf.of(key.field) == Leaf.DOUBLE && "-0".equals(text) ? "0" : text);
    }
    return values;
  }
}
