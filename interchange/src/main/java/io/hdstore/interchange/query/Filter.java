package io.hdstore.interchange.query;

import java.net.InetAddress;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/**
 * A test of one field. Values are text, as a CSV file would hold them: {@code 10.0.0.1}, {@code
 * tcp}, {@code 443}. As in SQL, a null passes only {@link Op#IS_NULL}.
 */
public record Filter(String field, Op op, List<String> values) {
  public enum Op {
    /** Equal to any of the values. */
    EQUAL,
    /** Equal to none of the values. */
    NOT_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    /** In any of the networks, such as {@code 10.0.0.0/8}. */
    IN_NETWORK,
    IS_NULL,
    IS_NOT_NULL;

    /** The name in JSON. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Filter {
    values = List.copyOf(values);
    boolean fits =
        switch (op) {
          case EQUAL, NOT_EQUAL, IN_NETWORK -> true;
          case GREATER, GREATER_OR_EQUAL, LESS, LESS_OR_EQUAL -> values.size() == 1;
          case IS_NULL, IS_NOT_NULL -> values.isEmpty();
        };
    if (!fits) {
      throw HdQuery.invalid(
          "the filter %s on %s cannot take %d values".formatted(op.label(), field, values.size()));
    }
  }

  public static Filter equal(String field, Object value) {
    return in(field, List.of(value));
  }

  public static Filter notEqual(String field, Object value) {
    return notIn(field, List.of(value));
  }

  public static Filter in(String field, Collection<?> values) {
    return of(field, Op.EQUAL, values);
  }

  public static Filter notIn(String field, Collection<?> values) {
    return of(field, Op.NOT_EQUAL, values);
  }

  public static Filter greater(String field, Object value) {
    return of(field, Op.GREATER, List.of(value));
  }

  public static Filter atLeast(String field, Object value) {
    return of(field, Op.GREATER_OR_EQUAL, List.of(value));
  }

  public static Filter less(String field, Object value) {
    return of(field, Op.LESS, List.of(value));
  }

  public static Filter atMost(String field, Object value) {
    return of(field, Op.LESS_OR_EQUAL, List.of(value));
  }

  public static Filter inNetwork(String field, String... networks) {
    return of(field, Op.IN_NETWORK, List.of(networks));
  }

  public static Filter isNull(String field) {
    return of(field, Op.IS_NULL, List.of());
  }

  public static Filter isNotNull(String field) {
    return of(field, Op.IS_NOT_NULL, List.of());
  }

  private static Filter of(String field, Op op, Collection<?> values) {
    return new Filter(field, op, values.stream().map(Filter::text).toList());
  }

  private static String text(Object value) {
    return switch (value) {
      case InetAddress address -> address.getHostAddress();
      case byte[] bytes -> "\\x" + HexFormat.of().formatHex(bytes);
      default -> value.toString();
    };
  }
}
