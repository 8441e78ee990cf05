package io.hdstore.domain.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.PackedLongs;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.encoding.PagePacker;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.index.ColumnIndex;
import io.hdstore.domain.statistics.Distribution;
import io.hdstore.domain.statistics.StatisticsTable;
import io.hdstore.domain.summary.Summary;
import io.hdstore.domain.value.Kind;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** A count that its bytes cannot back is refused before it sizes an array or a loop. */
class ForgedCountsTest {
  private static final int HUGE = 2_000_000_000;

  @Test
  void aColumnClaimsMoreRowsThanItHasPages() {
    byte[] packed = PagePacker.pack(new long[] {1, 2}, 2);
    assertRefused("numbers of 2000000000", () -> new PackedLongs(withInt(packed, 0, HUGE)));
  }

  @Test
  void aDictionaryClaimsALongerValueThanItHolds() {
    ByteSink entries = new ByteSink(16);
    entries.writeSection(PagePacker.pack(new long[] {HUGE}, 1));
    ByteSink chunk = new ByteSink(16);
    chunk.writeByte(5);
    chunk.writeSection(entries.toBytes());
    chunk.writeSection(new byte[0]);
    chunk.writeInt(0);
    var column = new ColumnChunk(MemorySegment.ofArray(chunk.toBytes()), Kind.BYTES);
    assertRefused("length of 2000000000", () -> column.decode(new Page()));
  }

  @Test
  void aHeaderClaimsTooManyRowsOrAFarFieldId() {
    assertRefused("rows of 131073", () -> BlockHeader.read(counts(131_073, 1, 0, 131_073)));
    assertRefused("field ID of 2000000000", () -> BlockHeader.read(counts(1, 1, HUGE, 1)));
    assertThat(BlockHeader.read(counts(131_073, 1, 0, 131_073), 2).rows()).isEqualTo(131_073);
  }

  @Test
  void anIndexClaimsMoreValuesThanItHolds() {
    assertRefused("items of 2000000000", () -> ColumnIndex.read(counts(0, HUGE), Kind.WHOLE));
  }

  @Test
  void aTableClaimsMoreCellsThanItHolds() {
    MemorySegment table = withInt(new byte[8], 0, HUGE);
    assertRefused("cells of 2000000000", () -> new Summary(table).cells());
    assertRefused("cells of 2000000000", () -> new StatisticsTable(table));
  }

  @Test
  void aSketchClaimsABucketThatNoValueHas() {
    Distribution sketch = new Distribution(true);
    sketch.add(Double.doubleToLongBits(Double.NaN));
    byte[] bytes = sketch.toBytes();
    assertThat(Distribution.read(bytes, 0).toBytes()).as("the furthest bucket").isEqualTo(bytes);
    // Its only run has a number, a width, the used buckets and one count.
    withInt(bytes, bytes.length - (4 + 1 + 8 + 1), HUGE);
    assertRefused("buckets of 2000000000", () -> Distribution.read(bytes, 0));
  }

  private static void assertRefused(String cause, ThrowingCallable reading) {
    assertThatThrownBy(reading).isInstanceOf(HdException.class).hasMessageContaining(cause);
  }

  private static MemorySegment withInt(byte[] bytes, int at, int value) {
    MemorySegment segment = MemorySegment.ofArray(bytes);
    segment.set(ByteSource.INT, at, value);
    return segment;
  }

  private static MemorySegment counts(int... counts) {
    ByteSink sink = new ByteSink(16);
    IntStream.of(counts).forEach(sink::writeCount);
    return MemorySegment.ofArray(sink.toBytes());
  }
}
