package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.value.Value;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Things that a statement's functions reach by a number, for as long as it runs. */
final class Loans<T> {
  private final AtomicLong last = new AtomicLong();
  private final Map<Long, T> lent = new ConcurrentHashMap<>();

  long lend(T thing, QueryLifecycle lifecycle) {
    long number = last.incrementAndGet();
    lent.put(number, thing);
    lifecycle.onEnd(() -> lent.remove(number));
    return number;
  }

  T get(Value number) {
    T thing = lent.get(((Value.Whole) number).low());
    if (thing == null) {
      throw new HdException(ErrorCode.QUERY_CANCELLED, "The query has ended");
    }
    return thing;
  }
}
