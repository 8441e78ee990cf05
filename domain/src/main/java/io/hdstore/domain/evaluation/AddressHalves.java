package io.hdstore.domain.evaluation;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.Coding;
import io.hdstore.domain.encoding.DictionaryCoding;
import io.hdstore.domain.encoding.DualStackCoding;
import io.hdstore.domain.encoding.IntegerCoding;
import io.hdstore.domain.encoding.RealCoding;
import io.hdstore.domain.evaluation.FieldNode.Translation;
import io.hdstore.domain.expression.Comparison;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.Arrays;

/** Symbols have no order, so two address fields are ordered by the halves of their 128 bits. */
public enum AddressHalves {
  UPPER,
  LOWER;

  /** Whether the expression asks which of two address fields is less. */
  public static boolean decide(Expression expression) {
    return expression
            instanceof
            Expression.Compare(
                Comparison comparison,
                Expression.FieldValue left,
                Expression.FieldValue _)
        && comparison == Comparison.LESS
        && left.kind() == Kind.ADDRESS;
  }

  /** Turns codes into this half, with its top bit flipped so that it compares as a long. */
  Translation of(Coding coding) {
    return switch (coding) {
      case DictionaryCoding dictionary -> {
        long[] table = new long[dictionary.entries().size()];
        Arrays.setAll(table, code -> of(dictionary.value(code)));
        yield Translations.through(table);
      }
      case DualStackCoding addresses -> (codes, count) -> ofBoth(addresses, codes, count);
      case IntegerCoding _, RealCoding _ ->
          (codes, count) -> {
            long kept = keptOfIpv4();
            for (int i = 0; i < count; i++) {
              codes[i] = ((Value.Address.IPV4_PREFIX | codes[i]) & kept) ^ Long.MIN_VALUE;
            }
          };
    };
  }

  private void ofBoth(DualStackCoding coding, long[] codes, int count) {
    Column.Wides listed = coding.unpackedFor(count);
    if (listed == null) {
      for (int i = 0; i < count; i++) {
        codes[i] = of(coding.value(codes[i]));
      }
      return;
    }
    long[] halves = this == UPPER ? listed.high() : listed.low();
    long kept = keptOfIpv4();
    for (int i = 0; i < count; i++) {
      long ifIpv4 = (Value.Address.IPV4_PREFIX | codes[i]) & kept;
      codes[i] = coding.pick(codes[i], halves, ifIpv4) ^ Long.MIN_VALUE;
    }
  }

  private long keptOfIpv4() {
    return this == UPPER ? 0 : -1;
  }

  private long of(Value value) {
    Value.Address address = (Value.Address) value;
    return (this == UPPER ? address.high() : address.low()) ^ Long.MIN_VALUE;
  }
}
