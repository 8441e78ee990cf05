package io.hdstore.domain.value;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A network of either family. No IPv6 network holds IPv4 addresses, although they are mapped inside
 * those as wide as {@code ::/8}.
 *
 * @param prefix how many of the 128 bits its addresses share
 */
public record Network(Value.Address first, Value.Address last, int prefix) {
  private static final int IPV4_PREFIX = 96;
  private static final Pattern LENGTH = Pattern.compile("[0-9]{1,3}");

  public static final Network IPV4 = of(Value.Address.ipv4(0), IPV4_PREFIX);

  public static Network of(Value.Address member, int prefix) {
    Range range = Addresses.network(member, prefix);
    return new Network(
        (Value.Address) Objects.requireNonNull(range.low()),
        (Value.Address) Objects.requireNonNull(range.high()),
        prefix);
  }

  /** Reads such as {@code 10.0.0.0/8}. A bare address is a network of one. */
  public static Optional<Network> parse(String text) {
    int slash = text.indexOf('/');
    if (slash < 0) {
      return Addresses.parse(text).map(address -> of(address, 128));
    }
    String length = text.substring(slash + 1);
    if (!LENGTH.matcher(length).matches()) {
      return Optional.empty();
    }
    int prefix = Integer.parseInt(length) + (text.indexOf(':') < 0 ? IPV4_PREFIX : 0);
    return prefix > 128
        ? Optional.empty()
        : Addresses.parse(text.substring(0, slash)).map(address -> of(address, prefix));
  }

  public boolean isIpv4() {
    return first.isIpv4();
  }

  public boolean contains(Value.Address address) {
    return address.isIpv4() == isIpv4() && spans(address);
  }

  /** From its first address to its last. */
  public Range span() {
    return Range.closed(first, last);
  }

  /** The ranges of its addresses. */
  public List<Range> ranges() {
    return isIpv4() || !spans(IPV4.first)
        ? List.of(span())
        : ValueSet.of(span()).intersect(ValueSet.of(IPV4.span()).complement()).ranges();
  }

  private boolean spans(Value.Address address) {
    return first.compareTo(address) <= 0 && address.compareTo(last) <= 0;
  }
}
