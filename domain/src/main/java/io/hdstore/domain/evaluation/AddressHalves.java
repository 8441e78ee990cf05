package io.hdstore.domain.evaluation;

import io.hdstore.domain.encoding.Coding;
import io.hdstore.domain.encoding.DictionaryCoding;
import io.hdstore.domain.encoding.DualStackCoding;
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
    long kept = this == UPPER ? 0 : -1;
    long fixed = (Value.Address.IPV4_PREFIX & kept) ^ Long.MIN_VALUE;
    if (coding instanceof DictionaryCoding dictionary) {
      long[] table = new long[dictionary.entries().size()];
      Arrays.setAll(table, code -> of((Value.Address) dictionary.value(code)));
      return Translations.through(table);
    }
    long[] listed = coding instanceof DualStackCoding addresses ? listed(addresses) : new long[1];
    int first = coding instanceof DualStackCoding addresses ? addresses.place(0) : 0;
    return (codes, count) -> {
      for (int i = 0; i < count; i++) {
        long isListed = -(codes[i] >>> 32) >> 63;
        long half = listed[((int) codes[i] + first) & (int) isListed];
        codes[i] = (half & isListed) | (((codes[i] & kept) | fixed) & ~isListed);
      }
    };
  }

  private long[] listed(DualStackCoding coding) {
    long[] halves = new long[coding.size()];
    Arrays.setAll(halves, place -> of(new Value.Address(coding.high(place), coding.low(place))));
    return halves;
  }

  private long of(Value.Address address) {
    return (this == UPPER ? address.high() : address.low()) ^ Long.MIN_VALUE;
  }
}
