package io.hdstore.adapters.collector.sflow;

import io.hdstore.adapters.collector.datagram.Datagram;
import io.hdstore.adapters.collector.datagram.FlowSink;
import io.hdstore.adapters.collector.datagram.Malformed;
import io.hdstore.adapters.collector.datagram.RecentMap;
import io.hdstore.adapters.collector.datagram.Sender;
import io.hdstore.adapters.collector.datagram.Sequence;
import io.hdstore.adapters.collector.datagram.Wire;
import io.hdstore.domain.flow.ExporterCount;
import io.hdstore.domain.flow.FlowBuffer;
import io.hdstore.domain.flow.FlowField;
import io.hdstore.domain.value.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes one exporter's sFlow. Samples of counters and of discarded packets are no flows. */
public final class Sflow {
  private static final int MAX_AGENTS = 64;
  private static final int LEAST_HEADER = 28;
  private static final int FLOW_SAMPLE = 1;
  private static final int EXPANDED_FLOW_SAMPLE = 3;

  private final Sender sender;
  private final Map<Agent, Sequence> sequences = new RecentMap<>(MAX_AGENTS);

  /** The last 64 bits of an agent's address tell it from others behind one sender. */
  private record Agent(long address, long subAgent) {}

  public Sflow(Sender sender) {
    this.sender = sender;
  }

  /**
   * The agent that an sFlow datagram names. Null for any other datagram, and for an agent that was
   * given no address of its own.
   */
  public static Value.@Nullable Address agentOf(Datagram datagram) {
    byte[] data = datagram.data();
    long type = datagram.length() >= LEAST_HEADER && Wire.u32(data, 0) == 5 ? Wire.u32(data, 4) : 0;
    if (type == 1 && Wire.u8(data, 8) != 0 && Wire.u8(data, 8) != 127) {
      return new Value.Address(0, Value.Address.IPV4_PREFIX | Wire.u32(data, 8));
    }
    return type == 2 && !Wire.isZero(data, 8, 16)
        ? new Value.Address(Wire.number(data, 8, 8), Wire.number(data, 16, 8))
        : null;
  }

  public void decode(Datagram datagram, FlowSink sink) {
    Xdr in = new Xdr(datagram.data(), datagram.length());
    in.skip(4);
    int width = in.addressWidth();
    int addressEnd = in.skip(width) + width;
    Agent agent = new Agent(Wire.number(in.data, addressEnd - 8, 8), in.word());
    Sequence sequence = sequences.computeIfAbsent(agent, _ -> new Sequence(false));
    if (sequence.next((int) in.word(), 1, 0)) {
      sender.watch(sequence);
    }
    in.skip(4);
    for (long samples = in.word(); samples > 0; samples--) {
      long type = in.word();
      int outer = in.enter();
      if (type == FLOW_SAMPLE || type == EXPANDED_FLOW_SAMPLE) {
        sample(in, type == EXPANDED_FLOW_SAMPLE, sink.buffer(), datagram.receivedMs());
      }
      in.leave(outer);
    }
  }

  private void sample(Xdr in, boolean expanded, @Nullable FlowBuffer flows, long receivedMs) {
    if (flows == null) {
      sender.count(ExporterCount.FLOWS, 1);
      sender.count(ExporterCount.DROPS, 1);
      return;
    }
    int row = flows.add(1);
    try {
      new FlowSample(in, flows, row).read(expanded);
    } catch (Malformed malformed) {
      flows.removeLast();
      throw malformed;
    }
    flows.column(FlowField.START_MS).set(row, receivedMs);
    sender.complete(flows, row, row + 1, FlowField.Format.SFLOW, receivedMs);
  }
}
