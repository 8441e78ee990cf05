package io.hdstore.application.traffic;

import io.hdstore.application.sql.Quote;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.DeltaTime;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.ValueType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A dataset with a time index, and what can be summed and grouped in it. */
public record TimedDataset(Schema schema) {
  private static final String BYTES = "bytes";
  private static final String BITS = "bits";
  private static final String FLOWS = "flows";
  private static final String RECORDS = "records";
  private static final String COUNT = "count(*)";

  public TimedDataset {
    if (schema.timeField() == null) {
      throw HdException.invalid("The dataset " + schema.id() + " has no time index");
    }
  }

  public boolean hasFlows() {
    return Stream.of("ip_src", "ip_dst")
        .allMatch(name -> schema.field(name).filter(TimedDataset::isAddress).isPresent());
  }

  /** The names of its measures. The first is the default. */
  public List<String> measures() {
    List<String> names = new ArrayList<>();
    if (schema.field(BYTES).filter(this::isSummable).isPresent()) {
      names.add(field(BYTES).name());
      if (schema.field(BITS).isEmpty()) {
        names.add(BITS);
      }
    }
    names.add(counter());
    schema.shownFields().stream().filter(this::isSummable).map(Field::name).forEach(names::add);
    return names.stream().distinct().toList();
  }

  /** The name of the measure that counts its records. */
  public String counter() {
    return Stream.of(hasFlows() ? FLOWS : RECORDS, RECORDS)
        .filter(name -> schema.field(name).isEmpty())
        .findFirst()
        .orElse(COUNT);
  }

  /**
   * @param name a numeric field, {@code bits}, or {@code flows} or {@code records} for the count;
   *     null for the default
   */
  public Measure measure(@Nullable String name) {
    if (name == null) {
      return measure(measures().getFirst());
    }
    Optional<Field> field = schema.field(name);
    if (field.filter(this::isSummable).isPresent()) {
      return new Measure(field.get().name(), field.get(), 1);
    }
    if (field.isEmpty() && name.equals(BITS) && measures().contains(BITS)) {
      return new Measure(BITS, field(BYTES), Byte.SIZE);
    }
    if (field.isEmpty() && List.of(FLOWS, RECORDS, COUNT).contains(name)) {
      return new Measure(name, null, 1);
    }
    throw HdException.invalid(
        "%s has no measure \"%s\". It has %s"
            .formatted(schema.id(), name, String.join(", ", measures())));
  }

  /** The fields that records can be grouped by. */
  public List<Field> dimensions() {
    return schema.shownFields().stream()
        .filter(field -> field.sqlType().name() != SqlType.Name.LIST)
        .toList();
  }

  /**
   * @param names each a field, or an address field with prefix lengths: {@code ip_src/24}, or
   *     {@code ip_src/24/64} with another length for IPv6
   */
  public List<Dimension> dimensions(List<String> names) {
    return names.stream().map(name -> Dimension.parse(name, this)).toList();
  }

  Field field(String name) {
    return schema
        .field(name)
        .orElseThrow(
            () -> HdException.invalid("%s has no field \"%s\"".formatted(schema.id(), name)));
  }

  /** The field of this name, or else both ends of a flow: {@code ip} is ip_src and ip_dst. */
  List<Field> fieldOrEnds(String name) {
    List<Field> ends =
        Stream.of("_src", "_dst").flatMap(end -> schema.field(name + end).stream()).toList();
    return schema.field(name).isEmpty() && ends.size() == 2 ? ends : List.of(field(name));
  }

  public Field timeField() {
    return Objects.requireNonNull(schema.timeField());
  }

  /** Any other time index counts seconds. */
  boolean countsMicroseconds() {
    return timeField().type() == ValueType.DATETIME;
  }

  /** The least window around two values of the time index. */
  Window spanning(BigDecimal first, BigDecimal last) {
    return new Window(second(first), second(last) + 1);
  }

  String table() {
    return Quote.name(schema.id());
  }

  static boolean isAddress(Field field) {
    return field.sqlType().name() == SqlType.Name.ADDRESS;
  }

  private long second(BigDecimal time) {
    long value = time.min(BigDecimal.valueOf(Long.MAX_VALUE - 1)).longValueExact();
    return countsMicroseconds() ? Math.floorDiv(value, 1_000_000) : value;
  }

  private boolean isSummable(Field field) {
    return field.sqlType().isNumber()
        && !field.type().isTime()
        && !(field.mapping() instanceof DeltaTime)
        && !field.equals(schema.timeField());
  }
}
