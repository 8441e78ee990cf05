package io.hdstore.bootstrap.dataplane;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Passes a TCP connection on to a loopback port, until it is told to hang. */
final class Relay implements AutoCloseable {
  private final ServerSocket server = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private volatile boolean hung;

  Relay(int targetPort) throws IOException {
    Thread.startVirtualThread(
        () -> {
          try {
            while (true) {
              Socket in = server.accept();
              Socket out = new Socket(server.getInetAddress(), targetPort);
              sockets.addAll(List.of(in, out));
              Thread.startVirtualThread(() -> copy(in, out));
              Thread.startVirtualThread(() -> copy(out, in));
            }
          } catch (IOException _) {
            // It was closed.
          }
        });
  }

  int port() {
    return server.getLocalPort();
  }

  /** Drops all further bytes, and keeps the connections open. */
  void hang() {
    hung = true;
  }

  @Override
  public void close() throws IOException {
    server.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  private void copy(Socket from, Socket to) {
    byte[] buffer = new byte[1 << 16];
    try {
      for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
        to.getOutputStream().write(buffer, 0, hung ? 0 : count);
      }
    } catch (IOException _) {
      // It was closed.
    }
  }
}
