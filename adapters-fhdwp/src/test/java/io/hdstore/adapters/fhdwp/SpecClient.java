package io.hdstore.adapters.fhdwp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32C;
import javax.net.ssl.SSLContext;

/** A client written from docs/fhdwp.md alone, with none of the adapter's code. */
public final class SpecClient implements AutoCloseable {
  public record Reply(int type, int stream, ByteBuffer payload) {
    public String text() {
      byte[] bytes = new byte[payload.getInt()];
      payload.get(bytes);
      return new String(bytes, StandardCharsets.UTF_8);
    }
  }

  private final Socket socket;

  public SpecClient(SSLContext tls, InetSocketAddress address) throws IOException {
    socket = tls.getSocketFactory().createSocket(address.getAddress(), address.getPort());
    socket.setSoTimeout(20_000);
    socket.setTcpNoDelay(true);
  }

  /** Bytes, ints and longs are little-endian, and a string is a text. */
  public static byte[] payload(Object... parts) {
    ByteBuffer out = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    for (Object part : parts) {
      switch (part) {
        case Byte value -> out.put(value);
        case Boolean flag -> out.put((byte) (flag ? 1 : 0));
        case Integer value -> out.putInt(value);
        case Long value -> out.putLong(value);
        case String text -> out.putInt(text.length()).put(text.getBytes(StandardCharsets.UTF_8));
        default -> out.put((byte[]) part);
      }
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  public static byte[] header(int version, int type, int stream, int length, int checksum) {
    byte[] start =
        payload((byte) 'H', (byte) 'D', (byte) version, (byte) type, stream, length, checksum);
    return payload(start, crc(start));
  }

  public static byte[] frame(int type, int stream, Object... parts) {
    byte[] payload = payload(parts);
    return payload(header(1, type, stream, payload.length, crc(payload)), payload);
  }

  public static long mix(long hash, long word) {
    return ((Long.rotateLeft(hash, 23) ^ word) + 1) * 0x9e3779b97f4a7c15L;
  }

  public void send(byte[]... frames) throws IOException {
    for (byte[] frame : frames) {
      socket.getOutputStream().write(frame);
    }
  }

  /** The next frame that is no PING. */
  public Reply receive() throws IOException {
    ByteBuffer header = read(20);
    byte[] bytes = socket.getInputStream().readNBytes(header.getInt(8));
    assertThat(header.getInt(12)).isEqualTo(crc(bytes));
    ByteBuffer payload = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    return header.get(3) == 3 ? receive() : new Reply(header.get(3), header.getInt(4), payload);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private ByteBuffer read(int length) throws IOException {
    return ByteBuffer.wrap(socket.getInputStream().readNBytes(length))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  private static int crc(byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    return (int) crc.getValue();
  }
}
