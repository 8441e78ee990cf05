package io.hdstore.interchange.schema;

import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads and writes schema files. Reading what was written gives an equal schema. A file that cannot
 * be used is an {@link HdException} that names the dataset, the field and the key.
 */
public final class SchemaJson {
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
  private static final String FILE = "the schema";

  private SchemaJson() {}

  /** Reads one dataset, or several in {@code {"datasets": […]}}. */
  public static List<Schema> readAll(String json) {
    JsonObject root = new JsonObject(parse(json), FILE);
    if (!root.node().has("datasets")) {
      return List.of(SchemaReader.read(root));
    }
    root.allowOnly(List.of("datasets"), Set.of());
    List<Schema> schemas = new ArrayList<>();
    Set<String> ids = new HashSet<>();
    for (JsonNode dataset : root.list("datasets")) {
      Schema schema =
          SchemaReader.read(
              new JsonObject(dataset, "dataset " + (schemas.size() + 1) + " in " + FILE));
      if (!ids.add(schema.id().toLowerCase(Locale.ROOT))) {
        throw root.invalid("two datasets have the ID " + schema.id());
      }
      schemas.add(schema);
    }
    return List.copyOf(schemas);
  }

  /** Reads a file that holds exactly one dataset. */
  public static Schema read(String json) {
    List<Schema> schemas = readAll(json);
    if (schemas.size() > 1) {
      throw JsonObject.invalid(FILE, "it holds " + schemas.size() + " datasets, and one is needed");
    }
    return schemas.getFirst();
  }

  /** The schema as people write it, with one line for each field. */
  public static String write(Schema schema) {
    ObjectNode tree = toTree(schema);
    JsonNode fields = tree.remove("fields");
    return tree.propertyStream()
            .map(entry -> "  \"" + entry.getKey() + "\": " + entry.getValue() + ",\n")
            .collect(Collectors.joining("", "{\n", "  \"fields\": [\n"))
        + fields
            .valueStream()
            .map(field -> "    " + field)
            .collect(Collectors.joining(",\n", "", "\n  ]\n}"));
  }

  /** The schema as a tree, to put inside another document. */
  public static ObjectNode toTree(Schema schema) {
    ObjectNode tree = JsonNodeFactory.instance.objectNode();
    tree.put("id", schema.id()).put("name", schema.name());
    if (schema.timeField() != null) {
      tree.put("time_index_field", schema.timeField().name());
      tree.put("time_index_interval", schema.interval());
    }
    if (schema.isLookup()) {
      tree.put("lookup", true);
    } else if (!schema.isBatchedByTime()) {
      tree.putObject("batch_id_field").put("name", schema.batchField().name());
    }
    if (schema.recordLength() > 0) {
      tree.put("record_len", schema.recordLength());
    }
    if (!schema.indexes().equals(IndexSettings.DEFAULT)) {
      tree.set("indexes", IndexJson.toTree(schema.indexes()));
    }
    ObjectNode enums = tree.putObject("enums");
    ArrayNode fields = tree.putArray("fields");
    for (Field field : schema.shownFields()) {
      fields.add(toTree(field, fields.size(), enums));
    }
    if (enums.isEmpty()) {
      tree.remove("enums");
    }
    return tree;
  }

  private static ObjectNode toTree(Field field, int position, ObjectNode enums) {
    ObjectNode tree = JsonNodeFactory.instance.objectNode();
    tree.put("name", field.name());
    TypeWriter.write(field, tree, enums);
    if (field.nullable()) {
      tree.put("nullable", true);
    }
    if (!field.purpose().isEmpty()) {
      tree.put("purpose", field.purpose());
    }
    if (field.bytes() != null) {
      tree.put("first_byte_position", field.bytes().first());
      tree.put("last_byte_position", field.bytes().end());
    }
    if (field.id() != position) {
      tree.put("field_id", field.id());
    }
    return tree;
  }

  static JsonNode parse(String json) {
    try {
      return JSON.readTree(json.startsWith("\uFEFF") ? json.substring(1) : json);
    } catch (JacksonException e) {
      TokenStreamLocation at = e.getLocation();
      String place =
          at == null ? "" : ", line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
      throw JsonObject.invalid(FILE + place, "it is not JSON. " + e.getOriginalMessage());
    }
  }
}
