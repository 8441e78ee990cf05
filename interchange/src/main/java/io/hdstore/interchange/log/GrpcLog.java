package io.hdstore.interchange.log;

import java.util.logging.Level;
import java.util.logging.Logger;

/** gRPC's servers log a stack trace whenever a caller breaks off a connection or a stream. */
public final class GrpcLog {
  // A logger forgets its level unless it is held.
  private static final Logger CONNECTIONS =
      Logger.getLogger("io.grpc.netty.NettyServerTransport.connections");
  private static final Logger STREAMS = Logger.getLogger("io.grpc.netty.NettyServerHandler");

  private GrpcLog() {}

  /** Those are the caller's to report. */
  public static void omitCallersThatLeave() {
    CONNECTIONS.setLevel(Level.WARNING);
    STREAMS.setFilter(record -> !"Stream Error".equals(record.getMessage()));
  }
}
