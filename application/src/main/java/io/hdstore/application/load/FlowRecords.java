package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.flow.Events;
import io.hdstore.domain.flow.FlowBuffer;
import io.hdstore.domain.flow.FlowColumn;
import io.hdstore.domain.flow.FlowField;
import io.hdstore.domain.flow.Protocols;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.ValueType;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Some records of a flow format, and the flows that are made of them. Where several columns are
 * named for a field, each row takes the first that it has. Absent columns are no error.
 */
final class FlowRecords {
  /** Where zero is how tools write that there is none. */
  private static final Set<FlowField> NEVER_ZERO =
      EnumSet.of(
          FlowField.EXPORTER,
          FlowField.VLAN_IN,
          FlowField.VLAN_OUT,
          FlowField.NEXT_HOP,
          FlowField.NAT_IP_SRC,
          FlowField.NAT_IP_DST,
          FlowField.NAT_PORT_SRC,
          FlowField.NAT_PORT_DST,
          FlowField.NAT_PORT_LAST);

  private final SourceRows source;
  private final Conventions conventions;
  private final Set<String> notices;
  private final Function<String, @Nullable Cells> columns;
  private final FlowBuffer flows;

  FlowRecords(SourceRows source, Conventions conventions, Set<String> notices) {
    this(source, conventions, notices, byName(source)::get);
  }

  private FlowRecords(
      SourceRows source,
      Conventions conventions,
      Set<String> notices,
      Function<String, @Nullable Cells> columns) {
    this.source = source;
    this.conventions = conventions;
    this.notices = notices;
    this.columns = columns;
    flows = new FlowBuffer(source.size());
    flows.add(source.size());
  }

  /** The columns that a format asks for when it maps no records. */
  static Set<String> columnsAskedBy(FlowFormat format) {
    Set<String> asked = new HashSet<>();
    Function<String, @Nullable Cells> noting =
        name -> {
          asked.add(name);
          return null;
        };
    var none = new SourceRows(0, List.of(), _ -> "", null);
    format.map(new FlowRecords(none, Conventions.shownBy(Stream.of()), new HashSet<>(), noting));
    return asked;
  }

  private static Map<String, Cells> byName(SourceRows source) {
    Map<String, Cells> columns = new HashMap<>();
    source
        .columns()
        .forEach(column -> columns.put(FieldNames.looseKey(column.name()), new Cells(column)));
    return columns;
  }

  SourceRows source() {
    return source;
  }

  @Nullable Cells cells(String name) {
    return columns.apply(name);
  }

  /** A row's value in lower case, or an empty text if it has none. */
  String word(String name, int row) {
    Cells cells = columns.apply(name);
    String word = cells == null || cells.values().isNull(row) ? null : cells.word(row);
    return word == null ? "" : word.toLowerCase(Locale.ROOT);
  }

  /** Reads a column as a load reads a field of this type. Errors call it by the file's name. */
  Column read(Cells cells, ValueType type) {
    return Conversion.read(
        new Field(0, cells.name(), type, true), cells, conventions, new HashSet<>());
  }

  /** The field as it has been set so far. */
  FlowColumn column(FlowField field) {
    return flows.column(field);
  }

  /** The same for the way back of two-way records. */
  FlowColumn reverse(FlowField field) {
    return flows.reverse(field);
  }

  void copy(FlowField field, String... names) {
    copy(column(field), field, names);
  }

  void copyReverse(FlowField field, String... names) {
    copy(reverse(field), field, names);
  }

  /** Sets the rows that are still null. {@link Events#NOTHING} leaves one so. */
  void set(FlowField field, IntToLongFunction ofRow) {
    FlowColumn column = column(field);
    for (int row = 0; row < source.size(); row++) {
      long value = column.isNull(row) ? ofRow.applyAsLong(row) : Events.NOTHING;
      if (value != Events.NOTHING) {
        column.set(row, value);
      }
    }
  }

  /** Sets a field from a column of IPFIX's codes. */
  void translate(FlowField field, String name, LongUnaryOperator translation) {
    Cells cells = columns.apply(name);
    if (cells != null && read(cells, ValueType.UINT32) instanceof Column.Longs codes) {
      set(
          field,
          row -> codes.isNull(row) ? Events.NOTHING : translation.applyAsLong(codes.values()[row]));
    }
  }

  /**
   * Sets the rows of a column that are still null from words, in lower case. The reading is asked
   * once for each word, and throws {@link IllegalArgumentException} for a bad one.
   */
  void words(FlowColumn target, FlowField field, String name, ToLongFunction<String> reading) {
    Cells cells = columns.apply(name);
    if (cells == null) {
      return;
    }
    Readings known =
        new Readings(
            cells.values(),
            row -> {
              String word = word(name, row);
              return word.isEmpty() ? Events.NOTHING : reading.applyAsLong(word);
            });
    for (int row = 0; row < source.size(); row++) {
      try {
        long value = target.isNull(row) ? known.of(row) : Events.NOTHING;
        if (value != Events.NOTHING) {
          if (!field.holds(value)) {
            throw new IllegalArgumentException();
          }
          target.set(row, value);
        }
      } catch (IllegalArgumentException bad) {
        throw new Conversion.RowFault(
            row, new Misfit().describe(cells.text(row), field.field().named(cells.name())), false);
      }
    }
  }

  void words(FlowField field, String name, ToLongFunction<String> reading) {
    words(column(field), field, name, reading);
  }

  /** Sets an enumeration from a tool's words for its labels. Other words say nothing. */
  void labels(FlowField field, String name, Map<String, ? extends Enum<?>> labels) {
    words(
        field,
        name,
        word ->
            Optional.ofNullable(labels.get(word.replaceFirst("\\.0+$", "")))
                .map(label -> (long) FlowField.code(label))
                .orElse(Events.NOTHING));
  }

  /**
   * @param spellings the tool's own names, in lower case, which come before IANA's
   */
  void protocol(String name, Map<String, Integer> spellings) {
    words(
        FlowField.PROTO,
        name,
        word -> {
          if (word.matches("[0-9.]+")) {
            return new BigDecimal(word).longValue();
          }
          long number = spellings.containsKey(word) ? spellings.get(word) : Protocols.named(word);
          if (number == Events.NOTHING) {
            notices.add("Where a protocol's name is not known, proto is null.");
          }
          return number;
        });
  }

  boolean isIcmp(int row) {
    return Protocols.isIcmp(column(FlowField.PROTO).get(row));
  }

  void notice(String text) {
    notices.add(text);
  }

  List<Rows> rows() {
    for (int row = 0; row < source.size(); row++) {
      if (!isIcmp(row)) {
        column(FlowField.ICMP_TYPE).setNull(row);
        column(FlowField.ICMP_CODE).setNull(row);
      }
    }
    return flows.rowsInOrder();
  }

  /** The cells of the rows that are still to be set. What the others hold does not matter. */
  private Cells whereNull(Cells cells, FlowColumn target) {
    int unset = 0;
    while (unset < source.size() && target.isNull(unset)) {
      unset++;
    }
    if (unset == source.size()) {
      return cells;
    }
    int[] rows = IntStream.range(0, source.size()).toArray();
    boolean[] nulls = new boolean[rows.length];
    for (int row : rows) {
      nulls[row] = !target.isNull(row) || cells.values().isNull(row);
    }
    Column masked = Columns.take(cells.values(), rows, rows.length, nulls);
    return new Cells(new SourceColumn(cells.name(), cells.notation(), masked));
  }

  private void copy(FlowColumn target, FlowField field, String... names) {
    boolean neverZero = NEVER_ZERO.contains(field);
    for (String name : names) {
      Cells cells = columns.apply(name);
      if (cells == null || Columns.isAllNull(cells.values())) {
        continue;
      }
      Column values = read(whereNull(cells, target), field.field().type());
      for (int row = 0; row < source.size(); row++) {
        if (target.isNull(row)) {
          target.copy(row, values, row);
          if (neverZero && target.isZero(row)) {
            target.setNull(row);
          }
        }
      }
    }
  }
}
