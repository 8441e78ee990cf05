package io.hdstore.adapters.storage.segment;

import io.hdstore.domain.query.QueryLifecycle;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Where the segment files lie that are no longer on the disk. */
public interface ColdStore {
  /** A run of bytes in a segment file, and its CRC32C. */
  record Piece(long position, int length, int checksum) {}

  /** The checked pieces, in the same order, from the cache as far as it has them. */
  CompletableFuture<List<MemorySegment>> read(
      long segment, List<Piece> pieces, QueryLifecycle lifecycle);

  /** The same for background work, which would only push what queries use out of the cache. */
  List<MemorySegment> readOnce(long segment, List<Piece> pieces);

  boolean isCached(long segment, Piece piece);

  /** Downloads the file that has this one's name. */
  void restore(Path file);
}
