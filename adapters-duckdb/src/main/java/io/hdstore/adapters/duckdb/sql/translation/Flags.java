package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.flow.TcpFlags;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions of TCP flags, as tests of bits. Null means that a scan cannot do it. */
final class Flags {
  private Flags() {}

  static @Nullable Term call(String name, List<Term> arguments) {
    Term flags = arguments.getFirst();
    if (!flags.isInteger()) {
      return null;
    }
    if (name.equals("tcp_flag_names")) {
      return arguments.size() == 1
          ? new Term(lowByte(flags), SqlType.of(SqlType.Name.TEXT), false, TcpFlags.COMBINATIONS)
          : null;
    }
    String wanted =
        arguments.size() == 2 || arguments.size() == 3 ? arguments.get(1).asText() : null;
    String unwanted = arguments.size() == 3 ? arguments.getLast().asText() : "";
    return wanted == null || unwanted == null
        ? null
        : Term.condition(test(flags, TcpFlags.bits(wanted), TcpFlags.bits(unwanted)));
  }

  private static Expression test(Term flags, int wanted, int unwanted) {
    List<Value.Whole> passing =
        IntStream.rangeClosed(0, TcpFlags.ALL)
            .filter(bits -> (bits & wanted) == wanted && (bits & unwanted) == 0)
            .mapToObj(bits -> Value.of(bits))
            .toList();
    return Logic.within(lowByte(flags), ValueSet.ofValues(passing));
  }

  /** A field of one byte is left as it is, so that its indexes and summaries can answer. */
  private static Expression lowByte(Term flags) {
    return flags.expression() instanceof Expression.FieldValue(Field field)
            && field.type() == ValueType.UINT8
        ? flags.expression()
        : new Expression.Arithmetic(
            Operator.BIT_AND, flags.expression(), Expression.of(TcpFlags.ALL));
  }
}
