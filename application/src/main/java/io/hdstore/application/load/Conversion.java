package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads each of a file's columns into the field of its name. */
final class Conversion implements Converter {
  private static final Value EMPTY = Value.of("");

  private final Schema schema;
  private final Conventions conventions;
  private final FieldNames names;

  /** What became of some records. */
  sealed interface Result {}

  record Converted(List<Rows> rows, Set<String> notices) implements Result {}

  /**
   * @param row the first row that cannot be loaded
   * @param unsettled whether the rest of the file may show how to read it
   */
  record Failed(int row, Refusal refusal, boolean unsettled) implements Result {}

  Conversion(Schema schema, Conventions conventions) {
    this.schema = schema;
    this.conventions = conventions;
    this.names = new FieldNames(schema);
  }

  @Override
  public Result convert(SourceRows source, List<Cells> columns) {
    IdentityHashMap<Field, Cells> bound = new IdentityHashMap<>();
    for (Cells cells : columns) {
      Field field = names.field(cells.name());
      Cells other = field == null ? null : bound.put(field, cells);
      if (field == null || other != null) {
        return unbound(source, cells, other);
      }
    }
    List<Column> converted = new ArrayList<>();
    Map<Kind, Column> absent = new EnumMap<>(Kind.class);
    List<Failed> failures = new ArrayList<>();
    Set<String> notices = new LinkedHashSet<>();
    for (Field field : schema.shownFields()) {
      Cells cells = bound.get(field);
      if (cells == null && !field.nullable() && (source.size() > 0 || !columns.isEmpty())) {
        return new Failed(0, new Refusal(source.placeOfColumn(0), missing(field)), false);
      }
      try {
        converted.add(
            cells == null
                ? absent.computeIfAbsent(field.kind(), kind -> allNull(kind, source.size()))
                : read(field, cells, notices));
      } catch (RowFault fault) {
        failures.add(fault.in(source));
      }
    }
    return failures.isEmpty()
        ? new Converted(List.of(new Rows(source.size(), converted)), notices)
        : Collections.min(failures, Comparator.comparingInt(Failed::row));
  }

  /** Reads a column, whose nulls stay. */
  static Column read(Field field, Cells cells, Conventions conventions, Set<String> notices) {
    ValueReader reader = ValueReader.of(field, cells, conventions, notices);
    Column column = reader.asIs();
    return column == null ? readEach(field, cells, reader) : column;
  }

  private Column read(Field field, Cells cells, Set<String> notices) {
    Column column = read(field, cells, conventions, notices);
    if (!field.nullable() && column.nulls() != null) {
      for (int row = 0; row < column.size(); row++) {
        if (column.isNull(row)) {
          throw new RowFault(row, missing(field), false);
        }
      }
    }

    return column;
  }

  private static Column readEach(Field field, Cells cells, ValueReader reader) {
    Column values = cells.values();
    int size = values.size();
    boolean[] nulls = values.nulls();
    // A table has no other way to write an empty string where null is not allowed.
    boolean emptyIsValue =
        field.kind() == Kind.BYTES && field.isPlain() && !field.nullable() && cells.areTableCells();
    ColumnBuilder out = new ColumnBuilder(field.kind(), size);
    if (field.kind() == Kind.BYTES && values instanceof Column.Bytes text) {
      out.expectBytes(Columns.length(text, 0, size));
    }
    for (int row = 0; row < size; row++) {
      try {
        if (nulls != null && nulls[row]) {
          out.add(emptyIsValue ? EMPTY : null);
        } else if (!reader.addUsual(row, out)) {
          String word = cells.word(row);
          if (word == null) {
            out.addNull();
          } else {
            reader.addWord(word, row, out);
          }
        }
      } catch (Misfit misfit) {
        throw new RowFault(row, misfit.describe(cells.text(row), field), misfit.isUnsettled());
      }
    }
    return out.build();
  }

  private static Column allNull(Kind kind, int size) {
    ColumnBuilder out = new ColumnBuilder(kind, size);
    for (int row = 0; row < size; row++) {
      out.addNull();
    }
    return out.build();
  }

  private String missing(Field field) {
    return field.equals(schema.timeField())
        ? "the time field " + field.name() + " is missing"
        : field.name() + " (" + field.typeLabel() + ") is missing, and is not nullable";
  }

  /** A column that is no field, or the same field as another. */
  private Failed unbound(SourceRows source, Cells cells, @Nullable Cells other) {
    int row =
        IntStream.range(0, source.size())
            .filter(at -> !cells.values().isNull(at))
            .findFirst()
            .orElse(0);
    String name = Refusal.quote(cells.name());
    String reason =
        other != null
            ? "the columns " + Refusal.quote(other.name()) + " and " + name + " are one field"
            : "%s is not a field of %s, whose fields are %s"
                .formatted(
                    name,
                    schema.id(),
                    FieldNames.list(schema.shownFields().stream().map(Field::name)));
    return new Failed(row, new Refusal(source.placeOfColumn(row), reason), false);
  }

  /** What is wrong with one row. */
  static final class RowFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int row;
    private final String reason;
    private final boolean unsettled;

    RowFault(int row, String reason, boolean unsettled) {
      super(reason, null, false, false);
      this.row = row;
      this.reason = reason;
      this.unsettled = unsettled;
    }

    Failed in(SourceRows source) {
      return new Failed(row, new Refusal(source.place(row), reason), unsettled);
    }
  }
}
