package io.hdstore.benchmarks.engine;

import io.hdstore.sdk.connection.Connection;
import java.net.URI;
import java.nio.file.Path;

/** A collecting hdstore, and the address of each door as {@code HOST:PORT}. */
public record OpenServer(
    Hdstore.Consuming service,
    long pid,
    Path data,
    String postgres,
    String http,
    String flight,
    URI metrics,
    int sdkPort)
    implements AutoCloseable {
  public Connection sdk() {
    return SdkIngest.toProxy(sdkPort, data);
  }

  @Override
  public void close() {
    service.close();
  }
}
