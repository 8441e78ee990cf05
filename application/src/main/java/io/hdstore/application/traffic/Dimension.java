package io.hdstore.application.traffic;

import io.hdstore.application.sql.Quote;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.SqlType;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What records are grouped by: a field, or the networks of an address field.
 *
 * @param prefixes null groups by the field's own values
 */
public record Dimension(Field field, @Nullable Prefixes prefixes) {
  public static final int MAX_PER_KEY = 8;

  private static final Pattern NETWORKS = Pattern.compile("(.+?)/(\\d{1,3})(?:/(\\d{1,3}))?");

  public record Prefixes(int ipv4, int ipv6) {}

  static Dimension parse(String name, TimedDataset dataset) {
    Matcher networks = NETWORKS.matcher(name);
    if (dataset.schema().field(name).isPresent() || !networks.matches()) {
      Field field = dataset.field(name);
      if (field.sqlType().name() == SqlType.Name.LIST) {
        throw HdException.invalid("Cannot group by " + name + ": it is an array");
      }
      return new Dimension(field, null);
    }
    Field field = dataset.field(networks.group(1));
    int first = Integer.parseInt(networks.group(2));
    boolean hasBoth = networks.group(3) != null;
    int ipv6 = hasBoth ? Integer.parseInt(networks.group(3)) : first;
    if (!TimedDataset.isAddress(field) || (hasBoth && first > 32) || ipv6 > 128) {
      throw HdException.invalid(
          "Cannot group by "
              + name
              + ": networks need an address field, and lengths up to 32 for IPv4 and 128 for IPv6");
    }
    return new Dimension(field, new Prefixes(Math.min(first, 32), ipv6));
  }

  static String list(List<Dimension> dimensions) {
    return dimensions.stream().map(Dimension::sql).collect(Collectors.joining(", "));
  }

  /** A network is shown with its length. */
  @Nullable String show(@Nullable String value) {
    return value == null || prefixes == null
        ? value
        : value + "/" + (value.contains(":") ? prefixes.ipv6 : prefixes.ipv4);
  }

  private String sql() {
    return prefixes == null
        ? Quote.name(field)
        : "network(%s, %s, %s)".formatted(Quote.name(field), prefixes.ipv4, prefixes.ipv6);
  }
}
