package io.hdstore.interchange.wire;

import io.hdstore.domain.expression.BytesTest;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.schema.Field;
import java.util.List;

/** Writes an expression as its {@link Term}, then its operands, then whatever else it has. */
final class ExpressionWriter {
  private final WireWriter out;
  private int depth;

  ExpressionWriter(WireWriter out) {
    this.out = out;
  }

  void write(Expression expression) {
    if (++depth > ScanWire.MAX_DEPTH) {
      throw new ScanDeclined("an expression is nested too deeply to send");
    }
    out.checkSize();
    switch (expression) {
      case Expression.FieldValue(Field field) -> start(Term.FIELD, expression).count(field.id());
      case Expression.Constant constant -> {
        start(Term.CONSTANT, expression).tag(constant.kind());
        out.flag(constant.value() != null);
        if (constant.value() != null) {
          out.value(constant.value());
        }
      }
      case Expression.Arithmetic sum -> start(Term.ARITHMETIC, sum).tag(sum.operator());
      case Expression.Conversion cast -> start(Term.CONVERSION, cast).tag(cast.converter());
      case Expression.Checked checked -> {
        start(Term.CHECKED, checked).number(checked.min());
        out.number(checked.max());
      }
      case Expression.Network network -> {
        start(Term.NETWORK, network).count(network.ipv4Prefix());
        out.count(network.ipv6Prefix());
      }
      case Expression.Choice _ -> start(Term.CHOICE, expression);
      case Expression.Within within -> start(Term.WITHIN, within).values(within.values());
      case Expression.Compare compare -> start(Term.COMPARE, compare).tag(compare.comparison());
      case Expression.Like like -> {
        start(Term.LIKE, like).text(like.pattern());
        out.flag(like.anyCase());
      }
      case Expression.Satisfies(Expression _, BytesTest.HasElement test) ->
          start(Term.HAS_ELEMENT, expression).values(test.values());
      case Expression.Satisfies(Expression _, BytesTest.HasBits test) -> {
        start(Term.HAS_BITS, expression).count(test.offset());
        out.count(test.mask());
      }
      case Expression.IsNull _ -> start(Term.IS_NULL, expression);
      case Expression.Not _ -> start(Term.NOT, expression);
      case Expression.And(List<Expression> operands) -> all(Term.AND, operands);
      case Expression.Or(List<Expression> operands) -> all(Term.OR, operands);
    }
    depth--;
  }

  private WireWriter start(Term term, Expression expression) {
    out.tag(term);
    expression.operands().forEach(this::write);
    return out;
  }

  private void all(Term term, List<Expression> operands) {
    out.tag(term);
    out.list(operands, this::write);
  }
}
