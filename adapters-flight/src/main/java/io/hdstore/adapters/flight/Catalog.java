package io.hdstore.adapters.flight;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.sql.Quote;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.interchange.arrow.ArrowBatches;
import io.hdstore.interchange.text.ValueText;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.flight.sql.FlightSqlColumnMetadata;
import org.apache.arrow.flight.sql.FlightSqlProducer.Schemas;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetCatalogs;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetCrossReference;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetDbSchemas;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetExportedKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetImportedKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetPrimaryKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetTableTypes;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetTables;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetXdbcTypeInfo;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Answers the catalog calls: one catalog with one schema, whose tables are the datasets. */
record Catalog(Proxy proxy, BufferAllocator allocator) {
  static final String NAME = "hd";
  static final String SCHEMA = "public";
  private static final String TABLE = "TABLE";

  /**
   * @param rows each has its leading values: strings, integers, booleans, bytes or nulls
   */
  record Listing(Schema schema, Supplier<List<List<?>>> rows) {}

  static HdException unknown(Any command) {
    String name = command.getTypeUrl().substring(command.getTypeUrl().lastIndexOf('.') + 1);
    return Failures.unsupported("This call does not take the command \"" + name + "\"");
  }

  Listing listing(Any command) throws InvalidProtocolBufferException {
    if (command.is(CommandGetCatalogs.class)) {
      return new Listing(Schemas.GET_CATALOGS_SCHEMA, () -> List.of(List.of(NAME)));
    }
    if (command.is(CommandGetDbSchemas.class)) {
      var wish = command.unpack(CommandGetDbSchemas.class);
      boolean wanted =
          (!wish.hasCatalog() || wish.getCatalog().equals(NAME))
              && (!wish.hasDbSchemaFilterPattern()
                  || like(SCHEMA, wish.getDbSchemaFilterPattern()));
      return new Listing(
          Schemas.GET_SCHEMAS_SCHEMA, () -> wanted ? List.of(List.of(NAME, SCHEMA)) : List.of());
    }
    if (command.is(CommandGetTables.class)) {
      var wish = command.unpack(CommandGetTables.class);
      return new Listing(
          wish.getIncludeSchema() ? Schemas.GET_TABLES_SCHEMA : Schemas.GET_TABLES_SCHEMA_NO_SCHEMA,
          () -> tables(wish));
    }
    if (command.is(CommandGetTableTypes.class)) {
      return new Listing(Schemas.GET_TABLE_TYPES_SCHEMA, () -> List.of(List.of(TABLE)));
    }
    if (command.is(CommandGetXdbcTypeInfo.class)) {
      var wish = command.unpack(CommandGetXdbcTypeInfo.class);
      return new Listing(Schemas.GET_TYPE_INFO_SCHEMA, () -> TypeInfo.rows(wish));
    }
    if (command.is(CommandGetPrimaryKeys.class)) {
      return new Listing(Schemas.GET_PRIMARY_KEYS_SCHEMA, List::of);
    }
    if (command.is(CommandGetImportedKeys.class)
        || command.is(CommandGetExportedKeys.class)
        || command.is(CommandGetCrossReference.class)) {
      return new Listing(Schemas.GET_CROSS_REFERENCE_SCHEMA, List::of);
    }
    throw unknown(command);
  }

  void send(Any command, ServerStreamListener client) throws InvalidProtocolBufferException {
    Listing listing = listing(command);
    List<List<?>> rows = listing.rows().get();
    try (VectorSchemaRoot root = VectorSchemaRoot.create(listing.schema(), allocator)) {
      root.allocateNew();
      for (int row = 0; row < rows.size(); row++) {
        for (int column = 0; column < rows.get(row).size(); column++) {
          set(root.getVector(column), row, rows.get(row).get(column));
        }
      }
      root.setRowCount(rows.size());
      client.start(root);
      client.putNext();
    }
  }

  private List<List<?>> tables(CommandGetTables wish) {
    if ((wish.hasCatalog() && !wish.getCatalog().equals(NAME))
        || (wish.hasDbSchemaFilterPattern() && !like(SCHEMA, wish.getDbSchemaFilterPattern()))
        || (wish.getTableTypesCount() > 0 && !wish.getTableTypesList().contains(TABLE))) {
      return List.of();
    }
    return FlowDatasets.withView(proxy.datasets(Caller.current().identity())).stream()
        .filter(
            dataset ->
                !wish.hasTableNameFilterPattern()
                    || like(dataset.id(), wish.getTableNameFilterPattern()))
        .sorted(Comparator.comparing(dataset -> dataset.id()))
        .<List<?>>map(
            dataset ->
                wish.getIncludeSchema()
                    ? List.of(
                        NAME, SCHEMA, dataset.id(), TABLE, columns(dataset).serializeAsMessage())
                    : List.of(NAME, SCHEMA, dataset.id(), TABLE))
        .toList();
  }

  /** The columns as a query gives them, with what the dataset adds: nullability and SQL's names. */
  private static Schema columns(io.hdstore.domain.schema.Schema dataset) {
    String everything = "SELECT * FROM " + Quote.name(dataset.id());
    List<ResultColumn> columns =
        Caller.current().inSession(session -> session.describe(everything, List.of())).columns();
    List<Field> fields = new ArrayList<>();
    for (Field field : ArrowBatches.schema(columns, List.of(), ZoneOffset.UTC).getFields()) {
      var about =
          new FlightSqlColumnMetadata.Builder()
              .catalogName(NAME)
              .schemaName(SCHEMA)
              .tableName(dataset.id())
              .typeName(ValueText.typeName(columns.get(fields.size()).type()));
      if (field.getType() instanceof ArrowType.Decimal decimal) {
        about.precision(decimal.getPrecision()).scale(decimal.getScale());
      }
      boolean nullable =
          dataset.field(field.getName()).map(stored -> stored.nullable()).orElse(true);
      fields.add(
          new Field(
              field.getName(),
              new FieldType(nullable, field.getType(), null, about.build().getMetadataMap()),
              field.getChildren()));
    }
    return new Schema(fields);
  }

  private static void set(FieldVector vector, int row, @Nullable Object value) {
    switch (value) {
      case null -> vector.setNull(row);
      case String text -> ((VarCharVector) vector).setSafe(row, text.getBytes(UTF_8));
      case Integer number -> ((IntVector) vector).setSafe(row, number);
      case Boolean flag -> ((BitVector) vector).setSafe(row, flag ? 1 : 0);
      default -> ((VarBinaryVector) vector).setSafe(row, (byte[]) value);
    }
  }

  /** SQL's {@code LIKE} with a backslash to escape, in time that grows with length times length. */
  private static boolean like(String name, String pattern) {
    BitSet matched = new BitSet(); // The lengths of the name's starts that the pattern so far fits.
    matched.set(0);
    for (int i = 0; i < pattern.length() && !matched.isEmpty(); i++) {
      boolean escaped = pattern.charAt(i) == '\\' && i + 1 < pattern.length();
      char sign = pattern.charAt(escaped ? ++i : i);
      if (sign == '%' && !escaped) {
        matched.set(matched.nextSetBit(0), name.length() + 1);
        continue;
      }
      for (int end = name.length(); end > 0; end--) {
        matched.set(
            end,
            matched.get(end - 1) && ((sign == '_' && !escaped) || sign == name.charAt(end - 1)));
      }
      matched.clear(0);
    }
    return matched.get(name.length());
  }
}
