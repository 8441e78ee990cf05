package io.hdstore.domain.value;

import io.hdstore.domain.value.Value.Address;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads and writes addresses and networks. Never looks up a name. */
public final class Addresses {
  public static final int MAX_TEXT_BYTES = 39;

  private static final VarHandle FOUR_BYTES =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  /** The text of each part of a dotted quad, with its dot, so that one store writes it. */
  private static final int[] DOTTED_PARTS =
      IntStream.range(0, 256).map(Addresses::dottedPart).toArray();

  private Addresses() {}

  /** Reads a dotted quad or an IPv6 literal with no zone. */
  public static Optional<Address> parse(String text) {
    if (text.indexOf(':') < 0) {
      byte[] bytes = text.getBytes(StandardCharsets.ISO_8859_1);
      long number = parseIpv4(bytes, 0, bytes.length);
      return number < 0 ? Optional.empty() : Optional.of(Address.ipv4(number));
    }
    if (text.indexOf('%') >= 0) {
      return Optional.empty();
    }
    try {
      return Optional.of(of(Inet6Address.ofLiteral(text)));
    } catch (IllegalArgumentException notAnAddress) {
      return Optional.empty();
    }
  }

  public static Address of(InetAddress address) {
    ByteBuffer bytes = ByteBuffer.wrap(address.getAddress());
    return bytes.remaining() == 4
        ? Address.ipv4(Integer.toUnsignedLong(bytes.getInt()))
        : new Address(bytes.getLong(), bytes.getLong());
  }

  /** The number of a dotted quad of decimal parts, or -1 if the bytes are not one. */
  public static long parseIpv4(byte[] text, int start, int end) {
    long number = 0;
    int part = 0;
    int digits = 0;
    int dots = 0;
    for (int i = start; i < end; i++) {
      int digit = text[i] - '0';
      if (digit >= 0 && digit <= 9 && ++digits <= 3) {
        part = part * 10 + digit;
      } else if (text[i] == '.' && digits > 0 && part <= 255 && ++dots <= 3) {
        number = number << 8 | part;
        part = 0;
        digits = 0;
      } else {
        return -1;
      }
    }
    return dots == 3 && digits > 0 && part <= 255 ? number << 8 | part : -1;
  }

  /** The addresses of a network such as {@code 10.0.0.0/8}. A bare address is a network of one. */
  public static Optional<Range> parseNetwork(String text) {
    return Network.parse(text).map(Network::span);
  }

  /** The addresses that share the first {@code prefix} of the 128 bits with this one. */
  public static Range network(Address address, int prefix) {
    long high = leadingOnes(prefix);
    long low = leadingOnes(prefix - 64);
    return Range.closed(
        new Address(address.high() & high, address.low() & low),
        new Address(address.high() | ~high, address.low() | ~low));
  }

  /** The first address of its network, by the prefix length for its family. */
  public static Address networkOf(Address address, int ipv4Prefix, int ipv6Prefix) {
    int prefix = address.isIpv4() ? 96 + ipv4Prefix : ipv6Prefix;
    return new Address(
        address.high() & leadingOnes(prefix), address.low() & leadingOnes(prefix - 64));
  }

  /** A dotted quad for IPv4, and otherwise the short form of RFC 5952. */
  public static String format(Address address) {
    byte[] text = new byte[MAX_TEXT_BYTES];
    int end = format(address.high(), address.low(), text, 0);
    return new String(text, 0, end, StandardCharsets.ISO_8859_1);
  }

  /** Writes the text into room of {@link #MAX_TEXT_BYTES}, and returns where it ends. */
  public static int format(long high, long low, byte[] text, int start) {
    return Address.isIpv4(high, low)
        ? formatIpv4(low, text, start)
        : formatIpv6(high, low, text, start);
  }

  /** Like {@link #format(long, long, byte[], int)}, for the low 32 bits of a number. */
  public static int formatIpv4(long number, byte[] text, int start) {
    int bits = (int) number;
    int end = putPart(bits >>> 24, text, start);
    end = putPart(bits >>> 16, text, end);
    end = putPart(bits >>> 8, text, end);
    return putPart(bits, text, end) - 1;
  }

  private static int putPart(int bits, byte[] text, int start) {
    int part = DOTTED_PARTS[bits & 255];
    FOUR_BYTES.set(text, start, part);
    return start + 4 - (Integer.numberOfLeadingZeros(part) >>> 3);
  }

  private static int formatIpv6(long high, long low, byte[] text, int start) {
    int gapEnd = -1;
    int gapLength = 1;
    for (int i = 0, zeros = 0; i < 8; i++) {
      zeros = group(high, low, i) == 0 ? zeros + 1 : 0;
      if (zeros > gapLength) {
        gapLength = zeros;
        gapEnd = i + 1;
      }
    }
    int end = start;
    for (int i = 0; i < 8; i++) {
      if (i == gapEnd - gapLength) {
        text[end++] = ':';
        text[end++] = ':';
      } else if (i < gapEnd - gapLength || i >= gapEnd) {
        if (i > 0 && i != gapEnd) {
          text[end++] = ':';
        }
        int group = group(high, low, i);
        for (int shift = (31 - Integer.numberOfLeadingZeros(group | 1)) & ~3;
            shift >= 0;
            shift -= 4) {
          text[end++] = (byte) Character.forDigit(group >>> shift & 15, 16);
        }
      }
    }
    return end;
  }

  private static int group(long high, long low, int index) {
    return (int) ((index < 4 ? high : low) >>> (48 - 16 * (index % 4))) & 0xffff;
  }

  private static int dottedPart(int part) {
    byte[] text = (part + ".").getBytes(StandardCharsets.ISO_8859_1);
    return (int) FOUR_BYTES.get(Arrays.copyOf(text, 4), 0);
  }

  private static long leadingOnes(int count) {
    return count <= 0 ? 0 : -1L << (64 - Math.min(count, 64));
  }
}
