package io.hdstore.adapters.duckdb.sql.syntax;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The functions that are known to take little time and memory for one vector, by how large their
 * result can be. To leave a function out is always safe: its statements then run in a worker.
 */
enum Growth {
  /** The result has a fixed size, and so has an aggregate's state. */
  FIXED(
      0,
      """
      - * / // % ** ^ @ abs sign ceil ceiling floor round trunc sqrt cbrt exp ln log log2 log10
      pow power pi random isnan isinf isfinite hash bit_count length len strlen octet_length
      starts_with ends_with prefix suffix ^@ now get_current_timestamp transaction_timestamp
      date_trunc datetrunc date_diff datediff time_bucket timezone to_timestamp make_date
      make_timestamp make_timestamptz epoch epoch_ms epoch_us epoch_ns year quarter month week day
      dayofweek isodow dayofyear hour minute second to_years to_months to_weeks to_days to_hours
      to_minutes to_seconds to_milliseconds to_microseconds count count_star count_if countif sum
      fsum avg mean stddev stddev_pop stddev_samp variance var_pop var_samp corr bool_and bool_or
      approx_count_distinct row_number rank dense_rank percent_rank cume_dist ntile
      hd_in_network hd_network hd_address_key hd_first_key hd_last_key hd_code tcp_flag_bits
      tcp_flag_names in_network hd_variance
      """),

  /** A search, which is quick only for a plain pattern. */
  SEARCH(
      0,
      """
      ~~ !~~ ~~* !~~* like_escape not_like_escape ilike_escape not_ilike_escape contains strpos
      instr position regexp_matches regexp_full_match
      """),

  /** The result is about as large as the arguments together, at most. */
  SUM(
      1,
      """
      + || & | ~ << >> xor concat lower upper substr substring left right greatest least error
      date_part datepart bit_and bit_or bit_xor lag lead first_value last_value first last any_value
      reverse md5 if list_extract
      """),
  /** A part of a text, which a search finds. */
  PART(1, "regexp_extract trim ltrim rtrim"),
  /** It repeats its row for each member of a list, which must be written out. */
  ROWS(1, "unnest"),

  /** As {@link #SUM}, but with one more argument it keeps a list of any length. */
  EXTREME(1, "min max arg_min arg_max min_by max_by"),

  /** It keeps every value, which DuckDB does not count, so the rows must be few. */
  HOLISTIC(1, "median quantile quantile_disc quantile_cont"),
  /** A list of numbers from sketches, as long as the list in its last argument. */
  ESTIMATES(1, "hd_quantiles_whole hd_quantiles_real"),
  /** A macro that evaluates an argument twice. */
  TWICE(1, "nullif network has_tcp_flags"),

  /** As text, each level of a list doubles the backslashes in it. */
  NESTING(2, "list_value"),

  /** JSON spells a control character in six. */
  ESCAPING(6, "json_array"),

  /** Two characters of a format can stand for a whole date and time. */
  FORMAT(16, "strftime to_char"),

  /** It gives text from the service, which limits its length. */
  STORED(0, "hd_label hd_callback");

  private static final Map<String, Growth> BY_NAME = new HashMap<>();

  /** A LIKE with a wildcard inside backtracks, and counted groups multiply a regex. */
  private static final Pattern PLAIN_PATTERN =
      Pattern.compile("%?[^%{]{0,100}((?<![)}])\\{\\d\\d?(,\\d?\\d?)?}[^%{]{0,25}){0,4}%?");

  static {
    for (Growth growth : values()) {
      growth.names().forEach(name -> BY_NAME.put(name, growth));
    }
  }

  /** How many times the size of the arguments the result can have, beyond a fixed size. */
  final int factor;

  private final String names;

  Growth(int factor, String names) {
    this.factor = factor;
    this.names = names;
  }

  List<String> names() {
    return List.of(names.strip().split("\\s+"));
  }

  /** That of a call of a function or of a window, or null if it has no known bound. */
  static @Nullable Growth of(JsonNode call) {
    String name = Nodes.lower(Nodes.text(call, "function_name"));
    Growth growth = BY_NAME.get(name);
    JsonNode arguments = call.path("arguments");
    // With a schema, x.f(y) may mean f(x, y). The others make a window compare all pairs of rows.
    if (growth == null
        || call.has("schema")
        || Nodes.flag(call, "export_state")
        || call.has("arg_orders")
        || (Nodes.is(call, "WINDOW") && Nodes.flag(call, "distinct"))
        || !Set.of("", "NO_OTHER").contains(Nodes.text(call, "exclude_clause"))) {
      return null;
    }
    boolean bounded =
        switch (growth) {
          case SEARCH -> isPlainPattern(arguments.path(1));
          case PART ->
              (arguments.size() == 1 || isPlainPattern(arguments.path(1)))
                  && (arguments.size() < 3
                      || Nodes.is(arguments.path(2).path("expression"), "CONSTANT"));
          case ROWS ->
              arguments.size() == 1
                  && Nodes.function(arguments.path(0).path("expression")).equals("list_value");
          case HOLISTIC -> !Nodes.is(call, "WINDOW") && arguments.size() <= 2;
          case ESTIMATES -> arguments.size() == 2 && !arguments.path(1).has("name");
          case EXTREME -> arguments.size() == (name.contains("_") ? 2 : 1);
          default -> true;
        };
    return bounded ? growth : null;
  }

  private static boolean isPlainPattern(JsonNode argument) {
    JsonNode pattern = argument.path("expression");
    if (Nodes.castType(pattern).equals("VARCHAR")) {
      pattern = pattern.path("child");
    }
    return !argument.has("name")
        && Nodes.is(pattern, "CONSTANT")
        && PLAIN_PATTERN.matcher(Nodes.literalText(pattern)).matches();
  }
}
