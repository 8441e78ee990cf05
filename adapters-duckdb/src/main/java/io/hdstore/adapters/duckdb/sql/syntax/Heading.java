package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the columns of a table or a query.
 *
 * @param complete whether these are all of its columns, in their order
 */
record Heading(List<Entry> columns, boolean complete) {
  static final Heading UNKNOWN = new Heading(List.of(), false);

  /**
   * @param field the field whose values it passes on unchanged, if there is one
   */
  record Entry(String name, Meaning meaning, @Nullable Field field) {}

  static Heading of(Schema dataset) {
    List<Entry> columns = new ArrayList<>();
    dataset
        .shownFields()
        .forEach(field -> columns.add(new Entry(field.name(), Meaning.of(field, dataset), field)));
    return new Heading(columns, true);
  }

  /** Columns of no field, with the names that DuckDB gives those of {@code VALUES}. */
  static Heading unnamed(List<Meaning> meanings) {
    return new Heading(
        IntStream.range(0, meanings.size())
            .mapToObj(i -> new Entry("col" + i, meanings.get(i), null))
            .toList(),
        true);
  }

  /** Null if it has no such column, as far as we know. */
  @Nullable Meaning find(String name) {
    Meaning found = null;
    for (Entry column : columns) {
      if (Nodes.sameName(column.name(), name)) {
        found = found == null || found == column.meaning() ? column.meaning() : Meaning.UNKNOWN;
      }
    }
    return found;
  }

  Meaning first() {
    return complete && !columns.isEmpty() ? columns.getFirst().meaning() : Meaning.UNKNOWN;
  }

  /** With new names for the first columns. */
  Heading renamed(List<String> names) {
    if (names.isEmpty() || !complete) {
      return names.isEmpty() ? this : UNKNOWN;
    }
    return map(
        i ->
            i < names.size()
                ? new Entry(names.get(i), columns.get(i).meaning(), columns.get(i).field())
                : columns.get(i));
  }

  /** The columns of a set operation that matches them by position. */
  Heading unitedWith(Heading other) {
    if (!complete || !other.complete || columns.size() != other.columns.size()) {
      return UNKNOWN;
    }
    return map(
        i -> {
          List<Meaning> both = List.of(columns.get(i).meaning(), other.columns.get(i).meaning());
          // Numbers that are united with text become text.
          boolean agreed = both.getFirst() == both.getLast() || both.contains(Meaning.ADDRESS);
          Meaning mixed =
              both.stream().allMatch(Meaning::isNumber) ? Meaning.NUMBER : Meaning.UNKNOWN;
          Field field = columns.get(i).field();
          return new Entry(
              columns.get(i).name(),
              agreed ? Meaning.common(both) : mixed,
              Objects.equals(field, other.columns.get(i).field()) ? field : null);
        });
  }

  private Heading map(IntFunction<Entry> column) {
    return new Heading(IntStream.range(0, columns.size()).mapToObj(column).toList(), true);
  }
}
