package io.hdstore.bootstrap.settings;

import io.hdstore.adapters.collector.CollectorSettings;
import io.hdstore.adapters.collector.exporter.ExporterRules;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Range;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads the collector's settings. */
final class Collecting {
  private static final String ADDRESSES = "HD_COLLECT_ADDRESSES";
  private static final String NETWORKS = "HD_COLLECT_NETWORKS";
  private static final String RATES = "HD_COLLECT_SAMPLING_RATES";
  private static final long MAX_RATE = 0xffff_ffffL;
  private static final long MAX_AGE_DAYS = 36_500;

  private Collecting() {}

  static CollectorSettings read(Variables variables, Path folder) {
    List<InetSocketAddress> addresses =
        Stream.of(variables.text(ADDRESSES).orElse(":2055,:4739,:6343").split(",", -1))
            .map(address -> variables.address(ADDRESSES, address.strip()))
            .toList();
    List<Range> networks = variables.networks(NETWORKS);
    for (InetSocketAddress address : addresses) {
      if (networks.isEmpty() && !address.getAddress().isLoopbackAddress()) {
        throw new HdException(
            ErrorCode.INVALID_REQUEST,
            "Cannot collect on %s:%s, because any machine could send flows to it. Set %s to the networks of your exporters, such as 192.0.2.0/24"
                .formatted(address.getHostString(), address.getPort(), NETWORKS));
      }
    }
    long days =
        variables.number(
            "HD_COLLECT_MAX_AGE_DAYS", ExporterRules.DEFAULT_MAX_AGE.toDays(), 1, MAX_AGE_DAYS);
    return new CollectorSettings(
        addresses,
        new ExporterRules(
            networks,
            variables.list(RATES).stream().map(text -> rate(text, variables)).toList(),
            Duration.ofDays(days)),
        folder.resolve("hdstore.templates"),
        variables.megabytes("HD_COLLECT_BUFFER_MB", Runtime.getRuntime().maxMemory() / 4));
  }

  private static ExporterRules.FixedRate rate(String text, Variables variables) {
    Supplier<HdException> bad =
        () ->
            variables.bad(
                RATES, "pairs such as 192.0.2.1=1000 or 10.0.0.0/8=1, separated by commas");
    int equals = text.indexOf('=');
    return new ExporterRules.FixedRate(
        Addresses.parseNetwork(text.substring(0, Math.max(0, equals)).strip()).orElseThrow(bad),
        WholeNumbers.parse(text.substring(equals + 1).strip(), 1, MAX_RATE).orElseThrow(bad));
  }
}
