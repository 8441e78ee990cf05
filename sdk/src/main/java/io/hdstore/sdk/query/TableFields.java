package io.hdstore.sdk.query;

import io.hdstore.application.load.Refusal;
import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.BigWhole;
import io.hdstore.domain.schema.Decimal;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;

/** The field that holds an Arrow column's values exactly. */
final class TableFields {
  private TableFields() {}

  static List<Field> of(VectorSchemaRoot table, DictionaryProvider dictionaries) {
    List<Field> fields = new ArrayList<>();
    for (var column : table.getSchema().getFields()) {
      var encoding = column.getDictionary();
      var values =
          encoding == null ? column : dictionaries.lookup(encoding.getId()).getVector().getField();
      fields.add(field(fields.size() + 1, column.getName(), true, values));
    }
    return fields;
  }

  private static Field field(
      int id, String name, boolean nullable, org.apache.arrow.vector.types.pojo.Field column) {
    Function<ValueType, Field> plain = type -> new Field(id, name, type, nullable);
    Field bytes = plain.apply(ValueType.BYTES);
    String hint = TypeHints.typeOf(column);
    if (hint != null) {
      return Stream.of(BigWhole.values())
          .filter(big -> big.label().equals(hint))
          .findFirst()
          .map(bytes::as)
          .or(() -> ValueType.named(hint).map(plain))
          .orElseThrow(() -> unfit(name, hint));
    }
    return switch (column.getType()) {
      case ArrowType.Bool _ -> plain.apply(ValueType.BOOLEAN);
      case ArrowType.Int whole ->
          plain.apply(
              ValueType.valueOf((whole.getIsSigned() ? "INT" : "UINT") + whole.getBitWidth()));
      case ArrowType.FloatingPoint real ->
          plain.apply(
              real.getPrecision() == FloatingPointPrecision.DOUBLE
                  ? ValueType.DOUBLE
                  : ValueType.FLOAT);
      case ArrowType.Decimal decimal
          when decimal.getPrecision() <= Decimal.MAX_PRECISION && decimal.getScale() >= 0 ->
          bytes.as(new Decimal(decimal.getPrecision(), decimal.getScale()));
      case ArrowType.Timestamp _, ArrowType.Date _ -> plain.apply(ValueType.DATETIME);
      case ArrowType.Utf8 _, ArrowType.LargeUtf8 _, ArrowType.Utf8View _, ArrowType.Null _ ->
          plain.apply(ValueType.STRING);
      case ArrowType.Binary _,
          ArrowType.LargeBinary _,
          ArrowType.BinaryView _,
          ArrowType.FixedSizeBinary _ ->
          bytes;
      case ArrowType.List _, ArrowType.LargeList _, ArrowType.FixedSizeList _ -> {
        Field element = field(0, name, false, column.getChildren().getFirst());
        if (element.mapping() instanceof ArrayOf
            || element.sqlType().name() == SqlType.Name.BYTES) {
          throw unfit(name, "list of " + element.typeLabel());
        }
        yield bytes.as(new ArrayOf(element, ArrayOf.MAX_LENGTH));
      }
      default -> throw unfit(name, column.getType().toString());
    };
  }

  private static Refusal unfit(String name, String type) {
    return new Refusal(
        null, "no field can hold the column " + Refusal.quote(name) + " of type " + type);
  }
}
