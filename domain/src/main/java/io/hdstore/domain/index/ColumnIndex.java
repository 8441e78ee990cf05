package io.hdstore.domain.index;

import io.hdstore.domain.value.Kind;
import java.lang.foreign.MemorySegment;

/** Tells which values a column of one block may hold. */
public interface ColumnIndex {
  static ColumnIndex read(MemorySegment bytes, Kind kind) {
    return bytes::byteSize;
  }

  /** About how much memory the index occupies. */
  long bytes();
}
