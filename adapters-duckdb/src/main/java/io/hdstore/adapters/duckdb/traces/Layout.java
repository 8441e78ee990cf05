package io.hdstore.adapters.duckdb.traces;

import io.hdstore.application.load.Refusal;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Gives every value of a trace a field. A field's type never changes, so values of a form that
 * their column's field cannot hold get a second one, such as {@code mode_text}.
 */
final class Layout {
  private static final int BITS_OF_A_DOUBLE = 53;

  private final Schema base;
  private final Set<String> columns;
  private final List<Field> fields;
  private final Map<String, Integer> byName = new HashMap<>();
  private final Map<Source, Integer> positions = new HashMap<>();
  private final List<String> notices = new ArrayList<>();

  private record Source(String column, Form form) {}

  Layout(Schema base, Map<String, Findings.Shape> shapes) {
    this.base = base;
    this.columns = shapes.keySet();
    this.fields = new ArrayList<>(base.fields());
    fields.forEach(field -> byName.put(field.name().toLowerCase(Locale.ROOT), byName.size()));
    shapes.forEach(this::place);
  }

  Schema schema() {
    return base.extendedBy(
        new Schema(
            base.id(), base.name(), fields, base.timeField(), base.batchField(), base.interval()));
  }

  List<String> notices() {
    return notices;
  }

  Rows rows(int size, List<Cells> cells) {
    Map<Integer, List<Cells>> byField =
        cells.stream()
            .collect(
                Collectors.groupingBy(
                    it ->
                        Objects.requireNonNull(positions.get(new Source(it.column(), it.form())))));
    Map<Kind, Column> absent = new EnumMap<>(Kind.class);
    List<Column> made = new ArrayList<>();
    for (Field field : fields) {
      List<Cells> own = byField.get(made.size());
      made.add(
          own == null
              ? absent.computeIfAbsent(field.kind(), kind -> Spread.of(kind, size, List.of()))
              : Spread.of(field.kind(), size, own));
    }
    return new Rows(size, made);
  }

  private void place(String column, Findings.Shape shape) {
    Form widest = Collections.max(shape.forms());
    int own = positionOf(column, widest);
    for (Form form : EnumSet.copyOf(shape.forms())) {
      int position = own;
      for (String name = column + form.suffix;
          !holds(fields.get(position), form, shape);
          name += "_") {
        position = columns.contains(name) ? own : positionOf(name, form);
      }
      positions.put(new Source(column, form), position);
      if (position != own) {
        notices.add(
            "%s is a field of %s, so its %s are in %s"
                .formatted(
                    column, fields.get(own).typeLabel(), form.plural, fields.get(position).name()));
      }
    }
  }

  /** The field with this name, which is added for values of this form if there is none. */
  private int positionOf(String name, Form form) {
    return byName.computeIfAbsent(
        name,
        _ -> {
          if (fields.size() == Schema.MAX_FIELDS) {
            throw Refusal.tooManyColumns(null);
          }
          int id = fields.stream().mapToInt(Field::id).max().orElseThrow() + 1;
          fields.add(new Field(id, name, form.type, true));
          return fields.size() - 1;
        });
  }

  private boolean holds(Field field, Form form, Findings.Shape shape) {
    ValueType type = field.type();
    if (field.mapping() != null) {
      return false;
    }
    return switch (form) {
      case TEXT -> type == ValueType.STRING;
      case REAL -> type == ValueType.STRING || type == ValueType.DOUBLE;
      case WHOLE ->
          type == ValueType.DOUBLE
              ? shape.bits() <= BITS_OF_A_DOUBLE
              // The write refuses a number beyond the range that a user's schema chose.
              : type == ValueType.STRING || type.isInteger() || field.equals(base.timeField());
    };
  }
}
