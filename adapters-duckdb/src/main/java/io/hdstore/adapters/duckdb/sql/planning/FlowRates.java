package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.FlowFunctions;
import io.hdstore.adapters.duckdb.sql.syntax.Footprint;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Puts a {@link RateQuery} in the place of {@code flow_rates(flows, from, to, step, key…)}. */
record FlowRates(Planning planning) {
  private static final int FIXED_ARGUMENTS = 4;
  private static final long MAX_BUCKETS = 1_000_000;
  private static final long MAX_MILLIS = 253_402_300_800_000L;
  private static final Pattern SECONDS = Pattern.compile("-?[0-9]{1,18}(\\.[0-9]{1,18})?");

  void rewrite(ObjectNode query) {
    for (ObjectNode node : Nodes.all(query).reversed()) {
      if (Nodes.hasType(node, "TABLE_FUNCTION")
          && Nodes.function(node.path("function")).equals(FlowFunctions.RATES)) {
        String label = Nodes.alias(node).isEmpty() ? FlowFunctions.RATES : Nodes.alias(node);
        ObjectNode series = series(Nodes.arguments(node.path("function")));
        node.retain("sample", "column_name_alias")
            .setAll(Build.subquery(series))
            .put("alias", label);
      }
    }
  }

  private ObjectNode series(List<ObjectNode> arguments) {
    if (arguments.size() < FIXED_ARGUMENTS
        || arguments.stream().limit(FIXED_ARGUMENTS).anyMatch(each -> each.has("alias"))) {
      throw invalid("Write flow_rates(flows, from, to, step), and then any keys");
    }
    List<ObjectNode> window = arguments.subList(1, FIXED_ARGUMENTS);
    List<ObjectNode> keys = arguments.subList(FIXED_ARGUMENTS, arguments.size());
    RateQuery rates =
        planning.mayReadAhead()
            ? measure(window, keys.size())
            : new RateQuery(0, 1, 1, keys.size());
    ObjectNode series = planning.tools().syntax().parse(rates.text());
    for (int key = 0; key < keys.size(); key++) {
      Nodes.list(series, "select_list").get(key + 1).put("alias", nameOf(keys.get(key)));
    }
    for (ObjectNode node : Nodes.all(series)) {
      if (Nodes.is(node, "PARAMETER")) {
        Build.replace(
            node, Build.unnamed(keys.get(Integer.parseInt(Nodes.text(node, "identifier")) - 1)));
      } else if (Tables.name(node).equals(RateQuery.FLOWS)) {
        node.removeAll().setAll(table(arguments.getFirst()));
      } else if (Nodes.hasType(node, "JOIN")) {
        node.put(Footprint.KEEPS_PAIRS, true);
      }
    }
    if (!planning.mayReadAhead()) {
      // DuckDB can tell the type only of a parameter that it sees.
      Build.setWhere(
          series,
          window.stream().map(each -> Build.operator("OPERATOR_IS_NULL", text(each))).toList());
    }
    return series;
  }

  private static ObjectNode table(ObjectNode flows) {
    if (Nodes.text(flows, "subquery_type").equals("SCALAR")) {
      return Build.subquery(Nodes.child(Nodes.child(flows, "subquery"), "node"));
    }
    String name =
        Nodes.literalKind(flows).equals("STRING")
            ? Nodes.literalText(flows)
            : Nodes.bareName(flows);
    if (name.isEmpty()) {
      throw invalid(
          "The first argument of flow_rates must be a table's name, or a query in brackets");
    }
    return Tables.named(name);
  }

  private String nameOf(ObjectNode key) {
    String shown = Nodes.shownName(key);
    return shown.isEmpty() ? planning.tools().syntax().text(key) : shown;
  }

  private RateQuery measure(List<ObjectNode> window, int keys) {
    long from = millis(window.get(0), SqlType.Name.TIMESTAMPTZ);
    long to = millis(window.get(1), SqlType.Name.TIMESTAMPTZ);
    long step = millis(window.get(2), SqlType.Name.INTERVAL);
    if (step <= 0 || to < from) {
      throw invalid(
          "flow_rates needs a step of at least 1 ms, and an end that is not before its start");
    }
    long buckets = Math.ceilDiv(to - from, step);
    if (buckets > MAX_BUCKETS) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED,
          "flow_rates would make "
              + buckets
              + " buckets, and the limit is "
              + MAX_BUCKETS
              + ". Take a longer step");
    }
    return new RateQuery(from, step, buckets, keys);
  }

  /** A number counts seconds, and anything else is read as the type. */
  private long millis(ObjectNode argument, SqlType.Name type) {
    String text = evaluate(argument.deepCopy());
    if (type == SqlType.Name.INTERVAL && text.toLowerCase(Locale.ROOT).matches(".*(mon|year).*")) {
      throw invalid(
          "The step of flow_rates must have a fixed length, which \"" + text + "\" has not");
    }
    BigDecimal millis =
        SECONDS.matcher(text).matches()
            ? new BigDecimal(text).movePointRight(3)
            : new BigDecimal(
                evaluate(Build.call("epoch_ms", Build.cast(Build.string(text), type))));
    if (millis.abs().compareTo(BigDecimal.valueOf(MAX_MILLIS)) > 0) {
      throw invalid("flow_rates counts seconds, and " + text + " is too many");
    }
    return millis.longValue();
  }

  private String evaluate(ObjectNode expression) {
    ObjectNode query = Build.select(text(expression));
    planning.rewrite(query);
    List<@Nullable Value> values = new ArrayList<>();
    planning
        .evaluations()
        .read(query, rows -> values.add(Columns.value(rows.column(0), Kind.BYTES, 0)));
    if (values.isEmpty() || values.getFirst() == null) {
      throw invalid("The start, end and step of flow_rates must not be null");
    }
    return String.valueOf(values.getFirst());
  }

  private static ObjectNode text(ObjectNode expression) {
    return Build.cast(expression, SqlType.Name.TEXT);
  }

  private static HdException invalid(String message) {
    return new HdException(ErrorCode.INVALID_STATEMENT, message);
  }
}
