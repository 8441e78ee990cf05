package io.hdstore.adapters.flight;

import io.grpc.Attributes;
import io.grpc.ServerTransportFilter;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.SqlService;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Gives each connection its sessions, and closes them with it, which stops their queries. */
final class Connections extends ServerTransportFilter {
  private static final Attributes.Key<Connection> CONNECTION = Attributes.Key.create("connection");

  /** A gateway may send many users' calls over one connection. */
  private static final int MAX_USERS_PER_CONNECTION = 1000;

  private final SqlService sql;
  private final int limit;
  private final Semaphore places;

  Connections(SqlService sql, int limit) {
    this.sql = sql;
    this.limit = limit;
    this.places = new Semaphore(limit);
  }

  /** The caller that this identity is on the connection with these attributes. */
  static Caller caller(Attributes attributes, Identity identity) {
    return Objects.requireNonNull(attributes.get(CONNECTION)).caller(identity);
  }

  @Override
  public Attributes transportReady(Attributes attributes) {
    return attributes.toBuilder().set(CONNECTION, new Connection()).build();
  }

  @Override
  public void transportTerminated(@Nullable Attributes attributes) {
    Connection connection = attributes == null ? null : attributes.get(CONNECTION);
    if (connection != null) {
      connection.close();
    }
  }

  /** It takes a place only once a caller has been let in, so strangers cannot fill the server. */
  private final class Connection {
    private final Map<Identity, Caller> callers = new HashMap<>();
    private boolean closed;

    synchronized Caller caller(Identity identity) {
      if (closed) {
        throw new HdException(ErrorCode.QUERY_CANCELLED, "The connection has closed");
      }
      if (callers.size() >= MAX_USERS_PER_CONNECTION && !callers.containsKey(identity)) {
        throw new HdException(
            ErrorCode.LIMIT_EXCEEDED,
            "One connection serves at most " + MAX_USERS_PER_CONNECTION + " users. Open another");
      }
      if (callers.isEmpty() && !places.tryAcquire()) {
        throw new HdException(
            ErrorCode.LIMIT_EXCEEDED, "The server already has its most connections, " + limit);
      }
      return callers.computeIfAbsent(identity, _ -> new Caller(identity, sql));
    }

    synchronized void close() {
      closed = true;
      if (!callers.isEmpty()) {
        places.release();
      }
      callers.values().forEach(Caller::leave);
    }
  }
}
