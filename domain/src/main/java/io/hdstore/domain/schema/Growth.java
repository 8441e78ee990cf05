package io.hdstore.domain.schema;

import io.hdstore.domain.error.HdException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a schema may grow while its stored records stay as they are. */
final class Growth {
  private Growth() {}

  static boolean includes(Schema newer, Schema older) {
    try {
      return extend(older, newer).fields().size() == newer.fields().size()
          && extend(newer, older).equals(newer);
    } catch (HdException disagreement) {
      return false;
    }
  }

  static Schema extend(Schema schema, Schema other) {
    Schema.require(
        sameId(schema.timeField(), other.timeField())
            && sameId(schema.batchField(), other.batchField())
            && schema.interval() == other.interval(),
        schema.id(),
        "its time index and its batches cannot change");
    List<Field> fields = new ArrayList<>(schema.fields());
    for (Field field : other.fields()) {
      int position = positionOf(fields, field);
      if (position >= 0) {
        fields.set(position, extend(schema, fields.get(position), field));
      } else {
        Schema.require(
            field.nullable(), schema.id(), "the new field " + field.name() + " must be nullable");
        // By ID, so that the order does not depend on which addition came first.
        position = fields.size();
        while (position > 0 && fields.get(position - 1).id() > field.id()) {
          position--;
        }
        fields.add(position, field);
      }
    }
    return new Schema(
        schema.id(),
        schema.name(),
        fields,
        schema.timeField(),
        schema.batchField(),
        schema.interval(),
        fields.size() > schema.fields().size() ? other.recordLength() : schema.recordLength(),
        schema.indexes());
  }

  private static Field extend(Schema schema, Field field, Field other) {
    Schema.require(
        field.name().equals(other.name()),
        schema.id(),
        "%s stands where %s does. Add new fields at the end".formatted(other.name(), field.name()));
    String fixed = "the type of " + field.name() + " cannot change";
    Schema.require(
        field.type() == other.type()
            && field.nullable() == other.nullable()
            && Objects.equals(field.bytes(), other.bytes()),
        schema.id(),
        fixed);
    if (Objects.equals(field.mapping(), other.mapping())) {
      return field;
    }
    if (field.mapping() instanceof ArrayOf array
        && other.mapping() instanceof ArrayOf more
        && array.maxLength() == more.maxLength()) {
      Field element =
          extend(schema, array.element().named(field.name()), more.element().named(field.name()));
      return field.as(new ArrayOf(element.named(array.element().name()), array.maxLength()));
    }
    if (field.mapping() instanceof Enumeration labels
        && other.mapping() instanceof Enumeration more
        && labels.name().equals(more.name())
        && Objects.equals(labels.defaultLabel(), more.defaultLabel())) {
      return field.as(extend(schema, labels, more));
    }
    throw Schema.invalid(schema.id(), fixed);
  }

  private static Enumeration extend(Schema schema, Enumeration labels, Enumeration more) {
    Map<Long, String> all = new HashMap<>(labels.labels());
    String fallback = labels.defaultLabel();
    more.labels()
        .forEach(
            (code, label) -> {
              String known = all.putIfAbsent(code, label);
              Schema.require(
                  known == null || known.equals(label),
                  schema.id(),
                  "the code %d of %s already means \"%s\"".formatted(code, labels.name(), known));
              Schema.require(
                  known != null
                      || fallback == null
                      || !(label.equals(fallback) || code.equals(labels.code(fallback))),
                  schema.id(),
                  "\"%s\" is the default of %s, and the code that stores it cannot change"
                      .formatted(fallback, labels.name()));
            });
    try {
      return new Enumeration(labels.name(), labels.storedType(), all, fallback);
    } catch (IllegalArgumentException broken) {
      throw Schema.invalid(schema.id(), String.valueOf(broken.getMessage()));
    }
  }

  private static int positionOf(List<Field> fields, Field wanted) {
    return IntStream.range(0, fields.size())
        .filter(i -> sameId(fields.get(i), wanted))
        .findFirst()
        .orElse(-1);
  }

  private static boolean sameId(@Nullable Field first, @Nullable Field second) {
    return first == null ? second == null : second != null && first.id() == second.id();
  }
}
