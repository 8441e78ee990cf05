package io.hdstore.interchange.wire;

import static io.hdstore.interchange.wire.WireReader.require;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.BytesTest;
import io.hdstore.domain.expression.Comparison;
import io.hdstore.domain.expression.Converter;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import java.util.List;

/** Reads expressions over the reader's own schema, and checks that their operands agree. */
final class ExpressionReader {
  private static final Term[] TERMS = Term.values();

  private final WireReader in;
  private final Schema dataset;
  private int depth;

  ExpressionReader(WireReader in, Schema dataset) {
    this.in = in;
    this.dataset = dataset;
  }

  Field field() {
    int id = in.count();
    List<Field> fields = dataset.fields();
    if (id < fields.size() && fields.get(id).id() == id) {
      return fields.get(id);
    }
    return fields.stream()
        .filter(field -> field.id() == id)
        .findFirst()
        .orElseThrow(() -> WireReader.invalid(dataset.id() + " has no field with the ID " + id));
  }

  Expression condition() {
    return read(Kind.WHOLE);
  }

  Expression read() {
    if (++depth > ScanWire.MAX_DEPTH) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED, "An expression may be " + ScanWire.MAX_DEPTH + " levels deep");
    }
    in.countItem();
    Expression expression = term(in.tag(TERMS));
    depth--;
    return expression;
  }

  private Expression read(Kind kind) {
    Expression expression = read();
    require(expression.kind() == kind, "an operand is of the wrong kind");
    return expression;
  }

  private Expression term(Term term) {
    return switch (term) {
      case FIELD -> Expression.of(field());
      case CONSTANT -> {
        Kind kind = in.tag(Kind.values());
        yield new Expression.Constant(kind, in.flag() ? in.value(kind) : null);
      }
      case ARITHMETIC -> {
        Expression left = read();
        Expression right = read(left.kind());
        require(left.kind() == Kind.WHOLE || left.kind() == Kind.REAL, "arithmetic needs numbers");
        Operator operator = in.tag(Operator.values());
        require(
            left.kind() == Kind.WHOLE || operator.takesDoubles(),
            "an operator needs whole numbers");
        yield new Expression.Arithmetic(operator, left, right);
      }
      case CONVERSION -> {
        Expression operand = read();
        Converter converter = in.tag(Converter.values());
        require(
            operand.kind() == (converter == Converter.TO_REAL ? Kind.WHOLE : Kind.REAL),
            "a conversion's operand is of the wrong kind");
        yield new Expression.Conversion(converter, operand);
      }
      case CHECKED -> new Expression.Checked(read(Kind.WHOLE), in.number(), in.number());
      case NETWORK -> {
        var network = new Expression.Network(read(Kind.ADDRESS), in.count(), in.count());
        require(network.ipv4Prefix() <= 32 && network.ipv6Prefix() <= 128, "a prefix is too long");
        yield network;
      }
      case CHOICE -> {
        Expression condition = condition();
        Expression then = read();
        yield new Expression.Choice(condition, then, read(then.kind()));
      }
      case WITHIN -> {
        Expression operand = read();
        yield new Expression.Within(operand, in.values(operand.kind()));
      }
      case COMPARE -> {
        Expression left = read();
        Expression right = read(left.kind());
        yield new Expression.Compare(in.tag(Comparison.values()), left, right);
      }
      case LIKE -> new Expression.Like(read(Kind.BYTES), in.text(), in.flag());
      case HAS_ELEMENT -> hasElement(read());
      case HAS_BITS ->
          new Expression.Satisfies(read(Kind.BYTES), new BytesTest.HasBits(in.count(), in.count()));
      case IS_NULL -> new Expression.IsNull(read());
      case NOT -> new Expression.Not(condition());
      case AND -> new Expression.And(in.list(this::condition));
      case OR -> new Expression.Or(in.list(this::condition));
    };
  }

  private Expression hasElement(Expression operand) {
    if (operand instanceof Expression.FieldValue(Field field)
        && field.mapping() instanceof ArrayOf array) {
      return new Expression.Satisfies(
          operand, new BytesTest.HasElement(array, in.values(array.element().kind())));
    }
    throw WireReader.invalid("only an array field has elements");
  }
}
