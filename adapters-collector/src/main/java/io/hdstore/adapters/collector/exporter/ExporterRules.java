package io.hdstore.adapters.collector.exporter;

import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.time.Duration;
import java.util.List;

/**
 * Who may send flows, and what is believed of them.
 *
 * @param networks where exporters are; empty for anywhere
 * @param samplingRates rates that replace whatever the exporters in a network say. The first that
 *     applies counts
 * @param maxAge how long before its arrival a flow may have ended
 */
public record ExporterRules(List<Range> networks, List<FixedRate> samplingRates, Duration maxAge) {
  public static final Duration DEFAULT_MAX_AGE = Duration.ofDays(30);

  /** The sampling rate of the exporters in a network. */
  public record FixedRate(Range network, long rate) {}

  boolean admits(Value.Address address) {
    return networks.isEmpty() || networks.stream().anyMatch(network -> holds(network, address));
  }

  /** The rate that is fixed for an exporter, or 0. */
  long samplingRate(Value.Address address) {
    return samplingRates.stream()
        .filter(fixed -> holds(fixed.network(), address))
        .mapToLong(FixedRate::rate)
        .findFirst()
        .orElse(0);
  }

  private static boolean holds(Range network, Value.Address address) {
    return !network.startsAfter(address) && !network.endsBefore(address);
  }
}
