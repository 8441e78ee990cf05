package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.interchange.postgres.PgType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The wire's types as the catalog shows them. */
final class Types {
  static final long DEFAULT_COLLATION = 100;

  /** Each type names its routines. Drivers tell an array by those, so they are listed too. */
  private static final List<String> ROUTINES =
      Stream.concat(Stream.of("array"), Stream.of(PgType.values()).map(PgType::typeName))
          .flatMap(type -> Stream.of("_in", "_out", "_recv", "_send").map(type::concat))
          .toList();

  private static final long FIRST_ROUTINE = 5000;
  private static final Map<String, PgType> OTHER_NAMES =
      Map.of(
          "int",
          PgType.INT4,
          "decimal",
          PgType.NUMERIC,
          "float",
          PgType.FLOAT8,
          "char",
          PgType.BPCHAR);

  /** How PostgreSQL would store a value. */
  record Layout(int length, boolean byValue, String alignment, String storage, long collation) {}

  private Types() {}

  static Stream<Row> rows() {
    return Stream.of(PgType.values())
        .flatMap(
            type -> Stream.of(type.oid(), type.arrayOid()).distinct().map(oid -> row(type, oid)));
  }

  static Stream<Row> routineRows() {
    return routines().entrySet().stream()
        .map(
            routine ->
                new Row()
                    .with("oid", routine.getValue())
                    .with("proname", routine.getKey())
                    .with("pronamespace", Catalog.SYSTEM_SCHEMA)
                    .with("proowner", Catalog.OWNER)
                    .with("prokind", "f")
                    .with("provolatile", "i")
                    .with("proparallel", "s"));
  }

  static Map<String, Long> routines() {
    return ROUTINES.stream().collect(Collectors.toMap(name -> name, Types::routine));
  }

  /** The name in {@code pg_type}. */
  static String name(int oid) {
    PgType type = Objects.requireNonNull(PgType.withOid(oid));
    return (oid == type.oid() ? "" : "_") + type.typeName();
  }

  /** The name in SQL, or null for an unknown ID. */
  static @Nullable String format(long oid, long modifier) {
    PgType type = PgType.withOid((int) oid);
    if (type == null) {
      return null;
    }
    long packed = modifier - 4;
    String size =
        packed < 0
            ? ""
            : switch (type) {
              case NUMERIC -> "(" + (packed >> 16) + "," + (packed & 0xffff) + ")";
              case VARCHAR, BPCHAR -> "(" + packed + ")";
              default -> "";
            };
    return type.standardName() + size + (oid == type.oid() ? "" : "[]");
  }

  /** The ID of a type that is written as in SQL, such as {@code pg_catalog.varchar(8)[]}. */
  static @Nullable Long named(String text) {
    String whole = Nodes.lower(text).replaceAll("pg_catalog\\.|\\([0-9, ]*+\\)", "").strip();
    String name = whole.replaceAll("^_|\\[]$", "").strip();
    PgType found = OTHER_NAMES.get(name);
    for (PgType type : PgType.values()) {
      if (found == null
          && (name.equals(type.standardName()) || name.replace("\"", "").equals(type.typeName()))) {
        found = type;
      }
    }
    return found == null ? null : Long.valueOf(name.equals(whole) ? found.oid() : found.arrayOid());
  }

  static Layout layout(int oid) {
    PgType type = Objects.requireNonNull(PgType.withOid(oid));
    int length = oid == type.oid() ? type.length() : -1;
    String alignment =
        switch (type.length()) {
          case 1 -> "c";
          case 2 -> "s";
          case 8 -> "d";
          default -> "i";
        };
    long collation = category(type).equals("S") ? DEFAULT_COLLATION : 0;
    return new Layout(
        length, length > 0 && length <= 8, alignment, length == -1 ? "x" : "p", collation);
  }

  private static Row row(PgType type, int oid) {
    boolean isArray = oid != type.oid();
    String routines = isArray ? "array" : type.typeName();
    Layout layout = layout(oid);
    return new Row()
        .with("oid", oid)
        .with("typname", name(oid))
        .with("typnamespace", Catalog.SYSTEM_SCHEMA)
        .with("typowner", Catalog.OWNER)
        .with("typtype", type == PgType.UNKNOWN ? "p" : "b")
        .with("typcategory", isArray ? "A" : category(type))
        .with("typisdefined", true)
        .with("typdelim", ",")
        .with("typelem", isArray ? type.oid() : 0)
        .with("typarray", oid == type.arrayOid() ? 0 : type.arrayOid())
        .with("typinput", routine(routines + "_in"))
        .with("typoutput", routine(routines + "_out"))
        .with("typreceive", routine(routines + "_recv"))
        .with("typsend", routine(routines + "_send"))
        .with("typtypmod", -1)
        .with("typlen", layout.length())
        .with("typbyval", layout.byValue())
        .with("typalign", layout.alignment())
        .with("typstorage", layout.storage())
        .with("typcollation", layout.collation());
  }

  private static long routine(String name) {
    return FIRST_ROUTINE + ROUTINES.indexOf(name);
  }

  private static String category(PgType type) {
    return switch (type) {
      case BOOL -> "B";
      case INT2, INT4, INT8, NUMERIC, FLOAT4, FLOAT8, OID, REGPROC -> "N";
      case TEXT, VARCHAR, BPCHAR, NAME -> "S";
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> "D";
      case INTERVAL -> "T";
      case INET, CIDR -> "I";
      case JSON, JSONB, BYTEA, UUID -> "U";
      case CHAR -> "Z";
      case UNKNOWN -> "X";
    };
  }
}
