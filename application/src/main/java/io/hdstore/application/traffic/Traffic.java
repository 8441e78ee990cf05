package io.hdstore.application.traffic;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.sql.SqlService;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.SqlType;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Where a door gets time series, top groups and conversations. */
public final class Traffic {
  private final SqlService sql;
  private final Proxy proxy;
  private final KeyWriter keys;

  /** Writes a value as the doors show it, which is also how a filter names it. */
  public interface KeyWriter {
    @Nullable String text(SqlType type, Column column, int row, ZoneId zone);
  }

  public Traffic(SqlService sql, Proxy proxy, KeyWriter keys) {
    this.sql = sql;
    this.proxy = proxy;
    this.keys = keys;
  }

  /**
   * @param lifecycle the request's: ending it stops the running statement and all later ones
   */
  public TrafficSession open(Identity identity, QueryLifecycle lifecycle) {
    return new TrafficSession(
        proxy, identity, new Runner(sql.openSession(identity), lifecycle, keys));
  }

  public static void requireWithin(String what, long value, long limit) {
    if (value < 1) {
      throw HdException.invalid(what + " must be at least 1, not " + value);
    }
    if (value > limit) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED, what + " is " + value + ", and the limit is " + limit);
    }
  }
}
