package io.hdstore.domain.index;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.ValueSet;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link BloomFilter} for each page of an address column, each in a section. They find an
 * address's pages where the rows are not sorted by it.
 */
public record PageFilters(MemorySegment bytes) {
  /** A lower rate would cost more of the disk than it saves in pages that are fetched in vain. */
  private static final double FALSE_POSITIVE_RATE = 0.03;

  /** The bits of a hash by which a page's distinct values are counted, nearly enough. */
  private static final int COUNTING_BITS = 14;

  public static byte[] write(Column addresses) {
    ByteSink sink = new ByteSink(4096);
    long[] ofRows = BloomFilter.rawHashes(addresses, Kind.ADDRESS);
    for (int page = 0; page < Page.countFor(addresses.size()); page++) {
      int from = page * Page.ROWS;
      long[] hashes = Arrays.copyOfRange(ofRows, from, from + Page.rowsIn(page, addresses.size()));
      BitSet seen = new BitSet(1 << COUNTING_BITS);
      for (long hash : hashes) {
        seen.set((int) (BloomFilter.mix(hash) >>> (Long.SIZE - COUNTING_BITS)));
      }
      ByteSink filter = new ByteSink(2048);
      BloomFilter.write(hashes, hashes.length, seen.cardinality(), FALSE_POSITIVE_RATE, filter);
      sink.writeSection(filter.toBytes());
    }
    return sink.toBytes();
  }

  /** Null unless there are filters, and the set is a short list of single values. */
  public @Nullable BitSet pagesThatMayHold(ValueSet values) {
    List<BloomFilter.Key> keys = bytes.byteSize() == 0 ? List.of() : new Lookup(values).keys();
    if (keys.isEmpty()) {
      return null;
    }
    BitSet pages = new BitSet();
    ByteSource source = new ByteSource(bytes);
    for (int page = 0; source.rest().byteSize() > 0; page++) {
      BloomFilter filter = BloomFilter.read(new ByteSource(source.readSection()));
      pages.set(page, keys.stream().anyMatch(filter::mayContain));
    }
    return pages;
  }
}
