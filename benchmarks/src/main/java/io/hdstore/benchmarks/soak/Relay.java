package io.hdstore.benchmarks.soak;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;

/**
 * Carries a client's connections to a server, until it cuts them with no word of their protocol.
 */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new ArrayList<>();

  /**
   * @param resets whether the cut is a TCP reset, as when a program is killed with input unread
   */
  Relay(String address, boolean resets) throws IOException {
    URI server = URI.create("tcp://" + address);
    Thread.startVirtualThread(
        () -> {
          try {
            while (true) {
              Socket near = keep(listener.accept());
              Socket far = keep(new Socket(server.getHost(), server.getPort()));
              far.setSoLinger(resets, 0);
              carry(near, far);
              carry(far, near);
            }
          } catch (IOException _) {
            close();
          }
        });
  }

  String address() {
    return listener.getInetAddress().getHostAddress() + ":" + listener.getLocalPort();
  }

  @Override
  public synchronized void close() {
    IOUtils.closeQuietly(listener);
    sockets.forEach(IOUtils::closeQuietly);
  }

  private synchronized Socket keep(Socket socket) {
    sockets.add(socket);
    if (listener.isClosed()) {
      close();
    }
    return socket;
  }

  private void carry(Socket from, Socket to) {
    Thread.startVirtualThread(
        () -> {
          try {
            from.getInputStream().transferTo(to.getOutputStream());
          } catch (IOException _) {
            close();
          }
        });
  }
}
