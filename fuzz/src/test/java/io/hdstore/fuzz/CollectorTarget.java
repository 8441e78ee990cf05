package io.hdstore.fuzz;

import io.hdstore.adapters.collector.datagram.Datagram;
import io.hdstore.adapters.collector.datagram.Wire;
import io.hdstore.adapters.collector.exporter.ExporterRules;
import io.hdstore.adapters.collector.exporter.Exporters;
import io.hdstore.application.write.RecordCheck;
import io.hdstore.bootstrap.FlowSeeds;
import io.hdstore.domain.flow.ExporterCount;
import io.hdstore.domain.flow.FlowBuffer;
import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.domain.value.Value;
import java.util.Arrays;
import java.util.List;

/**
 * An exporter's datagrams, as {@link Pieces}. A bad one is counted and never thrown, and whatever
 * flows come out fit the schema.
 */
final class CollectorTarget implements Target {
  private static final Value.Address ROUTER = Value.Address.ipv4(1);
  private static final ExporterRules RULES =
      new ExporterRules(List.of(), List.of(), ExporterRules.DEFAULT_MAX_AGE);

  /** Small, so that a set of records often has to go on in the next buffer. */
  private final FlowBuffer buffer = new FlowBuffer(64);

  private final List<byte[]> seeds;

  CollectorTarget(List<byte[]> seeds) {
    this.seeds = seeds;
  }

  @Override
  public List<byte[]> seeds() {
    return seeds;
  }

  @Override
  public boolean accepts(byte[] input) {
    Exporters exporters = new Exporters(RULES);
    buffer.clear();
    int count = 0;
    for (byte[] datagram : Pieces.split(input)) {
      byte[] data = Arrays.copyOf(datagram, datagram.length + Wire.SLACK);
      // After its fourth datagram the exporter restarts, and sends from another port.
      int port = count++ < 4 ? 1 : 2;
      exporters.receive(
          ROUTER,
          new Datagram(data, datagram.length, port, 1000 * FlowSeeds.NOW),
          () -> buffer.room() > 0 ? buffer : drain());
    }
    drain();
    exporters.settle(Long.MAX_VALUE);
    var saved = exporters.takeUnsaved();
    if (saved != null) {
      saved.forEach(new Exporters(RULES)::restore);
    }
    boolean accepted =
        total(exporters, ExporterCount.BAD_DATAGRAMS) == 0
            && total(exporters, ExporterCount.FLOWS) > 0;
    RecordCheck.check(FlowDatasets.EXPORTER_HISTORY, exporters.takeHistory(), 0);
    return accepted;
  }

  private FlowBuffer drain() {
    buffer.rows().forEach(rows -> RecordCheck.check(FlowDatasets.FLOWS, rows, 0));
    buffer.clear();
    return buffer;
  }

  private static long total(Exporters exporters, ExporterCount count) {
    return exporters.tallies().stream().mapToLong(tally -> tally.total(count)).sum();
  }
}
