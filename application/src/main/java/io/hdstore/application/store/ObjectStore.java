package io.hdstore.application.store;

import io.hdstore.domain.error.ErrorCode;
import java.lang.foreign.MemorySegment;
import java.util.Map;

/**
 * The objects under one prefix of a bucket. None is ever overwritten, and what a call has done is
 * seen by every later one.
 *
 * <p>Each call is one attempt. It fails with {@link ErrorCode#UPSTREAM_UNAVAILABLE} if another may
 * succeed, and then it may have taken effect, or still take effect.
 */
public interface ObjectStore extends AutoCloseable {
  /** The prefix as users write it, for messages. */
  String url();

  /** Stores the object whole, or returns false because the key is taken. */
  boolean create(String key, MemorySegment content);

  /**
   * Exactly these bytes of the object, which the caller must check.
   *
   * @throws HdException with {@link ErrorCode#DAMAGED_FILE} if it is missing or too short
   */
  byte[] read(String key, long offset, int length);

  /** The size of each object whose key starts so. */
  Map<String, Long> list(String start);

  /** Does nothing if there is no such object. */
  void delete(String key);

  @Override
  void close();
}
