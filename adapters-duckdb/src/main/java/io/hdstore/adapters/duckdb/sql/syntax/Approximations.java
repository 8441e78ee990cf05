package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.adapters.duckdb.sql.runtime.QuantileFunctions;
import io.hdstore.adapters.duckdb.sql.runtime.SketchFunctions;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.statistics.TimeScale;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The aggregates that sketches answer. */
public final class Approximations {
  private static final String QUANTILE = "approx_quantile";
  private static final String STATISTICS = "approx_statistics";
  private static final String TIME_HISTOGRAM = "approx_time_histogram";

  private static final Set<String> NAMES = Set.of(QUANTILE, STATISTICS, TIME_HISTOGRAM);

  private static final Set<String> SPREADS =
      Set.of("variance", "var_samp", "var_pop", "stddev", "stddev_samp", "stddev_pop");

  /** Marks a call whose argument counts Unix seconds. DuckDB ignores the member. */
  private static final String OF_SECONDS = "of_seconds";

  private static final Pattern MAKES_LIST =
      Pattern.compile("(list|array)(_(?!extract|element).*)?|range|generate_series|apply|\\|\\|");

  private Approximations() {}

  /** Whether it calls one of them, as an aggregate or as a window function. */
  public static boolean isCall(JsonNode node) {
    return node.has("function_name") && NAMES.contains(name(node));
  }

  public static boolean isTimeHistogram(JsonNode node) {
    return name(node).equals(TIME_HISTOGRAM);
  }

  static boolean isQuantile(JsonNode node) {
    return name(node).equals(QUANTILE);
  }

  /** Whether it is an exact variance or standard deviation, which a sketch also holds. */
  public static boolean isSpread(JsonNode node) {
    return SPREADS.contains(Nodes.function(node));
  }

  /** The scale of a call's argument, if that is a whole number. */
  public static TimeScale scaleOf(ObjectNode call) {
    return call.has(OF_SECONDS) ? TimeScale.SECONDS : TimeScale.PLAIN;
  }

  /**
   * What stands for a call whose groups a scan has sketched.
   *
   * @param sketches a list of the sketches that make up the group
   * @param type that of the call's argument
   */
  public static ObjectNode fromSketches(ObjectNode call, ObjectNode sketches, SqlType type) {
    if (isSpread(call)) {
      ObjectNode ofAll = Build.literal("BOOLEAN", Boolean.toString(name(call).endsWith("_pop")));
      ObjectNode variance = Build.call(SketchFunctions.VARIANCE, sketches, ofAll);
      return name(call).startsWith("var") ? variance : Build.call("sqrt", variance);
    }
    if (!isQuantile(call)) {
      return shown(call, sketches);
    }
    boolean real = type.name() == SqlType.Name.DOUBLE || type.name() == SqlType.Name.REAL;
    ObjectNode wanted = Nodes.arguments(call).getLast();
    ObjectNode quantiles =
        Build.call(
            real ? QuantileFunctions.OF_REALS : QuantileFunctions.OF_WHOLES,
            sketches,
            fractions(wanted));
    return shapedAs(wanted, Build.cast(quantiles, SqlType.listOf(type)));
  }

  /**
   * Turns {@code x.approx_quantile(0.5)} into the usual call, with {@code x} as its first argument.
   */
  static void unchain(ObjectNode call) {
    List<String> path = Nodes.strings(call.path("qualified_name"), "path");
    if (path.size() > 1 && call.path("arguments").size() == (isQuantile(call) ? 1 : 0)) {
      String[] column = path.subList(0, path.size() - 1).toArray(String[]::new);
      call.withArrayProperty("arguments").insertObject(0).set("expression", Build.column(column));
      rename(call, name(call));
    }
  }

  /** Checks a call, before it is planned. */
  static void prepare(ObjectNode call, List<Meaning> arguments) {
    boolean quantile = isQuantile(call);
    if (arguments.size() != (quantile ? 2 : 1)) {
      String usage = quantile ? "(x, fraction) or " + QUANTILE + "(x, [fraction, …])" : "(x)";
      throw new HdException(ErrorCode.INVALID_STATEMENT, "Call it as " + name(call) + usage);
    }
    if (arguments.getFirst() == Meaning.UNIX_SECONDS) {
      if (quantile) {
        // One percent of a Unix time is half a year.
        rename(call, "quantile_disc");
      } else {
        call.put(OF_SECONDS, true);
      }
    }
  }

  static ObjectNode shown(ObjectNode call, ObjectNode sketches) {
    String function =
        name(call).equals(STATISTICS)
            ? SketchFunctions.SHOW_DISTRIBUTION
            : SketchFunctions.SHOW_TIMELINE;
    return Build.cast(Build.call(function, sketches), SqlType.Name.JSON);
  }

  /** One fraction or several, as a list that is not null. */
  static ObjectNode fractions(ObjectNode wanted) {
    ObjectNode copy = wanted.deepCopy();
    if (!isList(wanted)) {
      return Build.call("list_value", Build.cast(copy, SqlType.Name.DOUBLE));
    }
    if (Nodes.literalText(wanted).startsWith("{")) {
      copy = Build.string(ArrayText.asList(Nodes.literalText(wanted)));
    }
    ObjectNode list = Build.cast(copy, SqlType.listOf(SqlType.of(SqlType.Name.DOUBLE)));
    return Build.operator("OPERATOR_COALESCE", list, Build.call("list_value"));
  }

  static ObjectNode shapedAs(ObjectNode wanted, ObjectNode quantiles) {
    return isList(wanted) ? quantiles : Build.call("list_extract", quantiles, Build.integer(1));
  }

  private static boolean isList(ObjectNode wanted) {
    return Nodes.hasType(wanted, "ARRAY_CONSTRUCTOR")
        || Nodes.hasType(wanted, "ARRAY_SLICE")
        || Nodes.castType(wanted).equals("LIST")
        || Nodes.castType(wanted).equals("ARRAY")
        || Nodes.literalText(wanted).startsWith("{")
        || Nodes.literalText(wanted).startsWith("[")
        || MAKES_LIST.matcher(Nodes.function(wanted)).matches();
  }

  static void rename(ObjectNode call, String name) {
    call.put("function_name", name).remove(List.of("qualified_name", "schema", "catalog"));
  }

  private static String name(JsonNode call) {
    return Nodes.lower(Nodes.text(call, "function_name"));
  }
}
