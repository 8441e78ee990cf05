package io.hdstore.spark.dataset;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A dataset, as {@code GET /v1/datasets/{id}} describes it.
 *
 * @param orderedBy the time index or else the batch ID field, which is never null; a lookup table
 *     has none
 */
public record Dataset(String id, List<Field> fields, Optional<Field> orderedBy) {
  public static Dataset of(JsonNode schema) {
    List<Field> fields = new ArrayList<>();
    schema.required("fields").forEach(field -> fields.add(Field.of(field, schema.path("enums"))));
    String ordering =
        schema.path("time_index_field").asText(schema.path("batch_id_field").path("name").asText());
    return new Dataset(schema.required("id").asText(), List.copyOf(fields), find(fields, ordering));
  }

  public Optional<Field> field(String name) {
    return find(fields, name);
  }

  public StructType sparkSchema() {
    return new StructType(fields.stream().map(Field::forSpark).toArray(StructField[]::new));
  }

  private static Optional<Field> find(List<Field> fields, String name) {
    return fields.stream().filter(field -> field.name().equalsIgnoreCase(name)).findFirst();
  }
}
