package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.domain.evaluation.LikePattern;
import io.hdstore.domain.expression.Converter;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.value.Network;
import io.hdstore.domain.value.ValueSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functions and operators that a scan can evaluate. */
record Calls(Constants constants) {
  private static final Set<String> NAMES =
      Set.of(
          "/",
          "~~",
          "!~~",
          "~~*",
          "!~~*",
          "starts_with",
          "ends_with",
          "contains",
          "abs",
          "floor",
          "ceil",
          "ceiling",
          "if",
          "nullif",
          "least",
          "greatest",
          "in_network",
          "network",
          "tcp_flag_names",
          "has_tcp_flags",
          "to_timestamp",
          "epoch",
          "minute",
          "hour",
          "dayofweek",
          "isodow",
          "date_part",
          "date_trunc",
          "time_bucket");

  static boolean knows(String name) {
    return NAMES.contains(name) || Numbers.OPERATORS.containsKey(name);
  }

  @Nullable Term call(String name, List<Term> arguments) {
    if (name.contains("tcp_flag")) {
      return Flags.call(name, arguments);
    }
    return switch (arguments.size()) {
      case 1 -> unary(name, arguments.getFirst());
      case 2 -> binary(name, arguments.getFirst(), arguments.getLast());
      case 3 -> ternary(name, arguments.getFirst(), arguments.get(1), arguments.getLast());
      default -> null;
    };
  }

  private @Nullable Term ternary(String name, Term first, Term second, Term third) {
    return switch (name) {
      case "network" -> network(first, second.asLong().orElse(-1), third.asLong().orElse(-1));
      case "if" ->
          first.name() == Name.BOOLEAN
              ? new Choices(constants).choose(List.of(first.expression()), List.of(second, third))
              : null;
      default -> null;
    };
  }

  private @Nullable Term unary(String name, Term operand) {
    return switch (name) {
      case "-" -> Numbers.negate(operand);
      case "abs" -> Numbers.absolute(operand);
      case "floor" -> new Numbers(constants).round(Converter.FLOOR, operand);
      case "ceil", "ceiling" -> new Numbers(constants).round(Converter.CEILING, operand);
      case "to_timestamp" -> Times.fromSeconds(operand);
      case "epoch" -> Times.epoch(operand);
      case "minute", "hour", "dayofweek", "isodow" ->
          Times.part(name, operand, constants.evaluator().zone());
      default -> null;
    };
  }

  /** The first operand if it stands in the relation to the second, or if that is null. */
  private @Nullable Term extreme(Relation relation, Term first, Term second) {
    boolean alike =
        first.isInteger()
            ? second.isInteger()
            : first.name() == Name.ADDRESS && second.name() == Name.ADDRESS;
    Expression test =
        alike && Logic.canRepeat(first) && Logic.canRepeat(second)
            ? new Comparisons(constants).compare(first, relation, second)
            : null;
    return test == null
        ? null
        : new Choices(constants)
            .choose(
                List.of(Logic.or(List.of(test, Logic.isNull(second.expression())))),
                List.of(first, second));
  }

  private @Nullable Term binary(String name, Term left, Term right) {
    Operator operator = Numbers.OPERATORS.get(name);
    if (operator != null) {
      return new Numbers(constants).apply(operator, left, right);
    }
    String unit = Objects.requireNonNullElse(left.asText(), "");
    long prefix = right.asLong().orElse(-1);
    return switch (name) {
      case "/" -> new Numbers(constants).divide(left, right);
      case "~~" -> like(left, right.asText());
      case "!~~" -> negated(like(left, right.asText()));
      case "~~*" -> likeInAnyCase(left, right.asText());
      case "!~~*" -> negated(likeInAnyCase(left, right.asText()));
      case "starts_with" -> like(left, pattern("", right, "%"));
      case "ends_with" -> like(left, pattern("%", right, ""));
      case "contains" -> like(left, pattern("%", right, "%"));
      case "least" -> extreme(Relation.AT_MOST, left, right);
      case "greatest" -> extreme(Relation.AT_LEAST, left, right);
      case "nullif" -> nullIf(left, right);
      case "in_network" -> inNetwork(left, right.asText());
      case "network" -> network(left, Math.min(prefix, 32), prefix);
      case "date_part" ->
          unit.equalsIgnoreCase("epoch")
              ? Times.epoch(right)
              : Times.part(unit, right, constants.evaluator().zone());
      case "date_trunc" -> Times.truncate(unit, right, constants.evaluator().zone());
      case "time_bucket" -> {
        Term width = left.literal() ? constants.cast(left, Name.INTERVAL) : left;
        yield width == null ? null : Times.bucket(width, right);
      }
      default -> null;
    };
  }

  private static @Nullable Term like(Term operand, @Nullable String pattern) {
    return pattern == null || operand.name() != Name.TEXT
        ? null
        : matching(operand, pattern, false);
  }

  /** Java and DuckDB may know different letters outside ASCII. */
  private static @Nullable Term likeInAnyCase(Term operand, @Nullable String pattern) {
    return pattern == null
            || operand.name() != Name.TEXT
            || pattern.chars().anyMatch(letter -> letter > 127)
        ? null
        : matching(operand, pattern, true);
  }

  private static @Nullable Term matching(Term operand, String pattern, boolean anyCase) {
    return operand.mapping() == null
        ? Term.condition(new Expression.Like(operand.expression(), pattern, anyCase))
        : Mapped.like(operand, new LikePattern(pattern, anyCase));
  }

  private static @Nullable String pattern(String before, Term part, String after) {
    String text = part.asText();
    return text == null || text.contains("%") || text.contains("_") ? null : before + text + after;
  }

  private static @Nullable Term negated(@Nullable Term condition) {
    return condition == null ? null : Term.condition(Logic.not(condition.expression()));
  }

  private @Nullable Term nullIf(Term operand, Term other) {
    Expression equal =
        Logic.canRepeat(operand)
            ? new Comparisons(constants).compare(operand, Relation.EQUAL, other)
            : null;
    return equal == null
        ? null
        : new Choices(constants).choose(List.of(equal), List.of(Term.NULL, operand));
  }

  private static @Nullable Term inNetwork(Term address, @Nullable String network) {
    if (address.name() != Name.ADDRESS || network == null) {
      return null;
    }
    return Network.parse(network)
        .map(it -> Term.condition(Logic.within(address.expression(), ValueSet.of(it.ranges()))))
        .orElse(null);
  }

  private static @Nullable Term network(Term address, long ipv4Prefix, long ipv6Prefix) {
    boolean valid = ipv4Prefix >= 0 && ipv4Prefix <= 32 && ipv6Prefix >= 0 && ipv6Prefix <= 128;
    return valid && address.name() == Name.ADDRESS
        ? Term.of(
            new Expression.Network(address.expression(), (int) ipv4Prefix, (int) ipv6Prefix),
            Name.ADDRESS)
        : null;
  }
}
