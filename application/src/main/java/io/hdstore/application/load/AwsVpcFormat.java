package io.hdstore.application.load;

import io.hdstore.domain.flow.FlowField;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** AWS VPC flow logs, as text or Parquet, with any fields in any order. */
final class AwsVpcFormat implements FlowFormat {
  @Override
  public FileFormat format() {
    return FileFormat.AWS_VPC;
  }

  @Override
  public String title() {
    return "AWS VPC flow logs";
  }

  @Override
  public boolean isShownBy(Set<String> columns) {
    return columns.contains("start")
        && !Collections.disjoint(columns, Set.of("srcaddr", "pktsrcaddr"))
        && !Collections.disjoint(columns, Set.of("logstatus", "interfaceid", "accountid", "vpcid"));
  }

  @Override
  public Set<String> keyColumns() {
    return Set.of("start", "end");
  }

  @Override
  public Set<String> timeColumns() {
    return Set.of("start", "end");
  }

  @Override
  public IntPredicate flowsAmong(FlowRecords records) {
    if (records.cells("logstatus") == null) {
      return row ->
          Stream.of("srcaddr", "pktsrcaddr", "bytes", "packets")
              .anyMatch(name -> !records.word(name, row).isEmpty());
    }
    return row -> {
      String status = records.word("logstatus", row);
      if (status.equals("skipdata")) {
        records.notice("It has SKIPDATA records: AWS left out some flows.");
      }
      return !status.equals("nodata") && !status.equals("skipdata");
    };
  }

  @Override
  public void map(FlowRecords flows) {
    new FlowTimes(flows).start("start").end("end").set();
    flows.copy(FlowField.IP_SRC, "srcaddr", "pktsrcaddr");
    flows.copy(FlowField.IP_DST, "dstaddr", "pktdstaddr");
    flows.copy(FlowField.PORT_SRC, "srcport");
    flows.copy(FlowField.PORT_DST, "dstport");
    flows.copy(FlowField.PROTO, "protocol");
    flows.copy(FlowField.TCP_FLAGS, "tcpflags");
    flows.copy(FlowField.RAW_BYTES, "bytes");
    flows.copy(FlowField.RAW_PACKETS, "packets");
    flows.labels(
        FlowField.ACTION,
        "action",
        Map.of("accept", FlowField.Action.ALLOW, "reject", FlowField.Action.DENY));
    flows.labels(
        FlowField.DIRECTION,
        "flowdirection",
        Map.of("ingress", FlowField.Direction.INGRESS, "egress", FlowField.Direction.EGRESS));
  }
}
