package io.hdstore.adapters.proxy;

import io.hdstore.interchange.wire.ScanWire;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The threads that a process's servers and clients share. There is one event loop, so that a proxy
 * or a controller passes a message on without waking another thread. Nothing on it may wait.
 */
public final class Network implements AutoCloseable {
  public static final Duration CONNECT_LIMIT = Duration.ofSeconds(3);

  /** A scan or a manifest, with a verdict or a schema beside it. */
  public static final int MAX_MESSAGE_BYTES = ScanWire.MAX_BYTES + (16 << 20);

  private final EventLoopGroup loop =
      new MultiThreadIoEventLoopGroup(1, threads("control-"), NioIoHandler.newFactory());
  private final ExecutorService workers = Executors.newCachedThreadPool(threads("control-work-"));
  private final Duration patience;
  private volatile @Nullable InetSocketAddress source;

  public Network() {
    this(Duration.ofSeconds(10));
  }

  /**
   * @param patience how long a peer that owes a sign of life may be silent
   */
  public Network(Duration patience) {
    this.patience = patience;
  }

  /** Makes later connections leave from this local address. */
  public void dialFrom(InetAddress local) {
    source = new InetSocketAddress(local, 0);
  }

  /** Null to let the system choose. */
  public @Nullable InetSocketAddress source() {
    return source;
  }

  public EventLoopGroup loop() {
    return loop;
  }

  /** For steps that may wait, or take long. */
  public Executor workers() {
    return workers;
  }

  public Duration patience() {
    return patience;
  }

  @Override
  public void close() {
    loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    workers.shutdown();
  }

  private static ThreadFactory threads(String prefix) {
    return Thread.ofPlatform().daemon().name(prefix, 0).factory();
  }
}
