package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.adapters.duckdb.sql.runtime.CodeFunction;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.value.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Translates expressions over one table. Every method gives null for what a scan cannot evaluate
 * exactly as DuckDB would, and that is then left to DuckDB.
 */
public final class Translator {
  private static final Map<String, Name> CAST_TYPES =
      Map.ofEntries(
          Map.entry("BOOLEAN", Name.BOOLEAN),
          Map.entry("SMALLINT", Name.SMALLINT),
          Map.entry("INT2", Name.SMALLINT),
          Map.entry("INTEGER", Name.INTEGER),
          Map.entry("INT4", Name.INTEGER),
          Map.entry("BIGINT", Name.BIGINT),
          Map.entry("INT8", Name.BIGINT),
          Map.entry("HUGEINT", Name.HUGEINT),
          Map.entry("DOUBLE", Name.DOUBLE),
          Map.entry("FLOAT8", Name.DOUBLE),
          Map.entry("VARCHAR", Name.TEXT),
          Map.entry("TEXT", Name.TEXT),
          Map.entry("INET", Name.ADDRESS),
          Map.entry("TIMESTAMPTZ", Name.TIMESTAMPTZ),
          Map.entry("TIMESTAMP WITH TIME ZONE", Name.TIMESTAMPTZ));

  private final Function<JsonNode, @Nullable Field> fields;

  private final Constants constants;
  private final Conditions conditions;

  /**
   * @param fields gives the field that a column reference surely means, or null
   */
  public Translator(Function<JsonNode, @Nullable Field> fields, Evaluator evaluator) {
    this.fields = fields;

    this.constants = new Constants(evaluator);
    this.conditions = new Conditions(this, new Comparisons(constants));
  }

  /** A term whose values are those that DuckDB would see, so that it can be computed with. */
  public @Nullable Term translate(ObjectNode node) {
    Term term = operand(node);
    return term == null || term.mapping() != null ? null : term;
  }

  /** A term that is equal in two rows just where the expression is. It may have a mapping. */
  public @Nullable Term key(ObjectNode node) {
    // A date is no operand, as comparing it with a time would take a conversion.
    if (Nodes.castType(node).equals("DATE") && Selects.readsRows(node)) {
      Term time = translate(Nodes.child(node, "child"));
      return time == null ? null : Times.date(time, constants.evaluator().zone());
    }
    Term term = operand(node);
    return term == null ? null : Mapped.key(term);
  }

  /** Like {@link #translate}, but also gives a field whose stored values stand for others. */
  @Nullable Term operand(ObjectNode node) {
    return switch (Nodes.text(node, "class")) {
      case "CONSTANT" -> {
        Term constant = constants.literal(node);
        yield constant == null ? Mapped.bigLiteral(node) : constant;
      }
      case "COLUMN_REF" -> {
        Field field = fields.apply(node);
        yield field == null ? null : Term.of(field);
      }
      case "SUBQUERY" -> subquery(node);
      default -> Selects.readsRows(node) ? ofRow(node) : constant(node);
    };
  }

  public @Nullable Expression condition(ObjectNode node) {
    Term term = translate(node);
    return term == null || term.name() != Name.BOOLEAN ? null : term.expression();
  }

  /** The condition that a column's value is among those of a query. */
  public @Nullable Expression among(ObjectNode column, ObjectNode query) {
    Term operand = operand(column);
    return operand == null ? null : conditions.among(operand, query);
  }

  /** The condition that any of the addresses is in a network that a query gives. */
  public @Nullable Expression amongNetworks(List<ObjectNode> addresses, ObjectNode query) {
    return networkLists().among(addresses, query);
  }

  NetworkLists networkLists() {
    return new NetworkLists(this, constants.evaluator());
  }

  @Nullable List<Term> translate(List<ObjectNode> nodes) {
    return all(nodes, this::translate);
  }

  @Nullable List<Term> operands(List<ObjectNode> nodes) {
    return all(nodes, this::operand);
  }

  @Nullable List<Expression> conditions(List<ObjectNode> nodes) {
    return all(nodes, this::condition);
  }

  private @Nullable Term ofRow(ObjectNode node) {
    return switch (Nodes.text(node, "class")) {
      case "COMPARISON" -> truth(conditions.comparison(node));
      case "BETWEEN" -> truth(conditions.between(node));
      case "CONJUNCTION" -> truth(conditions.conjunction(node));
      case "OPERATOR" ->
          Nodes.hasType(node, "OPERATOR_COALESCE")
              ? coalesce(node)
              : truth(conditions.operator(node));
      case "CASE" -> choice(node);
      case "CAST" -> cast(node);
      case "FUNCTION" -> call(node);
      default -> null;
    };
  }

  /** Casts and sums of literals are common, and too simple to be worth a call to DuckDB. */
  private @Nullable Term constant(ObjectNode node) {
    Term simple =
        Nodes.function(node).equals("epoch")
            ? wholeEpoch(node)
            : isCastLiteral(node) ? cast(node) : literalArithmetic(node);
    return simple != null ? simple : constants.evaluator().fold(node);
  }

  private static boolean isCastLiteral(JsonNode node) {
    return Nodes.is(node, "CAST")
        && (Nodes.is(node.path("child"), "CONSTANT") || isCastLiteral(node.path("child")));
  }

  private @Nullable Term wholeEpoch(ObjectNode call) {
    List<ObjectNode> arguments = Nodes.arguments(call);
    Term time =
        arguments.size() == 1 && isCastLiteral(arguments.getFirst())
            ? translate(arguments.getFirst())
            : null;
    return time != null
            && time.name() == Name.TIMESTAMPTZ
            && time.value() instanceof Value.Whole micros
            && micros.low() % Times.MICROS == 0
        ? Term.of(Expression.of((double) Math.floorDiv(micros.low(), Times.MICROS)), Name.DOUBLE)
        : null;
  }

  private @Nullable Term literalArithmetic(ObjectNode node) {
    if (Nodes.literalKind(node).equals("INTEGER")) {
      return constants.literal(node);
    }
    String name = Nodes.function(node);
    List<ObjectNode> operands = Nodes.arguments(node);
    boolean known = name.equals("+") || name.equals("-") || name.equals("*");
    List<Term> terms =
        known && operands.size() == 2 ? all(operands, this::literalArithmetic) : null;
    if (terms == null) {
      return null;
    }
    BigInteger left = Objects.requireNonNull(terms.getFirst().asDecimal()).toBigInteger();
    BigInteger right = Objects.requireNonNull(terms.getLast().asDecimal()).toBigInteger();
    BigInteger result =
        name.equals("*")
            ? left.multiply(right)
            : left.add(name.equals("+") ? right : right.negate());
    Name type = Integers.common(terms.getFirst(), terms.getLast());
    return result.bitLength() < 64 && Integers.fits(Value.Whole.of(result), type)
        ? Term.constant(Value.Whole.of(result), SqlType.of(type))
        : null;
  }

  private @Nullable Term subquery(ObjectNode node) {
    ObjectNode query = Nodes.child(Nodes.child(node, "subquery"), "node");

    if (Nodes.text(node, "subquery_type").equals("SCALAR")) {
      return constants.evaluator().scalar(query);
    }
    return Nodes.text(node, "comparison_type").equals("COMPARE_EQUAL") && node.has("child")
        ? truth(among(Nodes.child(node, "child"), query))
        : null;
  }

  private @Nullable Term cast(ObjectNode node) {
    Name type = CAST_TYPES.get(Nodes.castType(node));
    if (type == null || Nodes.flag(node, "try_cast") || node.path("type_expr").has("children")) {
      return null;
    }
    Term operand = translate(Nodes.child(node, "child"));
    if (operand == null) {
      return null;
    }
    return operand.isConstant()
        ? constants.cast(operand, type)
        : new Numbers(constants).cast(operand, type);
  }

  private @Nullable Term call(ObjectNode node) {
    String name = Nodes.function(node);
    if (name.equals(CodeFunction.NAME)) {
      return Mapped.code(operand(Nodes.arguments(node).getFirst()));
    }
    if ((!Calls.knows(name) && !Mapped.knows(name)) || !isPlain(node)) {
      return null;
    }
    List<Term> arguments =
        name.equals("/") ? partsOfQuotient(Nodes.arguments(node)) : operands(Nodes.arguments(node));
    if (arguments == null || arguments.stream().allMatch(Term::isConstant)) {
      return null;
    }
    Calls calls = new Calls(constants);
    return arguments.stream().allMatch(argument -> argument.mapping() == null)
        ? calls.call(name, arguments)
        : Mapped.call(name, arguments, calls);
  }

  /** In {@code bytes * 8.0 / seconds} the product is seen as a double, unless it meets a float. */
  private @Nullable List<Term> partsOfQuotient(List<ObjectNode> nodes) {
    List<Term> parts = all(nodes, node -> isDecimalProduct(node) ? product(node) : operand(node));
    return parts != null
            && parts.stream().anyMatch(part -> part.name() == Name.REAL)
            && nodes.stream().anyMatch(Translator::isDecimalProduct)
        ? null
        : parts;
  }

  private static boolean isDecimalProduct(ObjectNode node) {
    List<ObjectNode> factors = Nodes.arguments(node);
    return Nodes.function(node).equals("*")
        && isPlain(node)
        && factors.size() == 2
        && factors.stream().anyMatch(it -> Nodes.literalKind(it).equals("NUMERIC"))
        && Selects.readsRows(node);
  }

  private @Nullable Term product(ObjectNode node) {
    List<Term> factors = translate(Nodes.arguments(node));
    return factors == null
        ? null
        : new Numbers(constants).productAsDouble(factors.getFirst(), factors.getLast());
  }

  static boolean isPlain(ObjectNode call) {
    return Nodes.isPlainCall(call) && !call.has("filter") && !Nodes.flag(call, "distinct");
  }

  private @Nullable Term coalesce(ObjectNode node) {
    List<Term> operands = translate(Nodes.list(node, "children"));
    return operands == null ? null : new Choices(constants).coalesce(operands);
  }

  private @Nullable Term choice(ObjectNode node) {
    List<ObjectNode> checks = Nodes.list(node, "case_checks");
    List<Expression> tests = all(checks, check -> condition(Nodes.child(check, "when_expr")));
    List<Term> results =
        tests == null ? null : all(checks, check -> translate(Nodes.child(check, "then_expr")));
    Term otherwise = results == null ? null : translate(Nodes.child(node, "else_expr"));
    if (tests == null || results == null || otherwise == null) {
      return null;
    }
    results.add(otherwise);
    return new Choices(constants).choose(tests, results);
  }

  private static @Nullable Term truth(@Nullable Expression condition) {
    return condition == null ? null : Term.condition(condition);
  }

  private static <T> @Nullable List<T> all(
      List<ObjectNode> nodes, Function<ObjectNode, @Nullable T> translation) {
    List<T> translated = new ArrayList<>(nodes.size());
    for (ObjectNode node : nodes) {
      T one = translation.apply(node);
      if (one == null) {
        return null;
      }
      translated.add(one);
    }
    return translated;
  }
}
