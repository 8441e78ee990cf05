package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code duckdb_result}, which one of DuckDB's calls fills in. */
final class NativeResult implements AutoCloseable {
  private final MemorySegment result = Arena.ofAuto().allocate(NativeLibrary.RESULT);

  long address() {
    return result.address();
  }

  /** Throws the result's error, if it has one. */
  void check() {
    long error = CApi.RESULT_ERROR.call(address());
    if (error != 0) {
      throw Failures.of(NativeLibrary.string(error));
    }
  }

  @Nullable Rows next(List<VectorType> types) {
    long chunk = NativeLibrary.fetchChunk(result);
    if (chunk == 0) {
      check();
      return null;
    }
    try {
      int size = (int) CApi.DATA_CHUNK_GET_SIZE.call(chunk);
      List<Column> columns = new ArrayList<>(types.size());
      for (VectorType type : types) {
        long vector = CApi.DATA_CHUNK_GET_VECTOR.call(chunk, columns.size());
        columns.add(VectorReader.read(vector, type, size));
      }
      return size == 0 ? next(types) : new Rows(size, columns);
    } finally {
      CApi.DESTROY_DATA_CHUNK.release(chunk);
    }
  }

  @Override
  public void close() {
    try {
      CApi.DESTROY_RESULT.call(address());
    } finally {
      Reference.reachabilityFence(this);
    }
  }
}
