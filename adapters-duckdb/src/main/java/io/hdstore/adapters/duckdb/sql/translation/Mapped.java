package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.domain.chess.Position;
import io.hdstore.domain.chess.Square;
import io.hdstore.domain.evaluation.LikePattern;
import io.hdstore.domain.expression.BytesTest;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.BigWhole;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.Notated;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a scan can do with a field whose stored values stand for others. */
final class Mapped {
  private static final Set<String> PATTERN_TESTS =
      Set.of("~~", "!~~", "~~*", "!~~*", "starts_with", "ends_with", "contains");
  private static final Set<String> ELEMENT_TESTS =
      Set.of("list_contains", "array_contains", "list_has", "array_has", "contains");
  private static final Pattern BIG_INTEGER = Pattern.compile("-?[0-9]{1,100}");

  private Mapped() {}

  static boolean knows(String function) {
    return ELEMENT_TESTS.contains(function)
        || function.equals("fen_occupied")
        || function.equals("fen_turn");
  }

  /** A call with such a field among its arguments. */
  static @Nullable Term call(String name, List<Term> arguments, Calls calls) {
    Term field = arguments.getFirst();
    Term last = arguments.getLast();
    if (arguments.size() == 1) {
      return name.equals("fen_turn") && field.mapping() == Notated.CHESS_FEN ? turn(field) : null;
    }
    if (arguments.size() > 2 || !last.isConstant() || last.mapping() != null) {
      return null;
    }
    if (field.mapping() instanceof ArrayOf array) {
      return ELEMENT_TESTS.contains(name) ? contains(field, array, last, calls.constants()) : null;
    }
    if (field.mapping() == Notated.CHESS_FEN) {
      int square =
          name.equals("fen_occupied")
              ? Square.of(Objects.requireNonNullElse(last.asText(), ""))
              : -1;
      return square < 0
          ? null
          : satisfies(
              field, new BytesTest.HasBits(Position.byteOf(square), Position.maskOf(square)));
    }
    return PATTERN_TESTS.contains(name) ? calls.call(name, arguments) : null;
  }

  /** An integer literal beyond 128 bits. It has a mapping so that nothing computes with it. */
  static @Nullable Term bigLiteral(JsonNode node) {
    return Nodes.literalKind(node).equals("INTEGER")
        ? new Term(
            new Expression.Constant(Kind.BYTES, Value.of(Nodes.literalText(node))),
            SqlType.BIG_INTEGER,
            true,
            BigWhole.INT256)
        : null;
  }

  /** The value of an integer, or of a literal that is one's digits. */
  static @Nullable BigInteger bigInteger(Term constant) {
    if (constant.isInteger() && constant.value() instanceof Value.Whole whole) {
      return whole.toBigInteger();
    }
    String digits = constant.literal() ? constant.asText() : null;
    return digits != null && BIG_INTEGER.matcher(digits).matches() ? new BigInteger(digits) : null;
  }

  /** Codes that share the default label become one, so that a scan's groups are those of labels. */
  static @Nullable Term key(Term term) {
    if (!(term.mapping() instanceof Enumeration labels)) {
      return term.mapping() instanceof ArrayOf ? null : term;
    }
    Long first = labels.firstDefaultCode();
    if (first == null) {
      return term;
    }
    Value shared = Value.of(Objects.requireNonNull(labels.defaultLabel()));
    Expression isShared = Logic.within(term.expression(), labels.codesWhere(shared::equals));
    return new Term(
        new Expression.Choice(isShared, Expression.of((long) first), term.expression()),
        term.type(),
        false,
        labels);
  }

  /** The codes of an enumerated field, if a {@code BIGINT} holds them all. */
  static @Nullable Term code(@Nullable Term field) {
    return field != null
            && field.mapping() instanceof Enumeration labels
            && labels.width() < Long.BYTES
        ? Term.of(field.expression(), SqlType.Name.BIGINT)
        : null;
  }

  static @Nullable Term like(Term operand, LikePattern test) {
    if (!(operand.mapping() instanceof Enumeration labels)) {
      return null;
    }

    ValueSet codes =
        labels.codesWhere(label -> test.matches(label.bytes(), 0, label.bytes().length));
    return Term.condition(Logic.within(operand.expression(), codes));
  }

  private static @Nullable Term contains(
      Term field, ArrayOf array, Term value, Constants constants) {
    Expression equal =
        new Comparisons(constants).compare(Term.of(array.element()), Relation.EQUAL, value);
    return equal instanceof Expression.Within(Expression.FieldValue _, ValueSet values)
        ? satisfies(field, new BytesTest.HasElement(array, values))
        : null;
  }

  private static Term turn(Term position) {
    Term black = satisfies(position, new BytesTest.HasBits(Position.FLAGS, Position.BLACK_TO_MOVE));
    return Term.of(
        Logic.either(black.expression(), Value.of("b"), Value.of("w")), SqlType.Name.TEXT);
  }

  private static Term satisfies(Term field, BytesTest test) {
    return Term.condition(new Expression.Satisfies(field.expression(), test));
  }
}
