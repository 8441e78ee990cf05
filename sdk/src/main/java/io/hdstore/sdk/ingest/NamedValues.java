package io.hdstore.sdk.ingest;

import io.hdstore.application.load.Literals;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.write.InvalidRecord;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.net.InetAddress;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Turns a map from names to Java objects into the values that a dataset's fields store. */
final class NamedValues {
  private final Map<String, Integer> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Schema schema;

  NamedValues(Schema schema) {
    this.schema = schema;
    schema.fields().forEach(field -> positions.put(field.name(), positions.size()));
  }

  /**
   * @param before how many records came before this one, for errors
   */
  int position(String name, long before) {
    Integer position = positions.get(name);
    if (position == null) {
      throw new InvalidRecord(
          before,
          name,
          "%s is not a field of %s, whose fields are %s"
              .formatted(
                  Refusal.quote(name),
                  schema.id(),
                  schema.fields().stream().map(Field::name).collect(Collectors.joining(", "))));
    }
    return position;
  }

  /** A value or null for each field, in the schema's order. */
  @Nullable Value[] of(Map<String, ?> record, long before) {
    List<Field> fields = schema.fields();
    @Nullable Value[] values = new Value[fields.size()];
    BitSet given = new BitSet();
    record.forEach(
        (name, value) -> {
          int position = position(name, before);
          if (given.get(position)) {
            throw new InvalidRecord(before, name, name + " is given twice, in two letter cases");
          }
          given.set(position);
          values[position] = stored(fields.get(position), value, before);
        });
    for (int i = 0; i < values.length; i++) {
      if (values[i] == null && !fields.get(i).nullable()) {
        throw missing(fields.get(i), before);
      }
    }
    return values;
  }

  static InvalidRecord missing(Field field, long before) {
    return new InvalidRecord(
        before,
        field.name(),
        "%s (%s) has no value, and is not nullable".formatted(field.name(), field.typeLabel()));
  }

  /** Anything but bytes and doubles is read from its text, by the rules for loading a file. */
  static @Nullable Value stored(Field field, @Nullable Object value, long before) {
    try {
      return switch (value) {
        case null -> null;
        case byte[] bytes when field.type() == ValueType.BYTES && field.isPlain() ->
            new Value.Bytes(bytes);
        case Double real when field.type() == ValueType.DOUBLE -> Value.of(real);
        case Float real when field.kind() == Kind.REAL -> Value.of(real.doubleValue());
        default -> Literals.read(field, text(value));
      };
    } catch (IllegalArgumentException misfit) {
      throw new InvalidRecord(before, field.name(), String.valueOf(misfit.getMessage()));
    }
  }

  private static String text(@Nullable Object value) {
    return switch (value) {
      case InetAddress address -> address.getHostAddress();
      case Collection<?> list ->
          JsonMapper.shared().writeValueAsString(list.stream().map(NamedValues::text).toList());
      case ZonedDateTime time -> time.toInstant().toString();
      case CharSequence _, Number _, Boolean _, Character _, Enum<?> _, UUID _, Temporal _ ->
          String.valueOf(value);
      case null -> throw new IllegalArgumentException("an array cannot hold null");
      default ->
          throw new IllegalArgumentException(
              "a " + value.getClass().getSimpleName() + " is no value for this field");
    };
  }
}
