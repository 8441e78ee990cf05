package io.hdstore.adapters.collector.exporter;

import io.hdstore.adapters.collector.datagram.Datagram;
import io.hdstore.adapters.collector.datagram.FlowSink;
import io.hdstore.adapters.collector.datagram.Malformed;
import io.hdstore.adapters.collector.datagram.Sender;
import io.hdstore.adapters.collector.datagram.Sequence;
import io.hdstore.adapters.collector.datagram.Wire;
import io.hdstore.adapters.collector.netflow.HeldSets;
import io.hdstore.adapters.collector.netflow.Netflow;
import io.hdstore.adapters.collector.netflow.Streams;
import io.hdstore.adapters.collector.sflow.Sflow;
import io.hdstore.domain.flow.ExporterCount;
import io.hdstore.domain.flow.FlowBuffer;
import io.hdstore.domain.flow.FlowColumn;
import io.hdstore.domain.flow.FlowField;
import io.hdstore.domain.value.Value;
import java.util.HashSet;
import java.util.Set;

/** One address that sends flows, in any protocol. */
final class Exporter implements Sender {
  private static final System.Logger LOG = System.getLogger(Exporter.class.getName());

  private final Value.Address address;
  private final Tally tally;
  private final long fixedRate;
  private final Netflow netflow;
  private final Sflow sflow = new Sflow(this);
  private final Set<Sequence> pendingGaps = new HashSet<>();

  Exporter(Value.Address address, ExporterRules rules, HeldSets.Allowance allowance) {
    this.address = address;
    tally = new Tally(address);
    fixedRate = rules.samplingRate(address);
    netflow = new Netflow(this, rules.maxAge().toMillis(), allowance);
  }

  Value.Address address() {
    return address;
  }

  Tally tally() {
    return tally;
  }

  Streams streams() {
    return netflow.streams();
  }

  /**
   * @throws Malformed after it has decoded whatever was whole before the fault
   */
  void decode(Datagram datagram, FlowSink sink) {
    tally.seen(datagram.receivedMs());
    FlowField.Format format = formatOf(datagram);
    if (format == FlowField.Format.SFLOW) {
      sflow.decode(datagram, sink);
    } else {
      netflow.decode(datagram, format, sink);
    }
    tally.spoke(format);
  }

  /** Counts the gaps that no late datagram has filled, and the sets that have waited too long. */
  void settle(long nowMs) {
    netflow.expire(nowMs);
    for (Sequence sequence : pendingGaps) {
      sequence.settle(
          (gaps, lost) -> {
            count(ExporterCount.SEQUENCE_GAPS, gaps);
            count(
                sequence.countsRecords() ? ExporterCount.LOST_FLOWS : ExporterCount.LOST_DATAGRAMS,
                lost);
          });
    }
    pendingGaps.clear();
  }

  @Override
  public void count(ExporterCount count, long amount) {
    if (count == ExporterCount.RETIMED_FLOWS && tally.total(count) == 0) {
      LOG.log(
          System.Logger.Level.WARNING,
          "Flows from {0} began in the future or ended too long ago, and are filed under their"
              + " arrival. Set its clock, or raise HD_COLLECT_MAX_AGE_DAYS to replay an old"
              + " capture",
          address);
    }
    tally.add(count, amount);
  }

  @Override
  public void clockShowed(long exportMs) {
    tally.clockShowed(exportMs);
  }

  @Override
  public void watch(Sequence sequence) {
    pendingGaps.add(sequence);
  }

  @Override
  public void complete(
      FlowBuffer flows, int from, int to, FlowField.Format format, long receivedMs) {
    FlowColumn exporters = flows.column(FlowField.EXPORTER);
    if (address.isIpv4()) {
      exporters.fill(from, to, address.low() & 0xffff_ffffL);
    } else {
      for (int row = from; row < to; row++) {
        exporters.setAddress(row, address.high(), address.low());
      }
    }
    flows.column(FlowField.RECEIVED).fill(from, to, receivedMs / 1000);
    flows.column(FlowField.FORMAT).fill(from, to, FlowField.code(format));
    FlowColumn rates = flows.column(FlowField.SAMPLING_RATE);
    if (fixedRate != 0) {
      rates.fill(from, to, fixedRate);
    }
    tally.sampledAt(Math.max(1, rates.get(to - 1)));
    count(ExporterCount.FLOWS, to - from);
  }

  private static FlowField.Format formatOf(Datagram datagram) {
    Malformed.unless(datagram.length() >= 4, "it is cut short");
    return switch (Wire.u16(datagram.data(), 0)) {
      case 5 -> FlowField.Format.NETFLOW5;
      case 9 -> FlowField.Format.NETFLOW9;
      case 10 -> FlowField.Format.IPFIX;
      default -> {
        Malformed.unless(
            Wire.u32(datagram.data(), 0) == 5, "it is not NetFlow v5 or v9, IPFIX or sFlow v5");
        yield FlowField.Format.SFLOW;
      }
    };
  }
}
