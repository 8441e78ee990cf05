package io.hdstore.interchange.schema;

import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.DeltaTime;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.Field;
import tools.jackson.databind.node.ObjectNode;

/** Writes the keys that give a field its type. */
final class TypeWriter {
  private TypeWriter() {}

  /**
   * @param enums gains the enumeration that the field names
   */
  static void write(Field field, ObjectNode entry, ObjectNode enums) {
    entry.put("type", field.typeLabel());
    switch (field.mapping()) {
      case Enumeration enumeration -> {
        entry.put("enum", enumeration.name());
        ObjectNode definition = enums.putObject(enumeration.name());
        ObjectNode values = definition.putObject("values");
        enumeration.labels().forEach((code, label) -> values.put(code.toString(), label));
        if (enumeration.defaultLabel() != null) {
          definition.put("default", enumeration.defaultLabel());
        }
      }
      case DeltaTime delta ->
          entry
              .putObject("time_reference")
              .put("field", delta.reference())
              .put("unit", delta.unit().label());
      case ArrayOf array -> {
        ObjectNode elements = entry.put("type", array.storedType().label()).putObject("array");
        write(array.element(), elements, enums);
        elements.put("max_length", array.maxLength());
      }
      case null, default -> {}
    }
  }
}
