package io.hdstore.adapters.storage.segment;

import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.value.Value;
import java.util.function.LongFunction;

/**
 * What the catalog knows about a segment without opening it.
 *
 * @param weight its rows, or more if they are wide: see {@link #weightOf}
 * @param low the batch where most of its rows begin
 * @param high the batch where most of its rows end
 * @param bytes the size of its two files
 * @param written when it was made, in Unix seconds
 */
public record SegmentInfo(
    long id,
    long weight,
    Value low,
    Value high,
    long rows,
    long bytes,
    long written,
    Extent extent,
    SideInfo side) {
  private static final int BYTES_PER_ROW = 128;

  /** The measure of all sizes: a count of rows, in which a wide row counts as several. */
  static long weightOf(long rows, long decodedBytes) {
    return Math.max(rows, decodedBytes / BYTES_PER_ROW);
  }

  /** The same segment with another side file. */
  public SegmentInfo with(SideInfo other) {
    return new SegmentInfo(
        id, weight, low, high, rows, bytes - side.bytes() + other.bytes(), written, extent, other);
  }

  /**
   * @param settings gives the index settings that have a hash
   */
  public static SegmentInfo read(ByteSource source, LongFunction<IndexSettings> settings) {
    return new SegmentInfo(
        source.readLong(),
        source.readLong(),
        source.readValue(),
        source.readValue(),
        source.readLong(),
        source.readLong(),
        source.readLong(),
        Extent.read(source),
        new SideInfo(source.readLong(), source.readLong(), settings.apply(source.readLong())));
  }

  public void write(ByteSink sink, long settingsHash) {
    sink.writeLong(id);
    sink.writeLong(weight);
    sink.writeValue(low);
    sink.writeValue(high);
    sink.writeLong(rows);
    sink.writeLong(bytes);
    sink.writeLong(written);
    extent.write(sink);
    sink.writeLong(side.id());
    sink.writeLong(side.bytes());
    sink.writeLong(settingsHash);
  }
}
