package io.hdstore.adapters.flight;

import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetXdbcTypeInfo;
import org.jspecify.annotations.Nullable;

/** SQL's types as JDBC and ODBC list them, ordered by their number there. */
final class TypeInfo {
  private static final int NULLABLE = 1;
  private static final int SEARCHABLE = 3;

  private record Type(String name, int number, @Nullable Integer size, boolean numeric) {}

  private static final List<Type> TYPES =
      List.of(
          new Type("boolean", -7, 1, false),
          new Type("bigint", -5, 19, true),
          new Type("bytea", -3, null, false),
          new Type("numeric", 3, 38, true),
          new Type("integer", 4, 10, true),
          new Type("smallint", 5, 5, true),
          new Type("real", 7, 7, true),
          new Type("double precision", 8, 15, true),
          new Type("text", 12, null, false),
          new Type("date", 91, 10, false),
          new Type("time", 92, 15, false),
          new Type("timestamp", 93, 26, false),
          new Type("timestamptz", 93, 32, false));

  private TypeInfo() {}

  static List<List<?>> rows(CommandGetXdbcTypeInfo wish) {
    return TYPES.stream()
        .filter(type -> !wish.hasDataType() || wish.getDataType() == type.number())
        .<List<?>>map(TypeInfo::row)
        .toList();
  }

  private static List<?> row(Type type) {
    String quote = type.numeric() || type.name().equals("boolean") ? null : "'";
    return Arrays.<@Nullable Object>asList(
        type.name(),
        type.number(),
        type.size(),
        quote,
        quote,
        /* create_params */ null,
        NULLABLE,
        /* case_sensitive */ type.name().equals("text"),
        SEARCHABLE,
        /* unsigned_attribute */ type.numeric() ? false : null,
        /* fixed_prec_scale */ false,
        /* auto_increment */ type.numeric() ? false : null,
        type.name(),
        /* minimum_scale */ null,
        /* maximum_scale */ null,
        type.number(),
        /* datetime_subcode */ null,
        /* num_prec_radix */ type.numeric() ? 10 : null);
  }
}
