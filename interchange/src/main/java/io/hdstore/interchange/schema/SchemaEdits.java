package io.hdstore.interchange.schema;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Mapping;
import io.hdstore.domain.schema.Schema;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Schemas with one addition, which is read and checked as in a schema file. */
public final class SchemaEdits {
  private SchemaEdits() {}

  /** With a nullable field at the end. A fixed-width record grows to hold it. */
  public static Schema withField(Schema schema, String name, String type) {
    int id = schema.shownFields().stream().mapToInt(Field::id).max().orElseThrow() + 1;
    // Adding it again names the same field, so that the command can be repeated.
    Optional<Field> known = schema.field(name);
    if (known.filter(field -> field.nullable() && field.typeLabel().equals(type)).isPresent()) {
      return schema;
    }
    ObjectNode tree = SchemaJson.toTree(schema);
    tree.remove("record_len");
    tree.withArrayProperty("fields")
        .addObject()
        .put("name", name)
        .put("type", type)
        .put("nullable", true)
        .put("field_id", id);
    return SchemaJson.read(tree.toString());
  }

  /** With a label in the field's enumeration, and so in all fields that share it. */
  public static Schema withLabel(Schema schema, String fieldName, String code, String label) {
    Mapping mapping = schema.field(fieldName).map(Field::mapping).orElse(null);
    if (!((mapping instanceof ArrayOf array ? array.element().mapping() : mapping)
        instanceof Enumeration labels)) {
      throw new HdException(
          ErrorCode.INVALID_SCHEMA,
          "%s has no field %s with an enumeration".formatted(schema.id(), fieldName));
    }
    ObjectNode tree = SchemaJson.toTree(schema);
    tree.withObjectProperty("enums")
        .withObjectProperty(labels.name())
        .withObjectProperty("values")
        .put(code, label);
    return SchemaJson.read(tree.toString());
  }
}
