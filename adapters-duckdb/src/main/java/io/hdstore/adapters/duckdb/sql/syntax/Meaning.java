package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.domain.schema.BigWhole;
import io.hdstore.domain.schema.DeltaTime;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** As much of an expression's type as our dialect needs to know before DuckDB binds it. */
enum Meaning {
  ADDRESS,
  /** A timestamp field, or a number made from one. */
  UNIX_SECONDS,
  /** An integer that is wide enough for an IPv4 address. */
  WIDE_INTEGER,
  /** A field of more than 128 signed bits. */
  BIG_INTEGER,
  /** A date or a timestamp of DuckDB's. */
  TIME,
  /** Surely none of those. */
  OTHER,
  UNKNOWN;

  private static final Set<String> KEEP_FIRST =
      Set.of(
          "min",
          "max",
          "first",
          "last",
          "any_value",
          "mode",
          "median",
          "quantile_disc",
          "nullif",
          "arg_min",
          "arg_max",
          "min_by",
          "max_by",
          "lag",
          "lead",
          "first_value",
          "last_value");
  private static final Set<String> ARITHMETIC =
      Set.of(
          "+", "-", "*", "/", "//", "%", "&", "|", "xor", "<<", ">>", "floor", "ceil", "round",
          "avg");
  private static final Set<String> MAKE_TIMES =
      Set.of(
          "to_timestamp",
          "make_date",
          "make_timestamp",
          "make_timestamptz",
          "strptime",
          "date_trunc",
          "datetrunc",
          "time_bucket",
          "timezone",
          "date_add",
          "last_day");
  private static final Set<String> COUNTS =
      Set.of("count", "count_star", "sum", "row_number", "rank", "dense_rank");
  private static final Set<String> WIDE_TYPES =
      Set.of("BIGINT", "INT8", "HUGEINT", "UINTEGER", "UBIGINT");

  static Meaning of(Field field, Schema dataset) {
    // A wider index may count milliseconds or less, so comparing it with a time must be an error.
    boolean countsSeconds = field.type() == ValueType.INT32 || field.type() == ValueType.UINT32;
    if (field.type() == ValueType.TIMESTAMP
        || (field.mapping() instanceof DeltaTime delta && delta.unit() == DeltaTime.Unit.SECONDS)
        || (countsSeconds && field.equals(dataset.timeField()))) {
      return UNIX_SECONDS;
    }
    return switch (field.sqlType().name()) {
      case ADDRESS -> ADDRESS;
      case BIGINT, HUGEINT -> WIDE_INTEGER;
      case TIMESTAMPTZ -> TIME;
      case LIST -> UNKNOWN;
      case TEXT -> field.mapping() instanceof BigWhole ? BIG_INTEGER : OTHER;
      default -> OTHER;
    };
  }

  static Meaning ofCast(String type, Meaning operand) {
    if (type.equals("INET")) {
      return ADDRESS;
    }
    if (type.startsWith("TIMESTAMP") || type.equals("DATE") || type.equals("DATETIME")) {
      return TIME;
    }
    if (Set.of("LIST", "ARRAY", "STRUCT", "MAP").contains(type)) {
      return UNKNOWN;
    }
    return WIDE_TYPES.contains(type) ? (operand == UNIX_SECONDS ? operand : WIDE_INTEGER) : OTHER;
  }

  static Meaning ofCall(String name, List<Meaning> arguments) {
    if (ARITHMETIC.contains(name)) {
      return ofArithmetic(name, arguments);
    }
    if (KEEP_FIRST.contains(name) && !arguments.isEmpty()) {
      // With one more argument these give a list.
      boolean many =
          arguments.size() > (name.equals("min") || name.equals("max") ? 1 : 2)
              && !name.startsWith("l");
      return many ? UNKNOWN : arguments.getFirst();
    }
    return switch (name) {
      case "network" -> ADDRESS;
      case "least", "greatest" -> common(arguments);
      default -> MAKE_TIMES.contains(name) ? TIME : COUNTS.contains(name) ? OTHER : UNKNOWN;
    };
  }

  /** Where values are brought to one type, as in CASE, an address or a time decides it. */
  static Meaning common(List<Meaning> meanings) {
    return Stream.of(ADDRESS, TIME, UNKNOWN, BIG_INTEGER, UNIX_SECONDS, WIDE_INTEGER)
        .filter(meanings::contains)
        .findFirst()
        .orElse(OTHER);
  }

  private static Meaning ofArithmetic(String name, List<Meaning> operands) {
    if (operands.contains(TIME)) {
      // The difference of two times is no time.
      return name.equals("-") && operands.getLast() == TIME ? OTHER : TIME;
    }
    return operands.contains(UNIX_SECONDS)
        ? UNIX_SECONDS
        : operands.contains(WIDE_INTEGER) && !operands.contains(UNKNOWN) ? WIDE_INTEGER : OTHER;
  }
}
