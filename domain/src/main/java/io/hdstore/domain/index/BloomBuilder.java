package io.hdstore.domain.index;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.value.Kind;
import java.util.BitSet;

/** Makes one Bloom filter of several columns, whose values may repeat. */
public final class BloomBuilder {
  private final Kind kind;
  private final long[] hashes;

  /** A bit for each hash. The share of bits that are set tells how many values are distinct. */
  private final BitSet seen;

  private int count;

  public BloomBuilder(Kind kind, int rows) {
    this.kind = kind;
    this.hashes = new long[rows];
    this.seen = new BitSet(2 * rows);
  }

  public void add(Column column) {
    long[] ofRows = BloomFilter.rawHashes(column, kind);
    for (int row = 0; row < column.size(); row++) {
      if (!column.isNull(row)) {
        long hash = ofRows[row];
        if (count == 0 || hash != hashes[count - 1]) {
          hashes[count++] = hash;
          seen.set((int) Math.unsignedMultiplyHigh(BloomFilter.mix(hash), 2L * hashes.length));
        }
      }
    }
  }

  /** The bytes that {@link ColumnIndex#read} opens. At least one value must have been added. */
  public byte[] build(double falsePositiveRate) {
    double bits = 2.0 * hashes.length;
    int distinct = (int) Math.ceil(-bits * Math.log1p(-seen.cardinality() / bits));
    ByteSink sink = new ByteSink(64);
    sink.writeByte(BloomFilter.TAG);
    BloomFilter.write(hashes, count, distinct, falsePositiveRate, sink);
    return sink.toBytes();
  }
}
