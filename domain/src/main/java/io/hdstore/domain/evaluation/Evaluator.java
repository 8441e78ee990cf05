package io.hdstore.domain.evaluation;

import io.hdstore.domain.encoding.CodeSet;
import io.hdstore.domain.encoding.CodeSets;
import io.hdstore.domain.encoding.Coding;
import io.hdstore.domain.encoding.IntegerCoding;
import io.hdstore.domain.encoding.RealCoding;
import io.hdstore.domain.expression.Comparison;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Expression.FieldValue;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns expressions that {@link Spans} has accepted into nodes over one cursor. Equal expressions
 * share a node, so each is computed once for a page.
 */
public final class Evaluator {
  private final Cursor cursor;
  private final Symbols symbols;
  private final Function<Field, Span> spans;
  private final Map<Expression, Node> nodes = new HashMap<>();
  private final Map<Node, Node> orderedNodes = new HashMap<>();
  private final Map<Field, Node> codes = new HashMap<>();
  private final Map<Field, Node> nullMarks = new HashMap<>();
  private final Map<Field, Node[]> halves = new HashMap<>();

  public Evaluator(Cursor cursor, Symbols symbols, Function<Field, Span> spans) {
    this.cursor = cursor;
    this.symbols = symbols;
    this.spans = spans;
  }

  public Node node(Expression expression) {
    Node node = nodes.get(expression);
    if (node == null) {
      node = build(expression);
      nodes.put(expression, node);
    }
    return node;
  }

  /** Like {@link #node}, but a double becomes a long that can be compared and grouped by. */
  public Node ordered(Expression expression) {
    Node node = node(expression);
    return expression.kind() == Kind.REAL && !isPositive(expression)
        ? orderedNodes.computeIfAbsent(node, real -> unary(real, Kernels::order))
        : node;
  }

  /** A field's codes, which mean something only within their block. */
  public Node codes(Field field) {
    return codes.computeIfAbsent(field, _ -> read(field, _ -> (_, _) -> {}));
  }

  /** The bits of positive doubles are in order as they are. */
  private boolean isPositive(Expression real) {
    Span span = Spans.of(real, spans);
    return span.min() instanceof Value.Real min
        && min.value() > 0
        && span.max() instanceof Value.Real max
        && !Double.isNaN(max.value());
  }

  private Node build(Expression expression) {
    return switch (expression) {
      case FieldValue(Field field) -> {
        boolean symbolic = field.kind() == Kind.WHOLE && !spans.apply(field).isNarrow();
        yield read(field, coding -> Translations.toValues(coding, symbolic, symbols));
      }
      case Expression.Constant constant -> constant(constant.value());
      case Expression.Checked checked -> node(checked.operand());
      case Expression.Arithmetic arithmetic -> arithmetic(arithmetic);
      case Expression.Conversion conversion ->
          unary(node(conversion.operand()), Kernels.of(conversion.converter()));
      case Expression.Network network -> network(network);
      case Expression.Choice choice -> choice(choice);
      case Expression.Within within -> within(within.operand(), new CodeSets(within.values()));
      case Expression.Compare(Comparison _, FieldValue left, FieldValue right)
          when symbols.wideAddresses() && AddressHalves.decide(expression) ->
          isLess(left.field(), right.field());
      case Expression.Compare compare ->
          binary(
              ordered(compare.left()), ordered(compare.right()), Kernels.of(compare.comparison()));
      case Expression.Like _, Expression.Satisfies _ -> {
        TextMatch match = Objects.requireNonNull(TextMatch.of(expression));
        yield read(match.field(), coding -> Translations.toMatches(coding, match));
      }
      case Expression.IsNull isNull -> isNull(isNull.operand());
      case Expression.Not not ->
          binary(node(not.operand()), node(Expression.TRUE), Kernels.whole(Operator.BIT_XOR));
      case Expression.And and -> junction(and.operands(), 0);
      case Expression.Or or -> junction(or.operands(), 1);
    };
  }

  private Node read(Field field, Function<Coding, FieldNode.Translation> translations) {
    return new FieldNode(cursor, field, translations, () -> nullMarks(field));
  }

  private Node nullMarks(Field field) {
    return nullMarks.computeIfAbsent(field, _ -> new NullMarks(cursor, field));
  }

  private Node isLess(Field left, Field right) {
    Node[] a = halves(left);
    Node[] b = halves(right);
    Kernels.Binary less = Kernels.of(Comparison.LESS);
    Node sameUpper = binary(a[0], b[0], Kernels.of(Comparison.EQUAL));
    return choice(sameUpper, binary(a[1], b[1], less), binary(a[0], b[0], less));
  }

  private Node[] halves(Field address) {
    return halves.computeIfAbsent(
        address,
        _ ->
            Arrays.stream(AddressHalves.values())
                .map(half -> read(address, half::of))
                .toArray(Node[]::new));
  }

  private Node constant(@Nullable Value value) {
    return new Node(cursor) {
      private int filled;

      @Override
      void compute(Vector out, int count) {
        if (count > filled) {
          Arrays.fill(
              value == null ? out.writeNulls() : out.values,
              filled,
              count,
              value == null ? 1 : symbols.of(value));
          filled = count;
        }
      }
    };
  }

  private Node arithmetic(Expression.Arithmetic arithmetic) {
    Node left = node(arithmetic.left());
    Node right = node(arithmetic.right());
    Operator operator = arithmetic.operator();
    if (arithmetic.kind() == Kind.REAL) {
      return binary(left, right, Kernels.real(operator));
    }
    if (operator != Operator.DIVIDE
        && operator != Operator.REMAINDER
        && operator != Operator.FLOOR_DIVIDE) {
      return binary(left, right, Kernels.whole(operator));
    }
    long divisor = Buckets.positiveConstant(arithmetic.right());
    if (divisor > 1) {
      return binary(left, right, Kernels.divisionBy(divisor, operator));
    }
    Node isZero = binary(right, node(Expression.FALSE), Kernels.of(Comparison.EQUAL));
    return choice(isZero, constant(null), binary(left, right, Kernels.whole(operator)));
  }

  private Node network(Expression.Network network) {
    if (network.operand() instanceof FieldValue(Field field)) {
      return read(field, coding -> Translations.toNetworks(coding, network, symbols));
    }
    return unary(
        node(network.operand()),
        (in, out, count) -> Kernels.maskIpv4(in, network.ipv4Prefix(), out, count));
  }

  private Node within(Expression operand, CodeSets sets) {
    if (operand instanceof FieldValue(Field field)) {
      return read(field, coding -> Translations.toTruth(sets.in(coding)));
    }
    CodeSet codes =
        sets.in(
            operand.kind() == Kind.REAL ? RealCoding.DOUBLES : IntegerCoding.of(operand.kind()));
    return unary(ordered(operand), codes::test);
  }

  private Node isNull(Expression operand) {
    if (operand instanceof FieldValue(Field field)) {
      return nullMarks(field);
    }
    Node source = node(operand);
    return computed(
        (out, count) -> System.arraycopy(source.evaluate().nulls(), 0, out.values, 0, count));
  }

  private Node choice(Expression.Choice choice) {
    if (choice.condition() instanceof Expression.Not(Expression.IsNull isNull)) {
      // This is how a default for null is written, and the opposite takes a step less.
      return node(
          new Expression.Choice(
              isNull, /* then= */ choice.otherwise(), /* otherwise= */ choice.then()));
    }
    Node when = node(choice.condition());
    Node otherwise = node(choice.otherwise());
    if (!(choice.then() instanceof Expression.Constant constant) || constant.value() == null) {
      return choice(when, node(choice.then()), otherwise);
    }
    long then = symbols.of(constant.value());
    return computed(
        (out, count) -> {
          long[] condition = when.truth();
          Vector rest = otherwise.evaluate();
          Kernels.choose(condition, then, rest.values, out.values, count);
          out.clearNulls();
          if (rest.hasNulls()) {
            Kernels.choose(condition, 0, rest.nulls(), out.writeNulls(), count);
          }
        });
  }

  private Node choice(Node when, Node then, Node otherwise) {
    return computed(
        (out, count) -> {
          long[] condition = when.truth();
          Vector a = then.evaluate();
          Vector b = otherwise.evaluate();
          Kernels.choose(condition, a.values, b.values, out.values, count);
          out.clearNulls();
          if (a.hasNulls() || b.hasNulls()) {
            Kernels.choose(condition, a.nulls(), b.nulls(), out.writeNulls(), count);
          }
        });
  }

  /**
   * @param decisive the value of an operand that decides the whole: 0 for AND, 1 for OR
   */
  private Node junction(List<Expression> operands, long decisive) {
    List<Node> parts = operands.stream().map(this::node).toList();
    return computed(
        (out, count) -> {
          long[] decided = out.values;
          Arrays.fill(decided, 0, count, 0);
          out.clearNulls();
          for (Node part : parts) {
            Vector in = part.evaluate();
            long[] nulls = in.nulls();
            for (int i = 0; i < count; i++) {
              decided[i] |= ~(in.values[i] ^ decisive) & (nulls[i] ^ 1);
            }
            out.inheritNulls(out, in, count);
          }
          if (out.hasNulls()) {
            long[] nulls = out.writeNulls();
            for (int i = 0; i < count; i++) {
              nulls[i] &= ~decided[i];
            }
          }
          for (int i = 0; i < count; i++) {
            decided[i] ^= decisive ^ 1;
          }
        });
  }

  private Node unary(Node operand, Kernels.Unary kernel) {
    return computed(
        (out, count) -> {
          Vector in = operand.evaluate();
          kernel.apply(in.values, out.values, count);
          out.inheritNulls(in, in, count);
        });
  }

  private Node binary(Node left, Node right, Kernels.Binary kernel) {
    return computed(
        (out, count) -> {
          Vector a = left.evaluate();
          Vector b = right.evaluate();
          kernel.apply(a.values, b.values, out.values, count);
          out.inheritNulls(a, b, count);
        });
  }

  private interface Computation {
    void into(Vector out, int count);
  }

  private Node computed(Computation computation) {
    return new Node(cursor) {
      @Override
      void compute(Vector out, int count) {
        computation.into(out, count);
      }
    };
  }
}
