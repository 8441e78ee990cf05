package io.hdstore.benchmarks.engine;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A child process that serves until it is closed, or until the benchmark ends. */
final class ServerProcess implements AutoCloseable {
  static final String LOOPBACK = "127.0.0.1";

  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final Duration POLL = Duration.ofMillis(20);

  private final Process process;
  private final Thread hook;

  /** Returns once {@code probe} no longer throws. */
  ServerProcess(ProcessBuilder builder, Path log, Callable<?> probe)
      throws IOException, InterruptedException {
    process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    hook = new Thread(process::destroy);
    Runtime.getRuntime().addShutdownHook(hook);
    Instant deadline = Instant.now().plus(PATIENCE);
    while (true) {
      try {
        probe.call();
        return;
      } catch (Exception notReady) {
        if (process.waitFor(POLL) || Instant.now().isAfter(deadline)) {
          close();
          throw new IOException("The server did not start. See " + log, notReady);
        }
      }
    }
  }

  long pid() {
    return process.pid();
  }

  Duration cpu() {
    return process.info().totalCpuDuration().orElseThrow();
  }

  /** Ports that are free now, and differ from each other. */
  static List<Integer> freePorts(int count) throws IOException {
    if (count == 0) {
      return new ArrayList<>();
    }
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.ofLiteral(LOOPBACK))) {
      List<Integer> ports = freePorts(count - 1);
      ports.add(socket.getLocalPort());
      return ports;
    }
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().completeOnTimeout(process, PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    process.destroyForcibly();
    Runtime.getRuntime().removeShutdownHook(hook);
  }
}
