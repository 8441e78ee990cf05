package io.hdstore.interchange.schema;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.RecordLayout;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Turns one dataset's JSON object into a schema. */
final class SchemaReader {
  private static final List<String> DATASET_KEYS =
      List.of(
          "id",
          "name",
          "fields",
          "time_index_field",
          "time_index_interval",
          "batch_id_field",
          "record_len",
          "enums",
          "lookup",
          "indexes");
  private static final Set<String> IGNORED_DATASET_KEYS =
      Set.of("dataset_type", "storage_query_targets", "purpose");
  private static final List<String> FIELD_KEYS =
      List.of(
          "name",
          "type",
          "nullable",
          "purpose",
          "first_byte_position",
          "last_byte_position",
          "field_id",
          "precision",
          "scale",
          "enum",
          "time_reference",
          "array");

  private SchemaReader() {}

  static Schema read(JsonObject unnamed) {
    String id = unnamed.text("id");
    JsonObject dataset = unnamed.called("the schema of \"" + id + "\"");
    dataset.allowOnly(DATASET_KEYS, IGNORED_DATASET_KEYS);
    Schema schema = withoutIndexes(id, dataset);
    return dataset.has("indexes")
        ? schema.withIndexes(IndexJson.read(dataset.object("indexes")))
        : schema;
  }

  private static Schema withoutIndexes(String id, JsonObject dataset) {
    TypeReader types = new TypeReader(dataset);
    List<JsonObject> entries = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (JsonNode field : dataset.list("fields")) {
      entries.add(entry(field, fields.size(), dataset.place()));
      fields.add(field(entries.getLast(), fields.size(), types));
    }
    TimeReferences.resolve(entries, fields);
    Field time = namedField(dataset, "time_index_field", fields);
    Field batch = namedField(dataset, "batch_id_field", fields);
    int interval = dataset.count("time_index_interval", 0);
    if (dataset.flag("lookup")) {
      if (time != null || batch != null) {
        throw dataset.invalid("a lookup table has no \"time_index_field\" or \"batch_id_field\"");
      }
      return Schema.lookup(id, dataset.text("name", id), fields);
    }
    if (batch == null) {
      batch = time;
    } else if (time == null
        && (batch.type().isTime() || (batch.type().isInteger() && interval > 0))) {
      time = batch;
    }
    if (batch == null) {
      throw dataset.invalid(
          "name a \"time_index_field\" or a \"batch_id_field\", or set \"lookup\" to true");
    }
    Schema schema =
        new Schema(
            id,
            dataset.text("name", id),
            fields,
            time,
            batch,
            time != null && dataset.has("time_index_interval")
                ? Math.max(1, interval)
                : Schema.DEFAULT_INTERVAL,
            dataset.count("record_len", 0));
    var _ = RecordLayout.of(schema);
    return schema;
  }

  private static JsonObject entry(JsonNode node, int position, String dataset) {
    JsonObject unnamed = new JsonObject(node, "field " + (position + 1) + " in " + dataset);
    String name = unnamed.text("name");
    JsonObject field = unnamed.called("field " + name + " in " + dataset);
    field.allowOnly(FIELD_KEYS, Set.of());
    return field;
  }

  private static Field field(JsonObject field, int position, TypeReader types) {
    int id = field.count("field_id", position);
    if (id > Character.MAX_VALUE) {
      throw field.invalid("\"field_id\" must be less than 65536");
    }
    Field typed = types.read(field);
    return new Field(
        id,
        field.text("name"),
        typed.type(),
        field.flag("nullable"),
        field.text("purpose", ""),
        field.has("first_byte_position") || field.has("last_byte_position")
            ? new Field.ByteRange(
                field.count("first_byte_position"), field.count("last_byte_position"))
            : null,
        typed.mapping());
  }

  /** The field that a key names, by a string or by an object that may repeat the field's entry. */
  private static @Nullable Field namedField(JsonObject dataset, String key, List<Field> fields) {
    if (!dataset.has(key)) {
      return null;
    }
    String name;
    if (dataset.node().get(key).isObject()) {
      JsonObject entry = new JsonObject(dataset.node().get(key), key + " in " + dataset.place());
      entry.allowOnly(FIELD_KEYS, Set.of());
      name = entry.text("name");
    } else {
      name = dataset.text(key);
    }
    return fields.stream()
        .filter(field -> field.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> dataset.invalid(key + " names " + name + ", which is not a field"));
  }
}
