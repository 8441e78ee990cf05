package io.hdstore.bootstrap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Passes HTTP on to a port on loopback. It counts what it passes, and spoils what it is told to.
 */
final class FaultyProxy {
  private static final Pattern LENGTH = Pattern.compile("(?i)\r\ncontent-length: *(\\d+)");
  private static final Pattern HOP_HEADERS = Pattern.compile("(?i)\r\n(expect|connection):[^\r]*");

  enum Fault {
    NONE,
    UNAVAILABLE,
    /** Says nothing until the client gives up. */
    SILENCE,
    /** The server does its work, and the connection then closes. */
    LOST_ANSWER,
    CUT_BODY,
    /** Of the request if it has one, or else of an object that is read. */
    CORRUPT_BODY
  }

  /** The answers to reads of objects, with their headers. */
  final AtomicLong rangeBytes = new AtomicLong();

  private final int target;
  private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
  private volatile Function<String, Fault> faults = _ -> Fault.NONE;

  FaultyProxy(int target) throws IOException {
    this.target = target;
    Thread.ofPlatform().daemon().start(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  /** Has the fault for each request chosen from its head. */
  void inject(Function<String, Fault> chooser) {
    faults = chooser;
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        Thread.ofVirtual().start(() -> serve(client));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void serve(Socket client) {
    try (client) {
      client.setTcpNoDelay(true);
      InputStream in = new BufferedInputStream(client.getInputStream());
      OutputStream out = client.getOutputStream();
      String head = readHead(in);
      if (head.contains("100-continue")) {
        out.write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(ISO_8859_1));
      }
      Matcher length = LENGTH.matcher(head);
      byte[] body = in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
      Fault fault = faults.apply(head);
      if (fault == Fault.SILENCE) {
        in.transferTo(OutputStream.nullOutputStream());
      } else {
        byte[] answer = answer(head, body, fault);
        rangeBytes.addAndGet(head.contains("Range: ") ? answer.length : 0);
        out.write(answer);
      }
    } catch (IOException gone) {
      // The client sees a closed connection, as it would with a real network.
    }
  }

  private byte[] answer(String head, byte[] body, Fault fault) throws IOException {
    if (fault == Fault.UNAVAILABLE) {
      return "HTTP/1.1 503 Slow Down\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
          .getBytes(ISO_8859_1);
    }
    if (fault == Fault.CORRUPT_BODY && body.length > 1000) {
      body[500] ^= 1;
    }
    try (Socket server = new Socket(InetAddress.getLoopbackAddress(), target)) {
      server.setTcpNoDelay(true);
      String passed = HOP_HEADERS.matcher(head).replaceAll("") + "\r\nConnection: close\r\n\r\n";
      server.getOutputStream().write(passed.getBytes(ISO_8859_1));
      server.getOutputStream().write(body);
      byte[] answer = server.getInputStream().readAllBytes();
      if (fault == Fault.CORRUPT_BODY && head.contains("Range: ") && answer.length > 0) {
        answer[answer.length - 1] ^= 1;
      }
      return switch (fault) {
        case LOST_ANSWER -> new byte[0];
        case CUT_BODY -> Arrays.copyOf(answer, Math.max(0, answer.length - 20));
        default -> answer;
      };
    }
  }

  /** The request line and the headers, without the empty line after them. */
  private static String readHead(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
      int next = in.read();
      if (next < 0) {
        throw new IOException("The request ends early");
      }
      head.append((char) next);
    }
    return head.substring(0, head.length() - 4);
  }
}
