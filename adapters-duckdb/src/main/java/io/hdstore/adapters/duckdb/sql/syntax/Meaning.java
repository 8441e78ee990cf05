package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.adapters.duckdb.sql.runtime.AddressLabels;
import io.hdstore.domain.schema.BigWhole;
import io.hdstore.domain.schema.DeltaTime;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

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
  /** Any other number. */
  NUMBER,
  NUMBER_LIST,
  /** A list of anything else. */
  LIST,
  /** The text that {@code tcp_flag_names} gives. */
  FLAG_NAMES,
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
      Set.of(
          "count",
          "count_star",
          "sum",
          "row_number",
          "rank",
          "dense_rank",
          "abs",
          "length",
          "len",
          "tcp_flag_bits");
  private static final Set<String> WIDE_TYPES =
      Set.of("BIGINT", "INT8", "HUGEINT", "UINTEGER", "UBIGINT");

  private static final Pattern NUMBER_TYPE =
      Pattern.compile(
          "(?i)U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT|INT[0-9]*)|DECIMAL|NUMERIC|DOUBLE|REAL|FLOAT[48]?");

  boolean isNumber() {
    return this == NUMBER || this == WIDE_INTEGER || this == UNIX_SECONDS;
  }

  boolean isList() {
    return this == LIST || this == NUMBER_LIST;
  }

  /** Whether it may be an address, or have some inside. */
  boolean mayHoldAddresses() {
    return this == ADDRESS || this == LIST || this == UNKNOWN;
  }

  static Meaning ofLiteral(JsonNode literal) {
    String kind = Nodes.literalKind(literal);
    return kind.equals("INTEGER") || kind.equals("NUMERIC") ? NUMBER : OTHER;
  }

  static Meaning ofList(List<Meaning> elements) {
    return common(elements).isNumber() ? NUMBER_LIST : LIST;
  }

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
      case SMALLINT, INTEGER, DECIMAL, REAL, DOUBLE -> NUMBER;
      case LIST ->
          NUMBER_TYPE
                  .matcher(Objects.requireNonNull(field.sqlType().element()).name().name())
                  .matches()
              ? NUMBER_LIST
              : LIST;
      case TEXT -> field.mapping() instanceof BigWhole ? BIG_INTEGER : OTHER;
      default -> OTHER;
    };
  }

  static Meaning ofCast(JsonNode cast, Meaning operand) {
    String type = Nodes.castType(cast);
    if (type.equals("INET")) {
      return ADDRESS;
    }
    if (type.startsWith("TIMESTAMP") || type.equals("DATE") || type.equals("DATETIME")) {
      return TIME;
    }
    if (type.equals("LIST")) {
      String element = Nodes.text(cast.path("type_expr").path("children").path(0), "type_name");
      return NUMBER_TYPE.matcher(element).matches() ? NUMBER_LIST : LIST;
    }
    if (Set.of("ARRAY", "STRUCT", "MAP").contains(type)) {
      return UNKNOWN;
    }
    if (WIDE_TYPES.contains(type)) {
      return operand == UNIX_SECONDS ? operand : WIDE_INTEGER;
    }
    return NUMBER_TYPE.matcher(type).matches() ? NUMBER : OTHER;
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
      case "tcp_flag_names" -> FLAG_NAMES;
      case AddressLabels.FUNCTION -> OTHER;
      case "list_value" -> ofList(arguments);
      case "unnest" -> arguments.equals(List.of(NUMBER_LIST)) ? NUMBER : UNKNOWN;
      case "least", "greatest" -> common(arguments);
      default -> MAKE_TIMES.contains(name) ? TIME : COUNTS.contains(name) ? NUMBER : UNKNOWN;
    };
  }

  /** Where values are brought to one type, as in CASE, an address or a time decides it. */
  static Meaning common(List<Meaning> meanings) {
    if (meanings.size() == 1) {
      return meanings.getFirst();
    }
    return Stream.of(
            ADDRESS,
            TIME,
            UNKNOWN,
            LIST,
            NUMBER_LIST,
            BIG_INTEGER,
            UNIX_SECONDS,
            WIDE_INTEGER,
            NUMBER)
        .filter(meanings::contains)
        .findFirst()
        .orElse(OTHER);
  }

  /** Whether the function takes only numbers. */
  static boolean computes(String name) {
    return ARITHMETIC.contains(name) || name.equals("sum");
  }

  private static Meaning ofArithmetic(String name, List<Meaning> operands) {
    if (operands.contains(TIME)) {
      // The difference of two times is no time.
      return name.equals("-") && operands.getLast() == TIME ? OTHER : TIME;
    }
    return operands.contains(UNIX_SECONDS)
        ? UNIX_SECONDS
        : operands.contains(WIDE_INTEGER) && !operands.contains(UNKNOWN) ? WIDE_INTEGER : NUMBER;
  }
}
