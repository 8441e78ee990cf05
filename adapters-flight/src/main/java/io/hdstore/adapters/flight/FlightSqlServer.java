package io.hdstore.adapters.flight;

import io.grpc.Server;
import io.grpc.ServerInterceptors;
import io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.NettyServerBuilder;
import io.hdstore.application.load.Loader;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.sql.SqlService;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.log.GrpcLog;
import io.hdstore.interchange.upload.Spool;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.flight.FlightGrpcUtils;
import org.apache.arrow.flight.auth.ServerAuthHandler;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** Listens for Flight SQL clients. */
public final class FlightSqlServer implements AutoCloseable {
  static final System.Logger LOG = System.getLogger(FlightSqlServer.class.getName());

  private static final int MAX_CALLS_PER_CONNECTION = 32;
  private static final long MAX_BATCH_MEMORY = 2L << 30;
  private static final int RECEIVE_WINDOW = 4 << 20;
  private static final long CLOSING_SECONDS = 5;

  private final ExecutorService workers = Executors.newCachedThreadPool(threads("flight-"));
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, threads("flight-timer-"));
  private final BufferAllocator allocator = new RootAllocator(MAX_BATCH_MEMORY);
  private final Server server;

  private FlightSqlServer(
      FlightSettings settings, SqlService sql, Proxy proxy, Loader loader, Spool spool)
      throws IOException {
    GrpcLog.omitCallersThatLeave();
    timer.setRemoveOnCancelPolicy(true);
    Silence silence = new Silence(timer, settings.silenceLimit());
    var calls =
        new Calls(
            allocator,
            new Catalog(proxy, allocator),
            new ServerInfo(settings),
            new Ingest(proxy, loader, spool),
            silence,
            workers);
    var connections = new Connections(sql, settings.maxConnections());
    var service =
        FlightGrpcUtils.createFlightService(allocator, calls, ServerAuthHandler.NO_OP, workers);
    NettyServerBuilder builder =
        NettyServerBuilder.forAddress(settings.address())
            .executor(workers)
            .addTransportFilter(connections)
            .addService(
                ServerInterceptors.intercept(
                    ServerInterceptors.useInputStreamMessages(service.bindService()),
                    new Inspection(),
                    new Admission(settings.gate())))
            .maxInboundMessageSize(settings.maxMessageBytes())
            .maxConcurrentCallsPerConnection(MAX_CALLS_PER_CONNECTION)
            .initialFlowControlWindow(RECEIVE_WINDOW)
            .handshakeTimeout(10, TimeUnit.SECONDS)
            .keepAliveTime(1, TimeUnit.MINUTES)
            .keepAliveTimeout(1, TimeUnit.MINUTES)
            .permitKeepAliveTime(5, TimeUnit.SECONDS)
            .permitKeepAliveWithoutCalls(true);
    if (settings.tls() != null) {
      builder.sslContext(
          GrpcSslContexts.configure(SslContextBuilder.forServer(settings.tls()), SslProvider.JDK)
              .build());
    }
    server = builder.build().start();
  }

  /** Returns once clients can connect. */
  public static FlightSqlServer start(
      FlightSettings settings, SqlService sql, Proxy proxy, Loader loader, Spool spool) {
    try {
      return new FlightSqlServer(settings, sql, proxy, loader, spool);
    } catch (IOException failure) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "Cannot listen for Flight SQL clients on %s:%s: %s. Choose another with HD_SQL_FLIGHTSQL_ADDRESS"
              .formatted(
                  settings.address().getHostString(),
                  settings.address().getPort(),
                  Objects.requireNonNullElse(failure.getCause(), failure).getMessage()),
          failure);
    }
  }

  public int port() {
    return server.getPort();
  }

  /** The bytes of batches that are on their way in or out now. */
  public long bytesInFlight() {
    return allocator.getAllocatedMemory();
  }

  /** Stops listening, cancels every call, and waits a little for them to end. */
  @Override
  public void close() {
    try {
      server.shutdownNow().awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
      workers.shutdown();
      workers.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    } finally {
      timer.shutdownNow();
    }
  }

  private static ThreadFactory threads(String name) {
    return Thread.ofPlatform().daemon().name(name, 0).factory();
  }
}
