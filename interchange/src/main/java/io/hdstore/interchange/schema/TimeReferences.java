package io.hdstore.interchange.schema;

import io.hdstore.domain.schema.DeltaTime;
import io.hdstore.domain.schema.Field;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the key {@code time_reference}, which may name a field that comes later. */
final class TimeReferences {
  private static final String KEY = "time_reference";

  private TimeReferences() {}

  /** Turns each field whose entry has the key into a delta-compressed time. */
  static void resolve(List<JsonObject> entries, List<Field> fields) {
    List<Field> times =
        IntStream.range(0, fields.size())
            .filter(i -> !entries.get(i).has(KEY))
            .mapToObj(fields::get)
            .filter(field -> field.mapping() == null && field.width() <= Long.BYTES)
            .filter(field -> field.type().isTime() || field.type().isInteger())
            .toList();
    for (int i = 0; i < fields.size(); i++) {
      if (entries.get(i).has(KEY)) {
        fields.set(i, delta(fields.get(i), entries.get(i).object(KEY), times));
      }
    }
  }

  private static Field delta(Field field, JsonObject entry, List<Field> times) {
    entry.allowOnly(List.of("field", "unit"), Set.of());
    if (field.mapping() != null) {
      throw entry.invalid("the field must be a plain integer");
    }
    String name = entry.text("field");
    Field reference =
        times.stream()
            .filter(time -> time.name().equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(
                () ->
                    entry.invalid(
                        name + " is not a timestamp, a datetime or a plain integer field"));
    DeltaTime.Unit unit = entry.has("unit") ? unit(entry) : DeltaTime.Unit.of(reference);
    return field.as(entry.build(() -> new DeltaTime(reference.name(), unit, field.type())));
  }

  private static DeltaTime.Unit unit(JsonObject entry) {
    return Stream.of(DeltaTime.Unit.values())
        .filter(unit -> unit.label().equals(entry.text("unit")))
        .findFirst()
        .orElseThrow(
            () ->
                entry.invalid(
                    "\"unit\" must be seconds, milliseconds, microseconds or nanoseconds"));
  }
}
