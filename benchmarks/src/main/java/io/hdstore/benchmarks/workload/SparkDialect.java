package io.hdstore.benchmarks.workload;

import java.util.regex.Pattern;

/** The flow queries where addresses are text, as they are in Spark from either source. */
public final class SparkDialect {
  private static final Pattern SUBNET = Pattern.compile("ip_src BETWEEN (\\d+) AND \\d+");
  private static final Pattern ADDRESSES = Pattern.compile("(?<=ip_src (=|IN)) \\(?[\\d, ]*\\d");
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private SparkDialect() {}

  /** The workload's only range of addresses is a /24. */
  public static String forSpark(String statement) {
    String subnets =
        SUBNET
            .matcher(statement)
            .replaceAll(range -> "ip_src LIKE '" + text(range.group(1)).replaceFirst("0$", "%'"));
    return ADDRESSES
        .matcher(subnets)
        .replaceAll(
            list -> NUMBER.matcher(list.group()).replaceAll(one -> "'" + text(one.group()) + "'"));
  }

  /** The statement for hdstore itself, with the addresses in its result sorted as Spark does. */
  public static String withAddressesAsText(String statement) {
    return statement.replaceAll("(?<=SELECT |, )ip_(src|dst)(?=,)", "$0::VARCHAR");
  }

  private static String text(String number) {
    long address = Long.parseLong(number);
    return "%s.%s.%s.%s"
        .formatted(address >> 24, (address >> 16) & 255, (address >> 8) & 255, address & 255);
  }
}
