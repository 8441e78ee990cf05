package io.hdstore.sdk.query;

import io.hdstore.application.sql.SqlSettings;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a {@link QueryClient}.
 *
 * @param timeout how long a query may take, with the time that its caller takes to read it
 * @param memoryBudget the bytes that one statement may hold for groups, joins and sorting
 * @param spillFolder where SQL puts what passes that budget; with none, it fails there
 * @param allocator the caller's own, which it closes; null for one that closes with the client
 */
public record QueryOptions(
    Duration timeout,
    long memoryBudget,
    @Nullable Path spillFolder,
    @Nullable BufferAllocator allocator) {
  public QueryOptions {
    checkTimeout(timeout);
    if (memoryBudget <= 0) {
      throw new HdException(ErrorCode.INVALID_REQUEST, "The memory budget must be above zero");
    }
  }

  /** Five minutes, and a quarter of the heap. */
  public static QueryOptions defaults() {
    SqlSettings usual = SqlSettings.defaults(null);
    return new QueryOptions(usual.timeout(), usual.memoryBudget(), null, null);
  }

  public QueryOptions withTimeout(Duration limit) {
    return new QueryOptions(limit, memoryBudget, spillFolder, allocator);
  }

  public QueryOptions withMemoryBudget(long bytes) {
    return new QueryOptions(timeout, bytes, spillFolder, allocator);
  }

  public QueryOptions withSpillFolder(Path folder) {
    return new QueryOptions(timeout, memoryBudget, folder, allocator);
  }

  public QueryOptions withAllocator(BufferAllocator own) {
    return new QueryOptions(timeout, memoryBudget, spillFolder, own);
  }

  static Duration checkTimeout(Duration limit) {
    if (limit.compareTo(Duration.ofMillis(1)) < 0 || limit.compareTo(Duration.ofDays(365)) > 0) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, "A time-out must be from 1 ms to 365 days, not " + limit);
    }
    return limit;
  }
}
