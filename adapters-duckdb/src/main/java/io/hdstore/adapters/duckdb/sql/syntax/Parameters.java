package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.SqlType;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Puts literals in the place of {@code $n}, so that the planner need know nothing of parameters.
 */
public final class Parameters {
  /** Each use of a parameter becomes a copy of its value. */
  private static final int MAX_REPEATED_CHARACTERS = 4 << 20;

  private static final Pattern DECIMAL = Pattern.compile("-?[0-9]+(\\.[0-9]+)?");
  private static final Set<SqlType.Name> WHOLE_NUMBERS =
      Set.of(
          SqlType.Name.SMALLINT, SqlType.Name.INTEGER, SqlType.Name.BIGINT, SqlType.Name.HUGEINT);

  /** An integer that no decimal holds, up to the size of the widest field. */
  private static final Pattern BIG_INTEGER = Pattern.compile("-?[0-9]{39,78}");

  private Parameters() {}

  /** The highest {@code n}. */
  public static int count(ObjectNode query) {
    return find(query).stream().mapToInt(Parameters::number).max().orElse(0);
  }

  public static void bind(ObjectNode query, List<Parameter> parameters) {
    Set<Integer> used = new HashSet<>();
    long repeated = 0;
    for (ObjectNode node : find(query)) {
      int number = number(node);
      if (number > parameters.size()) {
        throw new HdException(ErrorCode.INVALID_STATEMENT, "There is no value for $" + number);
      }
      String text = parameters.get(number - 1).text();
      repeated += used.add(number) || text == null ? 0 : text.length();
      if (repeated > MAX_REPEATED_CHARACTERS) {
        throw new HdException(
            ErrorCode.LIMIT_EXCEEDED,
            "The statement repeats more than "
                + MAX_REPEATED_CHARACTERS
                + " characters of its parameters. Name $"
                + number
                + " once, in a WITH");
      }
      replace(query, node, parameters.get(number - 1));
    }
  }

  /**
   * Gives each parameter whose type is known a null of that type, and leaves the others.
   *
   * @param sampleText stands for text instead, as a null that adapts like a literal has no type
   */
  public static void bindTypes(
      ObjectNode query, List<? extends @Nullable SqlType> types, @Nullable String sampleText) {
    for (ObjectNode node : find(query)) {
      SqlType type = number(node) <= types.size() ? types.get(number(node) - 1) : null;
      if (type != null) {
        String text = type.name() == SqlType.Name.TEXT ? sampleText : null;
        replace(query, node, new Parameter(type, text));
      }
    }
  }

  /**
   * Turns {@code x = ANY($n)} into {@code x = $n}, as DuckDB can tell only that parameter's type.
   * Returns the names of the parameters that are arrays of it.
   */
  public static Set<String> takeForElements(ObjectNode query) {
    Set<String> arrays = new HashSet<>();
    for (ObjectNode node : Nodes.all(query)) {
      ObjectNode array = Selects.arrayOfAny(node);
      if (array != null && Nodes.is(array, "PARAMETER")) {
        arrays.add(Nodes.text(array, "identifier"));
        Build.replace(node, Build.comparison("COMPARE_EQUAL", Nodes.child(node, "child"), array));
      }
    }
    return arrays;
  }

  /** A result column keeps its type whatever the value, and DuckDB's bare null is an integer. */
  @SuppressWarnings("ReferenceEquality") // The same parameter may stand elsewhere too.
  private static void replace(ObjectNode query, ObjectNode node, Parameter parameter) {
    boolean isText = parameter.type() == null || parameter.type().name() == SqlType.Name.TEXT;
    boolean isColumn =
        isText
            && parameter.text() == null
            && Nodes.list(query, "select_list").stream().anyMatch(item -> item == node);
    ObjectNode literal = literal(parameter);
    Build.replace(node, isColumn ? Build.cast(literal, SqlType.Name.TEXT) : literal);
  }

  private static List<ObjectNode> find(ObjectNode query) {
    return Nodes.all(query).stream().filter(node -> Nodes.is(node, "PARAMETER")).toList();
  }

  private static int number(ObjectNode parameter) {
    return Integer.parseInt(Nodes.text(parameter, "identifier"));
  }

  private static ObjectNode literal(Parameter parameter) {
    SqlType type = parameter.type();
    String text = parameter.text();
    if (text != null && text.indexOf('\0') >= 0) {
      throw new HdException(ErrorCode.INVALID_STATEMENT, "A parameter holds a NUL character");
    }
    if (type == null) {
      return text == null ? Build.nullLiteral() : Build.string(text);
    }
    boolean anyDecimal = type.name() == SqlType.Name.DECIMAL && type.precision() == 0;
    if (text == null) {
      return type.name() == SqlType.Name.TEXT
          ? Build.nullLiteral()
          : Build.cast(Build.nullLiteral(), anyDecimal ? SqlType.decimal(18, 3) : type);
    }
    if ((anyDecimal || type.name() == SqlType.Name.HUGEINT)
        && BIG_INTEGER.matcher(text).matches()) {
      return Build.literal("INTEGER", text);
    }
    return switch (type.name()) {
      // Drivers send addresses and dates as text, so text adapts as a literal does.
      case TEXT -> Build.string(text);
      case DECIMAL -> decimal(text);
      case BYTES ->
          text.startsWith("\\x")
              ? Build.call("from_hex", Build.string(text.substring(2)))
              : Build.cast(Build.string(text), type);
      case LIST -> list(type, ArrayText.elements(text));
      // PostgreSQL puts a plus sign after a negative part, which DuckDB does not read.
      case INTERVAL -> Build.cast(Build.string(text.replace(" +", " ")), type);
      default -> Build.cast(Build.string(text), type);
    };
  }

  private static ObjectNode list(SqlType type, List<@Nullable String> elements) {
    if (WHOLE_NUMBERS.contains(Objects.requireNonNull(type.element()).name())
        && elements.stream().allMatch(text -> text == null || DECIMAL.matcher(text).matches())) {
      // One literal is planned many times faster than one for each element.
      return Build.cast(Build.string(elements.toString()), type);
    }
    ObjectNode list =
        Build.call(
            "list_value",
            elements.stream()
                .map(element -> literal(new Parameter(type.element(), element)))
                .toArray(ObjectNode[]::new));
    return elements.stream().allMatch(Objects::isNull) ? Build.cast(list, type) : list;
  }

  private static ObjectNode decimal(String text) {
    int digits = text.replaceAll("[^0-9]", "").length();
    if (!DECIMAL.matcher(text).matches() || digits > 38) {
      return Build.cast(Build.string(text), SqlType.Name.DOUBLE);
    }
    int scale = text.contains(".") ? text.length() - text.indexOf('.') - 1 : 0;
    return Build.cast(Build.string(text), SqlType.decimal(digits, scale));
  }
}
