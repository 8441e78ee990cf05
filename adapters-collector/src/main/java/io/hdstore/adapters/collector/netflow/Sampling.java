package io.hdstore.adapters.collector.netflow;

import static io.hdstore.adapters.collector.netflow.Element.EGRESS_INTERFACE;
import static io.hdstore.adapters.collector.netflow.Element.INGRESS_INTERFACE;
import static io.hdstore.adapters.collector.netflow.Element.OBSERVATION_DOMAIN_ID;
import static io.hdstore.adapters.collector.netflow.Element.SAMPLER_ID;
import static io.hdstore.adapters.collector.netflow.Element.SAMPLER_RANDOM_INTERVAL;
import static io.hdstore.adapters.collector.netflow.Element.SAMPLING_INTERVAL;
import static io.hdstore.adapters.collector.netflow.Element.SAMPLING_PACKET_INTERVAL;
import static io.hdstore.adapters.collector.netflow.Element.SAMPLING_PACKET_SPACE;
import static io.hdstore.adapters.collector.netflow.Element.SAMPLING_POPULATION;
import static io.hdstore.adapters.collector.netflow.Element.SAMPLING_PROBABILITY;
import static io.hdstore.adapters.collector.netflow.Element.SAMPLING_SIZE;
import static io.hdstore.adapters.collector.netflow.Element.SAMPLING_TIME_INTERVAL;
import static io.hdstore.adapters.collector.netflow.Element.SAMPLING_TIME_SPACE;
import static io.hdstore.adapters.collector.netflow.Element.SCOPE_INTERFACE;
import static io.hdstore.adapters.collector.netflow.Element.SCOPE_TEMPLATE;
import static io.hdstore.adapters.collector.netflow.Element.SELECTOR_ID;
import static io.hdstore.adapters.collector.netflow.Element.TEMPLATE_ID;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a sampling rate, and what it applies to, from a flow record or an options record. */
final class Sampling {
  private static final long MAX_RATE = 0xffff_ffffL;

  private final List<Statement> statements = new ArrayList<>();
  private final @Nullable Spot sampler;
  private final @Nullable Spot ingress;
  private final @Nullable Spot egress;
  private final @Nullable Spot template;
  private final @Nullable Spot domain;

  /** One way to state a rate. It gives 0, or no finite number, for none. */
  private interface Statement {
    double rate(Records records, int record);
  }

  Sampling(Layout layout) {
    layout
        .numbers(SAMPLER_RANDOM_INTERVAL, SAMPLING_INTERVAL)
        .forEach(spot -> statements.add((records, record) -> (double) spot.read(records, record)));
    ratio(layout.number(SAMPLING_PACKET_SPACE), layout.number(SAMPLING_PACKET_INTERVAL), 1);
    ratio(layout.number(SAMPLING_TIME_SPACE), layout.number(SAMPLING_TIME_INTERVAL), 1);
    ratio(layout.number(SAMPLING_POPULATION), layout.number(SAMPLING_SIZE), 0);
    if (layout.number(SAMPLING_PACKET_SPACE) == null) {
      layout
          .numbers(SAMPLING_PACKET_INTERVAL)
          .forEach(
              spot -> statements.add((records, record) -> (double) spot.read(records, record)));
    }
    layout
        .numbers(SAMPLING_PROBABILITY)
        .forEach(spot -> statements.add((records, record) -> 1 / real(spot, records, record)));
    sampler = layout.number(SAMPLER_ID, SELECTOR_ID);
    ingress = layout.number(SCOPE_INTERFACE, INGRESS_INTERFACE);
    egress = layout.number(EGRESS_INTERFACE);
    template = layout.number(SCOPE_TEMPLATE, TEMPLATE_ID);
    domain = layout.number(OBSERVATION_DOMAIN_ID);
  }

  /** Learns the rate in an options record, if it has one. */
  void learn(Records records, int record, Stream stream, Streams streams) {
    if (statements.isEmpty()) {
      return;
    }
    long rate = Math.max(1, stated(records, record));
    Rates.Key key = keyOf(records, record);
    Stream.Key owner =
        domain == null ? stream.key() : stream.key().inDomain(domain.read(records, record));
    streams.setRate(owner, key, rate);
    if (key.scope() == Rates.Scope.SAMPLER) {
      streams.setRate(owner.inDomain(Stream.Key.ANY_DOMAIN), key, rate);
    }
  }

  /** Sets each flow's rate: its own, or else that of the narrowest options that apply to it. */
  void decode(
      Records records, int templateId, Stream stream, Streams streams, long[] rates, int first) {
    Rates known = streams.rates(stream);
    long general = known.ofTemplateOrDomain(templateId);
    if (general == 0 && sampler == null) {
      general = known.ofAllSamplers();
    }
    if (statements.isEmpty() && sampler == null && !known.hasInterfaces()) {
      Arrays.fill(rates, first, first + records.count(), general);
      return;
    }
    long lastId = 0;
    long ofSampler = 0;
    for (int record = 0; record < records.count(); record++) {
      if (sampler != null && (record == 0 || sampler.read(records, record) != lastId)) {
        lastId = sampler.read(records, record);
        ofSampler = known.of(Rates.Scope.SAMPLER, lastId);
        if (ofSampler == 0 && general == 0) {
          ofSampler = streams.rateInAnyDomain(stream.key(), lastId);
        }
      }
      long rate = stated(records, record);
      rate = rate != 0 ? rate : ofSampler;
      rate = rate != 0 ? rate : ofInterface(known, ingress, records, record);
      rate = rate != 0 ? rate : ofInterface(known, egress, records, record);
      rates[first + record] = rate != 0 ? rate : general;
    }
  }

  private Rates.Key keyOf(Records records, int record) {
    if (sampler != null) {
      return new Rates.Key(Rates.Scope.SAMPLER, sampler.read(records, record));
    }
    if (ingress != null && !ingress.isZero(records, record)) {
      return new Rates.Key(Rates.Scope.INTERFACE, ingress.read(records, record));
    }
    return template == null
        ? new Rates.Key(Rates.Scope.DOMAIN, 0)
        : new Rates.Key(Rates.Scope.TEMPLATE, template.read(records, record));
  }

  private long stated(Records records, int record) {
    for (int i = 0; i < statements.size(); i++) {
      double rate = statements.get(i).rate(records, record);
      if (rate >= 1 && rate <= MAX_RATE) {
        return Math.round(rate);
      }
    }
    return 0;
  }

  private void ratio(@Nullable Spot dividend, @Nullable Spot divisor, int added) {
    if (dividend != null && divisor != null) {
      statements.add(
          (records, record) ->
              added + dividend.read(records, record) / (double) divisor.read(records, record));
    }
  }

  private static long ofInterface(Rates known, @Nullable Spot spot, Records records, int record) {
    return spot == null || !known.hasInterfaces()
        ? 0
        : known.of(Rates.Scope.INTERFACE, spot.read(records, record));
  }

  private static double real(Spot spot, Records records, int record) {
    long bits = spot.read(records, record);
    return spot.width() == Float.BYTES
        ? Float.intBitsToFloat((int) bits)
        : Double.longBitsToDouble(bits);
  }
}
