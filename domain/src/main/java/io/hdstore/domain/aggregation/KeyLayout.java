package io.hdstore.domain.aggregation;

import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.encoding.IntegerCoding;
import io.hdstore.domain.encoding.RealCoding;
import io.hdstore.domain.evaluation.Buckets;
import io.hdstore.domain.evaluation.Node;
import io.hdstore.domain.evaluation.Span;
import io.hdstore.domain.evaluation.Spans;
import io.hdstore.domain.evaluation.Symbols;
import io.hdstore.domain.evaluation.Vector;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.scan.ScanPlan;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Packs grouping keys into as few longs as their spans allow. Each key is an offset from its least
 * value, and a key that can be null has one more bit.
 */
final class KeyLayout {
  private record Bits(int word, int shift, int width) {
    long of(long[][] words, int row) {
      return width == 0 ? 0 : words[word][row] >>> shift & (-1L >>> (64 - width));
    }
  }

  private record Key(
      Expression expression, long factor, boolean symbolic, long base, Bits value, Bits isNull) {}

  private final List<Key> keys = new ArrayList<>();
  private final List<Integer> usedBits = new ArrayList<>(List.of(0));

  KeyLayout(List<Expression> expressions, ScanPlan plan) {
    for (Expression written : expressions) {
      Buckets.Multiple multiple = Buckets.Multiple.of(written);
      Expression expression = multiple.times();
      Span span = plan.span(expression);
      Kind kind = expression.kind();
      boolean symbolic =
          kind == Kind.BYTES
              || (kind == Kind.ADDRESS
                  ? plan.hasWideAddresses()
                  : kind == Kind.WHOLE && !span.isNarrow());
      Spans.require(
          !symbolic || kind != Kind.WHOLE || expression instanceof Expression.FieldValue,
          "a key does not fit 64 bits");
      long base = symbolic || kind == Kind.REAL ? 0 : span.low();
      long greatest;
      if (symbolic) {
        greatest =
            kind == Kind.ADDRESS
                ? 0xffff_ffffL
                : Symbols.greatestFor(expression, plan.stringConstants());
      } else {
        greatest = kind == Kind.REAL ? -1 : span.high() - base;
      }
      keys.add(
          new Key(
              expression,
              multiple.factor(),
              symbolic,
              base,
              place(64 - Long.numberOfLeadingZeros(greatest)),
              place(span.nullable() ? 1 : 0)));
    }
  }

  private Bits place(int width) {
    int word = 0;
    while (usedBits.get(word) + width > 64) {
      if (++word == usedBits.size()) {
        usedBits.add(0);
      }
    }
    return new Bits(word, usedBits.set(word, usedBits.get(word) + width), width);
  }

  Shape shape(List<Fold> folds, int rowCounter) {
    return new Shape(
        usedBits.size(), usedBits.stream().mapToInt(Integer::intValue).sum(), folds, rowCounter);
  }

  int size() {
    return keys.size();
  }

  Expression expression(int key) {
    return keys.get(key).expression();
  }

  /**
   * Adds the keys that have one value in all of a block's rows, unless that is a symbol or a
   * double. Returns the other keys.
   */
  int[] packConstants(BlockHeader block, long[] words) {
    return IntStream.range(0, size()).filter(key -> !packIfConstant(key, block, words)).toArray();
  }

  /** Packs the keys of the selected rows, from what {@link #packConstants} found. */
  void pack(long[] constantWords, int[] varyingKeys, Node[] nodes, long[][] words, int count) {
    // The first key overwrites its word, which then needs no filling.
    int written = varyingKeys.length == 0 ? -1 : keys.get(varyingKeys[0]).value().word();
    for (int word = 0; word < constantWords.length; word++) {
      if (word != written) {
        Arrays.fill(words[word], 0, count, constantWords[word]);
      }
    }
    for (int i = 0; i < varyingKeys.length; i++) {
      Key key = keys.get(varyingKeys[i]);
      Vector vector = nodes[varyingKeys[i]].evaluate();
      pack(key, vector, constantWords[key.value().word()], i == 0 ? 0 : -1, words, count);
    }
  }

  /** What a key can be in a block's rows, or null if it is a symbol or a double. */
  @Nullable Span spanIn(BlockHeader block, int number) {
    Key key = keys.get(number);
    return key.symbolic() || key.expression().kind() == Kind.REAL
        ? null
        : Spans.of(key.expression(), field -> Span.of(block.bounds(field)));
  }

  private boolean packIfConstant(int number, BlockHeader block, long[] words) {
    Key key = keys.get(number);
    Span span = spanIn(block, number);
    if (span == null || !span.hasValues() || !span.isConstant()) {
      return false;
    }
    words[key.value().word()] |= (span.low() - key.base()) << key.value().shift();
    return true;
  }

  /** Joins a key's values, a constant, and the bits to keep of what its word holds. */
  private static void pack(
      Key key, Vector vector, long constant, long kept, long[][] words, int count) {
    long[] values = vector.values;
    long[] word = words[key.value().word()];
    long base = key.base();
    int shift = key.value().shift();
    if (!vector.hasNulls()) {
      for (int i = 0; i < count; i++) {
        word[i] = (word[i] & kept) | constant | (values[i] - base) << shift;
      }
      return;
    }
    long[] nulls = vector.nulls();
    long[] nullWord = words[key.isNull().word()];
    for (int i = 0; i < count; i++) {
      word[i] = (word[i] & kept) | constant | ((values[i] - base) & (nulls[i] - 1)) << shift;
    }
    // The two words may be one, and a loop that writes both is not vectorized.
    int nullShift = key.isNull().shift();
    for (int i = 0; i < count; i++) {
      nullWord[i] |= nulls[i] << nullShift;
    }
  }

  /** Copies the keys that this layout shares with a longer one that starts with them. */
  void copyFrom(long[][] longer, int from, int count, long[][] words) {
    for (int word = 0; word < usedBits.size(); word++) {
      long mask = usedBits.get(word) == 0 ? 0 : -1L >>> (64 - usedBits.get(word));
      for (int i = 0; i < count; i++) {
        words[word][i] = longer[word][from + i] & mask;
      }
    }
  }

  /** Writes 1 for each row in which a key is not null, and 0 for each other. */
  void markPresent(int key, long[][] words, int from, int count, long[] out) {
    Bits isNull = keys.get(key).isNull();
    for (int i = 0; i < count; i++) {
      out[i] = 1 - isNull.of(words, from + i);
    }
  }

  Column unpack(int number, Groups groups, Symbols symbols) {
    Key key = keys.get(number);
    Kind kind = key.expression().kind();
    long[] values = new long[groups.size()];
    boolean[] nulls = key.isNull().width() == 0 ? null : new boolean[values.length];
    for (int row = 0; row < values.length; row++) {
      values[row] = (key.base() + key.value().of(groups.columns(), row)) * key.factor();
      if (nulls != null) {
        nulls[row] = key.isNull().of(groups.columns(), row) != 0;
      }
    }
    if (!key.symbolic()) {
      return (kind == Kind.REAL ? RealCoding.DOUBLES : IntegerCoding.of(kind))
          .decode(values, values.length, nulls);
    }
    ColumnBuilder builder = new ColumnBuilder(kind, values.length);
    for (int row = 0; row < values.length; row++) {
      if (nulls != null && nulls[row]) {
        builder.addNull();
      } else {
        symbols.copyTo(builder, kind, values[row]);
      }
    }
    return builder.build();
  }
}
