package io.hdstore.spark.dataset;

import com.fasterxml.jackson.databind.JsonNode;
import io.hdstore.spark.client.HdstoreException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * A field and the Spark type that holds all its values.
 *
 * @param form that of the elements, for an array
 * @param bounds null unless hdstore's SQL has it as an integer
 * @param labels an enumeration's, as far as they were known when the schema was read
 */
public record Field(
    String name,
    DataType type,
    boolean nullable,
    Form form,
    @Nullable Bounds bounds,
    Set<String> labels) {
  private static final Pattern INTEGER = Pattern.compile("(u?)int([0-9]+)");
  private static final Pattern NUMERIC = Pattern.compile("numeric\\(([0-9]+), ?([0-9]+)\\)");

  /** How hdstore's SQL treats a value. All but the first are text in Spark, and not quite there. */
  public enum Form {
    PLAIN,
    ADDRESS,
    /** An enumeration's label, which also equals its code and itself in another letter case. */
    LABEL,
    /** An integer of more digits than Spark's decimals have. */
    DIGITS
  }

  private Field(String name, DataType type, boolean nullable, Form form, @Nullable Bounds bounds) {
    this(name, type, nullable, form, bounds, Set.of());
  }

  static Field of(JsonNode entry, JsonNode enums) {
    Field field = of(entry.required("name").asText(), entry.path("nullable").asBoolean(), entry);
    Set<String> labels = new HashSet<>();
    enums.path(entry.path("enum").asText()).path("values").forEach(it -> labels.add(it.asText()));
    return new Field(field.name, field.type, field.nullable, field.form, field.bounds, labels);
  }

  public StructField forSpark() {
    return DataTypes.createStructField(name, type, nullable);
  }

  private static Field of(String name, boolean nullable, JsonNode entry) {
    if (entry.has("array")) {
      Field element = of(name, false, entry.get("array"));
      DataType list = DataTypes.createArrayType(element.type, false);
      return new Field(name, list, nullable, element.form, null);
    }
    if (entry.has("enum")) {
      return new Field(name, DataTypes.StringType, nullable, Form.LABEL, null);
    }
    String type = entry.required("type").asText();
    if (type.equals("timestamp") || entry.has("time_reference")) {
      type = "int64";
    }
    Matcher integer = INTEGER.matcher(type);
    if (integer.matches()) {
      int bits = Integer.parseInt(integer.group(2));
      if (bits > Long.SIZE) {
        return new Field(name, DataTypes.StringType, nullable, Form.DIGITS, null);
      }
      Bounds bounds = integer.group(1).isEmpty() ? Bounds.signed(bits) : Bounds.unsigned(bits);
      return new Field(name, bounds.narrowestType(), nullable, Form.PLAIN, bounds);
    }
    Form form = type.startsWith("ipv") ? Form.ADDRESS : Form.PLAIN;
    return new Field(name, otherType(name, type), nullable, form, null);
  }

  private static DataType otherType(String name, String type) {
    Matcher numeric = NUMERIC.matcher(type);
    if (numeric.matches()) {
      return DataTypes.createDecimalType(
          Integer.parseInt(numeric.group(1)), Integer.parseInt(numeric.group(2)));
    }
    return switch (type) {
      case "boolean" -> DataTypes.BooleanType;
      case "float" -> DataTypes.FloatType;
      case "double" -> DataTypes.DoubleType;
      case "bytes" -> DataTypes.BinaryType;
      case "datetime" -> DataTypes.TimestampType;
      case "string", "blob", "network", "chess_move", "chess_fen", "ipv4", "ipv6" ->
          DataTypes.StringType;
      default ->
          throw new HdstoreException(
              "invalid_schema",
              "This connector does not know the type %s of %s. Use the service's own version"
                  .formatted(type, name));
    };
  }
}
