package io.hdstore.sdk.query;

import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.schema.BigWhole;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.interchange.arrow.ArrowBatches;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The types that Arrow has no name for, as metadata of its columns, so that a table in hand still
 * has addresses and times in SQL.
 *
 * @param types a schema file's name for the type, by column
 */
public record TypeHints(Map<String, String> types) {
  private static final String KEY = "hdstore.type";

  static final TypeHints NONE = new TypeHints(Map.of());

  /** For the fields whose SQL type does not tell. */
  static TypeHints of(List<io.hdstore.domain.schema.Field> fields) {
    return new TypeHints(
        fields.stream()
            .filter(
                field -> field.type() == ValueType.TIMESTAMP || field.mapping() instanceof BigWhole)
            .collect(Collectors.toMap(field -> field.name(), field -> field.typeLabel())));
  }

  public static boolean holdsAddresses(Field column) {
    return ValueType.IPV6.label().equals(typeOf(column));
  }

  static @Nullable String typeOf(Field column) {
    return column.getMetadata().get(KEY);
  }

  Schema schema(List<ResultColumn> columns, List<String> notices) {
    Schema plain = ArrowBatches.schema(columns, notices, ZoneOffset.UTC);
    return new Schema(
        IntStream.range(0, columns.size())
            .mapToObj(index -> hinted(plain.getFields().get(index), columns.get(index).type()))
            .toList(),
        plain.getCustomMetadata());
  }

  private Field hinted(Field column, SqlType type) {
    SqlType element = type.element();
    if (element != null) {
      Field item = NONE.hinted(column.getChildren().getFirst(), element);
      return new Field(column.getName(), column.getFieldType(), List.of(item));
    }
    String hint =
        switch (type.name()) {
          case ADDRESS -> ValueType.IPV6.label();
          case HUGEINT -> ValueType.INT128.label();
          default ->
              types.getOrDefault(
                  column.getName(),
                  type.equals(SqlType.BIG_INTEGER) ? BigWhole.INT256.label() : "");
        };
    return hint.isEmpty()
        ? column
        : new Field(
            column.getName(),
            new FieldType(true, column.getType(), null, Map.of(KEY, hint)),
            List.of());
  }
}
