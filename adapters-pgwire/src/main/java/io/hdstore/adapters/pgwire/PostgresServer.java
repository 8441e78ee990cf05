package io.hdstore.adapters.pgwire;

import io.hdstore.application.sql.SqlService;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/**
 * Listens for PostgreSQL clients. Each connection has a thread that reads its messages, runs its
 * queries and writes their answers, so a query changes threads nowhere in this door.
 */
public final class PostgresServer implements AutoCloseable {
  static final System.Logger LOG = System.getLogger(PostgresServer.class.getName());

  private static final Duration WATCH_INTERVAL = Duration.ofMillis(20);
  private static final Duration CLOSING_TIME = Duration.ofSeconds(5);

  /** Sockets beyond the sessions, for clients that are logging in or cancelling a query. */
  private static final int SPARE_SOCKETS = 100;

  private final PostgresSettings settings;
  private final ServerSocketChannel listener;
  private final Sessions sessions;
  private final Map<Thread, Connection> connections = new ConcurrentHashMap<>();
  private final Thread acceptor = daemon("pgwire-accept", this::acceptAll);
  private final Thread watcher = daemon("pgwire-watch", this::watchAll);

  private PostgresServer(PostgresSettings settings, SqlService sql, ServerSocketChannel listener) {
    this.settings = settings;
    this.listener = listener;
    this.sessions = new Sessions(sql, settings);
  }

  /** Returns once clients can connect. */
  public static PostgresServer start(PostgresSettings settings, SqlService sql) {
    try {
      PostgresServer server = new PostgresServer(settings, sql, listen(settings));
      server.acceptor.start();
      server.watcher.start();
      return server;
    } catch (IOException failure) {
      throw PostgresSettings.refusal(
          settings.address(), failure.getMessage() + ". Choose another with HD_SQL_PGWIRE_ADDRESS");
    }
  }

  public int port() {
    return listener.socket().getLocalPort();
  }

  /** The sessions that are open now. */
  public int sessions() {
    return sessions.count();
  }

  /** Stops listening, cancels every query, and waits a little for the sessions to close. */
  @Override
  public void close() {
    Instant deadline = Instant.now().plus(CLOSING_TIME);
    try {
      listener.close();
      acceptor.join(CLOSING_TIME);
      connections.values().forEach(Connection::abort);
      for (Thread thread : connections.keySet()) {
        thread.join(Duration.between(Instant.now(), deadline));
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static ServerSocketChannel listen(PostgresSettings settings) throws IOException {
    ServerSocketChannel listener = ServerSocketChannel.open();
    try {
      return listener.bind(settings.address(), settings.maxConnections() + SPARE_SOCKETS);
    } catch (IOException failure) {
      listener.close();
      throw failure;
    }
  }

  private void acceptAll() {
    while (listener.isOpen()) {
      try {
        serve(new Connection(new ClientSocket(listener.accept()), sessions, settings));
      } catch (ClosedChannelException closed) {
        LOG.log(System.Logger.Level.DEBUG, "The PostgreSQL listener has closed");
      } catch (IOException | OutOfMemoryError failure) {
        LOG.log(System.Logger.Level.WARNING, "Cannot accept a PostgreSQL client: " + failure);
        LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
      }
    }
  }

  private void serve(Connection connection) {
    if (connections.size() >= settings.maxConnections() + SPARE_SOCKETS) {
      connection.refuse(sessions.full());
      return;
    }
    Thread thread =
        daemon(
            "pgwire-connection",
            () -> {
              try {
                connection.run();
              } finally {
                connections.remove(Thread.currentThread());
              }
            });
    connections.put(thread, connection);
    thread.start();
  }

  private void watchAll() {
    while (listener.isOpen()) {
      LockSupport.parkNanos(WATCH_INTERVAL.toNanos());
      try {
        connections.values().forEach(connection -> connection.watch(WATCH_INTERVAL));
      } catch (RuntimeException | OutOfMemoryError failure) {
        LOG.log(System.Logger.Level.WARNING, "Cannot check the PostgreSQL connections", failure);
      }
    }
  }

  private static Thread daemon(String name, Runnable work) {
    return Thread.ofPlatform().name(name).daemon().unstarted(work);
  }
}
