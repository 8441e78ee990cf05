package io.hdstore.adapters.collector.exporter;

import io.hdstore.adapters.collector.datagram.Datagram;
import io.hdstore.adapters.collector.datagram.FlowSink;
import io.hdstore.adapters.collector.datagram.Malformed;
import io.hdstore.adapters.collector.netflow.HeldSets;
import io.hdstore.adapters.collector.netflow.Stream;
import io.hdstore.adapters.collector.sflow.Sflow;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.flow.ExporterCount;
import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.domain.flow.FlowField;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * All exporters, within bounds on their number and their memory. Senders that have never given a
 * flow are forgotten first, so that noise does not cost a router its templates.
 */
public final class Exporters {
  static final int MAX_EXPORTERS = 10_000;
  private static final long MAX_WEIGHT = 128 << 20;
  private static final System.Logger LOG = System.getLogger(Exporters.class.getName());
  private static final long MS_BETWEEN_WARNINGS = 60_000;

  private final ExporterRules rules;
  private final HeldSets.Allowance allowance = new HeldSets.Allowance();
  private final SequencedMap<Value.Address, Exporter> proven = new LinkedHashMap<>(16, 0.75f, true);
  private final SequencedMap<Value.Address, Exporter> unproven =
      new LinkedHashMap<>(16, 0.75f, true);
  private final Tally others = new Tally(null);
  private long weight;
  private boolean unsaved;
  private long warnedMs;

  public Exporters(ExporterRules rules) {
    this.rules = rules;
  }

  /** Decodes a datagram. A bad one is counted, whatever is wrong with it. */
  public synchronized void receive(Value.Address sender, Datagram datagram, FlowSink sink) {
    if (!proven.containsKey(sender) && !rules.admits(sender)) {
      others.seen(datagram.receivedMs());
      skipped(others, sender, datagram, "its sender is in none of the exporters' networks");
      return;
    }
    // Several switches may send through one relay or NAT.
    Value.Address agent = Sflow.agentOf(datagram);
    Value.Address address = agent != null && rules.admits(agent) ? agent : sender;
    Exporter exporter = proven.get(address);
    boolean isProven = exporter != null;
    exporter = exporter != null ? exporter : unproven.computeIfAbsent(address, this::create);
    weight -= exporter.streams().weight();
    try {
      exporter.decode(datagram, sink);
    } catch (Malformed malformed) {
      skipped(exporter.tally(), sender, datagram, String.valueOf(malformed.getMessage()));
    }
    weight += exporter.streams().weight();
    unsaved |= exporter.streams().takeNews();
    if (!isProven && exporter.tally().total(ExporterCount.FLOWS) > 0) {
      unproven.remove(address);
      proven.put(address, exporter);
    }
    trim(exporter);
  }

  /** Counts what has been pending, as it stands at this time. */
  public synchronized void settle(long nowMs) {
    all().forEach(exporter -> exporter.settle(nowMs));
  }

  public synchronized List<Tally> tallies() {
    List<Tally> tallies = new ArrayList<>(List.of(others));
    all().stream()
        .map(Exporter::tally)
        .filter(tally -> tally.lastSeenMs() > 0)
        .forEach(tallies::add);
    return tallies;
  }

  /** Counts rows of flows as dropped, each for its exporter. */
  public synchronized void dropped(Rows flows) {
    Column senders = flows.column(FlowField.EXPORTER.position());
    for (int row = 0; row < flows.size(); row++) {
      Exporter exporter = proven.get(Columns.value(senders, Kind.ADDRESS, row));
      (exporter == null ? others : exporter.tally()).add(ExporterCount.DROPS, 1);
    }
  }

  /** The rows of {@link FlowDatasets#EXPORTER_HISTORY} since the last call. */
  public Rows takeHistory() {
    List<ColumnBuilder> columns =
        FlowDatasets.EXPORTER_HISTORY.fields().stream()
            .map(field -> new ColumnBuilder(field.kind(), 8))
            .toList();
    tallies().forEach(tally -> tally.report(columns));
    return Rows.of(columns.stream().map(ColumnBuilder::build).toArray(Column[]::new));
  }

  /** Every exporter's templates and rates, or null if nothing changed since the last call. */
  public synchronized @Nullable Map<Value.Address, List<Stream.Saved>> takeUnsaved() {
    if (!unsaved) {
      return null;
    }
    unsaved = false;
    Map<Value.Address, List<Stream.Saved>> saved = new LinkedHashMap<>();
    all().forEach(exporter -> saved.put(exporter.address(), exporter.streams().save()));
    saved.values().removeIf(List::isEmpty);
    return saved;
  }

  public synchronized void restore(Value.Address address, List<Stream.Saved> streams) {
    if (rules.admits(address)) {
      Exporter exporter = create(address);
      streams.forEach(exporter.streams()::restore);
      weight += exporter.streams().weight();
      proven.put(address, exporter);
      trim(exporter);
    }
  }

  private List<Exporter> all() {
    List<Exporter> all = new ArrayList<>(unproven.values());
    all.addAll(proven.values());
    return all;
  }

  private Exporter create(Value.Address address) {
    return new Exporter(address, rules, allowance);
  }

  private void trim(Exporter current) {
    while (proven.size() + unproven.size() > MAX_EXPORTERS || weight > MAX_WEIGHT) {
      boolean hasOtherUnproven = !unproven.isEmpty() && unproven.firstEntry().getValue() != current;
      Exporter eldest = (hasOtherUnproven ? unproven : proven).pollFirstEntry().getValue();
      eldest.settle(Long.MAX_VALUE);
      eldest.tally().retireInto(others);
      weight -= eldest.streams().weight();
    }
  }

  private void skipped(Tally tally, Value.Address sender, Datagram datagram, String reason) {
    tally.add(ExporterCount.BAD_DATAGRAMS, 1);
    if (datagram.receivedMs() - warnedMs >= MS_BETWEEN_WARNINGS) {
      warnedMs = datagram.receivedMs();
      LOG.log(
          System.Logger.Level.WARNING,
          "Skipped a datagram from {0}: {1}. The exporters table counts any others",
          sender,
          reason);
    }
  }
}
