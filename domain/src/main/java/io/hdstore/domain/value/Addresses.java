package io.hdstore.domain.value;

import io.hdstore.domain.value.Value.Address;
import java.net.Inet6Address;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads and writes addresses and networks. Never looks up a name. */
public final class Addresses {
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
      ByteBuffer bytes = ByteBuffer.wrap(Inet6Address.ofLiteral(text).getAddress());
      return Optional.of(
          bytes.remaining() == 4
              ? Address.ipv4(Integer.toUnsignedLong(bytes.getInt()))
              : new Address(bytes.getLong(), bytes.getLong()));
    } catch (IllegalArgumentException notAnAddress) {
      return Optional.empty();
    }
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
    int slash = text.indexOf('/');
    if (slash < 0) {
      return parse(text).map(Range::of);
    }
    String length = text.substring(slash + 1);
    if (!length.matches("[0-9]{1,3}")) {
      return Optional.empty();
    }
    int prefix = Integer.parseInt(length) + (text.indexOf(':') < 0 ? 96 : 0);
    return prefix > 128
        ? Optional.empty()
        : parse(text.substring(0, slash)).map(address -> network(address, prefix));
  }

  /** The addresses that share the first {@code prefix} of the 128 bits with this one. */
  public static Range network(Address address, int prefix) {
    long high = leadingOnes(prefix);
    long low = leadingOnes(prefix - 64);
    return Range.closed(
        new Address(address.high() & high, address.low() & low),
        new Address(address.high() | ~high, address.low() | ~low));
  }

  /** A dotted quad for IPv4, and otherwise the short form of RFC 5952. */
  public static String format(Address address) {
    long low = address.low();
    if (address.isIpv4()) {
      return (low >>> 24 & 255)
          + "."
          + (low >>> 16 & 255)
          + "."
          + (low >>> 8 & 255)
          + "."
          + (low & 255);
    }
    int[] groups = new int[8];
    int gapEnd = -1;
    int gapLength = 1;
    for (int i = 0, zeros = 0; i < 8; i++) {
      groups[i] = (int) ((i < 4 ? address.high() : low) >>> (48 - 16 * (i % 4))) & 0xffff;
      zeros = groups[i] == 0 ? zeros + 1 : 0;
      if (zeros > gapLength) {
        gapLength = zeros;
        gapEnd = i + 1;
      }
    }
    return gapEnd < 0
        ? hex(groups, 0, 8)
        : hex(groups, 0, gapEnd - gapLength) + "::" + hex(groups, gapEnd, 8);
  }

  private static String hex(int[] groups, int from, int to) {
    return Arrays.stream(groups, from, to)
        .mapToObj(Integer::toHexString)
        .collect(Collectors.joining(":"));
  }

  private static long leadingOnes(int count) {
    return count <= 0 ? 0 : -1L << (64 - Math.min(count, 64));
  }
}
