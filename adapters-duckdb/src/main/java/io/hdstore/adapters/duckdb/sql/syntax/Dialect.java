package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.adapters.duckdb.sql.runtime.AddressNumbers;
import io.hdstore.domain.value.Addresses;
import tools.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;
import java.util.regex.Pattern;
import io.hdstore.domain.schema.Schema;
import java.util.Set;
import io.hdstore.domain.schema.SqlType;
import java.util.function.Supplier;
import io.hdstore.domain.value.Value;

import io.hdstore.adapters.duckdb.sql.syntax.Vocabulary.Meaning;

/**
 * Rewrites what our dialect adds to DuckDB's: wide integers against address literals and times.
 * The macros that it inserts choose by type when DuckDB binds them, and change nothing for any
 * other type, so the syntax only has to say where they might be needed.
 */
public final class Dialect {
  private static final Pattern DATE = Pattern.compile("(?s)[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}([ T].*)?");
  private static final Set<String> MAKE_TIMES =
      Set.of("to_timestamp", "make_date", "make_timestamp", "make_timestamptz", "strptime", "date_trunc", "time_bucket", "timezone");
  private static final Set<String> TAKE_TIME_SECOND =
      Set.of("date_trunc", "datetrunc", "date_part", "datepart", "time_bucket");
  private static final Set<String> MAKE_JSON =
      Set.of("to_json", "json_array", "json_object", "json_group_array", "json_group_object");

  /** A macro repeats its operand, and nesting that must not multiply the statement's size. */
  private static final int MAX_REPEATED_CHARACTERS = 20_000;

  private final Supplier<ObjectNode> original;
  private final List<Schema> datasets;
  private @Nullable Vocabulary vocabulary;

  /**
   * @param original gives the query as the user wrote it, if its names turn out to matter
   */
  public Dialect(Supplier<ObjectNode> original, List<Schema> datasets) {
    this.original = original;
    this.datasets = datasets;
  }

  public static boolean isDate(String text) {
    return text.length() >= 8 && text.charAt(4) == '-' && DATE.matcher(text).matches();
  }

  /** Whether a time in {@code value} counts as Unix seconds if {@code operand} is an integer. */
  public boolean takesAsSeconds(ObjectNode operand, ObjectNode value) {
    if (Nodes.is(value, "CONSTANT") || Nodes.is(operand, "CONSTANT")) {
      return false;
    }
    return Nodes.contains(value, Dialect::makesTime)
        || (isSeconds(operand) && !isSeconds(value));
  }

  /** Whether the expression is a timestamp field, which time functions take as a time. */
  public boolean isSeconds(ObjectNode expression) {
    return meaning(expression) == Meaning.UNIX_SECONDS;
  }

  public void apply(ObjectNode node) {
    Nodes.children(node).forEach(this::apply);
    switch (Nodes.text(node, "class")) {
      case "COMPARISON" -> {
        if (!adapt(Nodes.child(node, "left"), Nodes.child(node, "right"))) {
          adapt(Nodes.child(node, "right"), Nodes.child(node, "left"));
        }
      }
      case "BETWEEN" -> {
        adapt(Nodes.child(node, "input"), Nodes.child(node, "lower"));
        adapt(Nodes.child(node, "input"), Nodes.child(node, "upper"));
      }
      case "OPERATOR" -> {
        if (Nodes.hasType(node, "COMPARE_IN") || Nodes.hasType(node, "COMPARE_NOT_IN")) {
          List<ObjectNode> operands = Nodes.list(node, "children");
          operands.stream().skip(1).forEach(value -> adapt(operands.getFirst(), value));
        }
      }
      case "SUBQUERY" -> adaptSubquery(node);
      case "FUNCTION" -> adaptArguments(node);
      case "CAST" -> {
        if (Nodes.castType(node).equals("JSON") && isAddress(Nodes.child(node, "child"))) {
          Build.wrap(Nodes.child(node, "child"), it -> Build.call("to_json", Build.cast(it, SqlType.Name.TEXT)));
        }
      }
      default -> {}
    }
  }

  /** Returns whether it changed the value. */
  private boolean adapt(ObjectNode operand, ObjectNode value) {
    ObjectNode number = Nodes.literalKind(value).equals("STRING") ? number(value) : null;
    if (number == null && !takesAsSeconds(operand, value)) {
      return false;
    }
    if (isAddress(operand)
        || meaning(operand) == Meaning.TEXT
        || Nodes.is(operand, "CONSTANT")
        || Nodes.contains(operand, Dialect::resistsRepeating)
        || operand.toString().length() > MAX_REPEATED_CHARACTERS) {
      return false;
    }
    if (number != null) {
      Build.wrap(value, text -> Build.call("hd_literal_for", operand.deepCopy(), number, text));
      return true;
    }
    // Either side may be the integer, when both could be times.
    ObjectNode other = value.deepCopy();
    boolean mutual = takesAsSeconds(value, operand) && other.toString().length() <= MAX_REPEATED_CHARACTERS;
    Build.wrap(value, time -> Build.call("hd_time_for", operand.deepCopy(), time));
    if (mutual) {
      Build.wrap(operand, time -> Build.call("hd_time_for", other, time));
    }
    return true;
  }

  private static boolean resistsRepeating(JsonNode node) {
    return Nodes.is(node, "STAR") || Nodes.function(node).equals("unnest");
  }

  /** What a string literal stands for among integers, or null. */
  private static @Nullable ObjectNode number(ObjectNode literal) {
    String text = Nodes.literalText(literal);
    if (isDate(text)) {
      return Build.call("hd_seconds", Build.string(text));
    }
    return Addresses.parse(text)
        .filter(Value.Address::isIpv4)
        .map(address -> Build.integer(AddressNumbers.number(address).low()))
        .orElse(null);
  }

  /** DuckDB converts the rows of an IN subquery with its built-in casts alone. */
  private void adaptSubquery(ObjectNode node) {
    if (node.has("child") && isAddress(Nodes.child(node, "child"))) {
      ObjectNode holder = Nodes.child(node, "subquery");
      ObjectNode rows = Build.subquery(Nodes.child(holder, "node"));
      ObjectNode every = Build.star().put("columns", true);
      holder.set("node", Build.select(List.of(Build.cast(every, SqlType.Name.ADDRESS)), rows));
    }
  }

  private void adaptArguments(ObjectNode call) {
    List<ObjectNode> arguments = Nodes.arguments(call);
    if (TAKE_TIME_SECOND.contains(Nodes.function(call))
        && arguments.size() > 1
        && isSeconds(arguments.get(1))) {
      Build.wrap(arguments.get(1), seconds -> Build.call("hd_as_time", seconds));
    } else if (MAKE_JSON.contains(Nodes.function(call))) {
      arguments.stream()
          .filter(this::isAddress)
          .forEach(argument -> Build.wrap(argument, it -> Build.cast(it, SqlType.Name.TEXT)));
    }
  }

  private static boolean makesTime(JsonNode node) {
    String type = Nodes.castType(node);
    return type.startsWith("TIMESTAMP")
        || type.startsWith("DATE")
        || MAKE_TIMES.contains(Nodes.function(node));
  }

  private boolean isAddress(ObjectNode expression) {
    return meaning(expression) == Meaning.ADDRESS;
  }

  private Meaning meaning(ObjectNode expression) {
    if (vocabulary == null) {
      vocabulary = new Vocabulary(original.get(), datasets);
    }
    return vocabulary.meaning(expression);
  }
}
