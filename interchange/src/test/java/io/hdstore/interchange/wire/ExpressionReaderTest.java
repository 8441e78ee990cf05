package io.hdstore.interchange.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ExpressionReaderTest {
  private static final Field TIME = new Field(0, "t", ValueType.TIMESTAMP, false);
  private static final Field REAL = new Field(1, "x", ValueType.DOUBLE, false);
  private static final Schema SCHEMA = Schema.byTime("w", List.of(TIME, REAL), TIME);

  @Test
  void doublesTakeOnlyTheirFourOperators() {
    for (Operator operator : Operator.values()) {
      Expression key =
          new Expression.Arithmetic(operator, Expression.of(REAL), Expression.of(REAL));
      Scan scan = Scan.of(SCHEMA, Expression.TRUE, new Scan.Aggregation(List.of(key), List.of()));
      byte[] wire = ScanWire.write(scan);
      if (Set.of("+", "-", "*", "/").contains(operator.symbol())) {
        assertThat(ScanWire.read(SCHEMA, wire)).isEqualTo(scan);
      } else {
        assertThatThrownBy(() -> ScanWire.read(SCHEMA, wire))
            .isInstanceOf(HdException.class)
            .hasMessageContaining("needs whole numbers");
      }
    }
  }
}
