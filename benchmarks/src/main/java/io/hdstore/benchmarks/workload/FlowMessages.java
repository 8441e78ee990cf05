package io.hdstore.benchmarks.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedOutputStream;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.pojo.ArrowType;

/** A workload's flows as the messages of a Kafka topic. Rows past its end begin again. */
public final class FlowMessages {
  public static final int ARROW_ROWS = 10_000;

  private static final long NANOS = 1_000_000_000;
  private static final int IPFIX = 4;
  private static final int IPV4 = 0x800;

  /** The keys that goflow2 prints for every flow, though these flows have nothing for them. */
  private static final String UNUSED_KEYS =
      """
      "sampling_rate":0,"etype":"IPv4","src_mac":"00:00:00:00:00:00","dst_mac":"00:00:00:00:00:00",\
      "src_vlan":0,"dst_vlan":0,"vlan_id":0,"ip_tos":0,"forwarding_status":0,"ip_ttl":0,"ip_flags":0,\
      "icmp_type":0,"icmp_code":0,"ipv6_flow_label":0,"fragment_id":0,"fragment_offset":0,\
      "next_hop":"0.0.0.0","next_hop_as":0,"src_net":"0.0.0.0/0","dst_net":"0.0.0.0/0","bgp_next_hop":"",\
      "bgp_communities":[],"as_path":[],"mpls_ttl":[],"mpls_label":[],"mpls_ip":[],\
      "observation_domain_id":0,"observation_point_id":0,"layer_stack":[],"layer_size":[],\
      "ipv6_routing_header_addresses":[],"ipv6_routing_header_seg_left":0\
      """;

  private final HeldRows rows;
  private final List<Field> fields;
  private final List<Entry> goflow2;
  private final byte[] scratch = new byte[256];

  /** A field of goflow2's, with its number in flow.proto. */
  private record Entry(String name, int number, boolean isAddress, LongUnaryOperator value) {}

  public FlowMessages(HeldRows rows) {
    this.rows = rows;
    fields = rows.schema().fields();
    LongUnaryOperator second = column("timestamp");
    LongUnaryOperator millis = column("duration_ms");
    goflow2 =
        List.of(
            new Entry("sequence_num", 4, false, row -> row / Datagrams.FLOWS_IN_ONE),
            new Entry("src_addr", 6, true, column("ip_src")),
            new Entry("dst_addr", 7, true, column("ip_dst")),
            new Entry("bytes", 9, false, column("bytes")),
            new Entry("packets", 10, false, column("packets")),
            new Entry("sampler_address", 11, true, column("exporter")),
            new Entry("src_as", 14, false, column("as_src")),
            new Entry("dst_as", 15, false, column("as_dst")),
            new Entry("in_if", 18, false, column("if_in")),
            new Entry("out_if", 19, false, column("if_out")),
            new Entry("proto", 20, false, column("proto")),
            new Entry("src_port", 21, false, column("port_src")),
            new Entry("dst_port", 22, false, column("port_dst")),
            new Entry("tcp_flags", 26, false, column("tcp_flags")),
            new Entry(
                "time_received_ns", 110, false, row -> (second.applyAsLong(row) + 60) * NANOS),
            new Entry("time_flow_start_ns", 111, false, row -> second.applyAsLong(row) * NANOS),
            new Entry(
                "time_flow_end_ns",
                112,
                false,
                row -> second.applyAsLong(row) * NANOS + millis.applyAsLong(row) * 1_000_000));
  }

  public LongUnaryOperator column(String name) {
    int position = fields.indexOf(rows.schema().field(name).orElseThrow());
    return row -> rows.get(row % rows.size(), position);
  }

  public byte[] json(long row) {
    StringBuilder text = new StringBuilder(320).append('{');
    for (int i = 0; i < fields.size(); i++) {
      member(
          text,
          fields.get(i).name(),
          fields.get(i).kind() == Kind.ADDRESS,
          rows.get(row % rows.size(), i));
    }
    text.setCharAt(text.length() - 1, '}');
    return text.toString().getBytes(UTF_8);
  }

  public byte[] goflow2Json(long row) {
    StringBuilder text = new StringBuilder(1024).append("{\"type\":\"IPFIX\",");
    goflow2.forEach(
        entry -> member(text, entry.name, entry.isAddress, entry.value.applyAsLong(row)));
    return text.append(UNUSED_KEYS).append('}').toString().getBytes(UTF_8);
  }

  public byte[] goflow2Protobuf(long row) throws IOException {
    CodedOutputStream out = CodedOutputStream.newInstance(scratch);
    out.writeEnum(1, IPFIX);
    out.writeUInt32(30, IPV4);
    for (Entry entry : goflow2) {
      long value = entry.value.applyAsLong(row);
      if (entry.isAddress) {
        out.writeByteArray(entry.number, ByteBuffer.allocate(4).putInt((int) value).array());
      } else if (value != 0) {
        out.writeUInt64(entry.number, value);
      }
    }
    int length = out.getTotalBytesWritten();
    byte[] framed = new byte[CodedOutputStream.computeUInt32SizeNoTag(length) + length];
    out = CodedOutputStream.newInstance(framed);
    out.writeUInt32NoTag(length);
    out.writeRawBytes(scratch, 0, length);
    return framed;
  }

  /** A stream of {@link #ARROW_ROWS} flows. */
  public byte[] arrow(long first) throws IOException {
    var schema =
        new org.apache.arrow.vector.types.pojo.Schema(
            fields.stream()
                .map(
                    field ->
                        org.apache.arrow.vector.types.pojo.Field.notNullable(
                            field.name(),
                            new ArrowType.Int(Byte.SIZE * field.type().width(), false)))
                .toList());
    var bytes = new ByteArrayOutputStream();
    try (var allocator = new RootAllocator();
        var root = VectorSchemaRoot.create(schema, allocator);
        var writer = new ArrowStreamWriter(root, null, bytes)) {
      root.setRowCount(ARROW_ROWS);
      for (int i = 0; i < fields.size(); i++) {
        var vector = (BaseIntVector) root.getVector(i);
        for (int row = 0; row < ARROW_ROWS; row++) {
          vector.setUnsafeWithPossibleTruncate(row, rows.get((first + row) % rows.size(), i));
        }
      }
      writer.writeBatch();
    }
    return bytes.toByteArray();
  }

  private static void member(StringBuilder text, String name, boolean isAddress, long value) {
    text.append('"').append(name).append("\":");
    if (isAddress) {
      text.append('"').append(Value.Address.ipv4(value)).append("\",");
    } else {
      text.append(value).append(',');
    }
  }
}
