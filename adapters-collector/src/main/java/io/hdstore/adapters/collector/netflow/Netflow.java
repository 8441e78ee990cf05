package io.hdstore.adapters.collector.netflow;

import io.hdstore.adapters.collector.datagram.Datagram;
import io.hdstore.adapters.collector.datagram.FlowSink;
import io.hdstore.adapters.collector.datagram.Malformed;
import io.hdstore.adapters.collector.datagram.Sender;
import io.hdstore.domain.flow.ExporterCount;
import io.hdstore.domain.flow.FlowBuffer;
import io.hdstore.domain.flow.FlowColumn;
import io.hdstore.domain.flow.FlowField;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decodes one exporter's NetFlow and IPFIX. */
public final class Netflow {
  private final Sender sender;
  private final long maxAgeMs;
  private final Streams streams = new Streams();
  private final HeldSets held;

  /**
   * @param maxAgeMs how long before its arrival a flow may have ended
   */
  public Netflow(Sender sender, long maxAgeMs, HeldSets.Allowance allowance) {
    this.sender = sender;
    this.maxAgeMs = maxAgeMs;
    held = new HeldSets(sender, allowance);
  }

  public Streams streams() {
    return streams;
  }

  public void decode(Datagram datagram, FlowField.Format format, FlowSink sink) {
    try {
      switch (format) {
        case NETFLOW5 -> Version5.decode(datagram, this, sink);
        case NETFLOW9 -> TemplateMessage.decodeVersion9(datagram, this, sink);
        default -> TemplateMessage.decodeIpfix(datagram, this, sink);
      }
    } finally {
      streams.trim();
    }
  }

  /** Gives up the sets that will have waited too long for their templates by this time. */
  public void expire(long nowMs) {
    held.expire(nowMs);
  }

  Sender sender() {
    return sender;
  }

  HeldSets held() {
    return held;
  }

  void follow(Stream stream, long number, int count, int optional) {
    if (stream.sequence().next((int) number, count, optional)) {
      sender.watch(stream.sequence());
    }
  }

  /** Decodes the held sets whose templates the domain now has: options first, for their rates. */
  void replay(Stream.Key domain, FlowSink sink) {
    for (boolean options : new boolean[] {true, false}) {
      Predicate<HeldSets.Held> isReady =
          set -> {
            Template template = set.stream().sharesDomainWith(domain) ? templateOf(set) : null;
            return template != null && template.definition().options() == options;
          };
      for (HeldSets.Held set : held.take(isReady)) {
        Template template = templateOf(set);
        try {
          Malformed.unless(template != null, "its template is gone");
          Records records =
              Objects.requireNonNull(template).layout().records(set.data(), 0, set.length());
          Stream stream = streams.heard(set.stream());
          records(template, set.templateId(), records, set.header(), stream, sink);
        } catch (Malformed malformed) {
          sender.count(ExporterCount.UNDECODED_SETS, 1);
        }
      }
    }
  }

  private @Nullable Template templateOf(HeldSets.Held set) {
    Stream stream = streams.find(set.stream());
    return stream == null ? null : streams.template(stream, set.templateId());
  }

  void records(
      Template template, int id, Records records, Header header, Stream stream, FlowSink sink) {
    if (template.definition().options()) {
      options(template, records, stream);
      return;
    }
    streams.changedIf(stream.carriedFlows());
    for (int done = 0; done < records.count(); ) {
      FlowBuffer flows = sink.buffer();
      if (flows == null) {
        sender.count(ExporterCount.FLOWS, records.count() - done);
        sender.count(ExporterCount.DROPS, records.count() - done);
        return;
      }
      Records some = records.slice(done, Math.min(records.count() - done, flows.room()));
      flows(template, id, some, header, stream, flows);
      done += some.count();
    }
  }

  private void flows(
      Template template, int id, Records records, Header header, Stream stream, FlowBuffer flows) {
    int first = flows.add(records.count());
    int end = first + records.count();
    for (Step step : template.steps()) {
      step.decode(records, flows, first);
    }
    int absurd = template.times().decode(records, header, stream.bootMs(), maxAgeMs, flows, first);
    if (absurd > 0) {
      sender.count(ExporterCount.RETIMED_FLOWS, absurd);
    }
    FlowColumn rates = flows.column(FlowField.SAMPLING_RATE);
    if (header.rate() != 0) {
      rates.fill(first, end, header.rate());
    } else {
      template.sampling().decode(records, id, stream, streams, rates.claim(first, end), first);
    }
    sender.complete(flows, first, end, header.format(), header.receivedMs());
  }

  private void options(Template template, Records records, Stream stream) {
    Spot boot = template.boot();
    for (int record = 0; record < records.count(); record++) {
      template.sampling().learn(records, record, stream, streams);
      if (boot != null) {
        streams.changedIf(stream.bootedAt(boot.read(records, record)));
      }
    }
  }
}
