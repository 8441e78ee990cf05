package io.hdstore.fuzz;

import io.hdstore.adapters.fhdwp.results.ResultOrderTarget;
import io.hdstore.adapters.fhdwp.writes.FhdwpTarget;
import io.hdstore.adapters.fhdwp.writes.WriteOrderTarget;
import io.hdstore.adapters.pgwire.PostgresTarget;
import io.hdstore.bootstrap.FlowSeeds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The targets by name. */
final class Targets {
  static final List<String> NAMES =
      List.of(
          "pgwire",
          "fhdwp",
          "write-order",
          "result-order",
          "netflow",
          "ipfix",
          "sflow",
          "segment",
          "block",
          "scan",
          "goflow2",
          "csv",
          "dftracer");

  private Targets() {}

  /**
   * @param folder an empty one, for a parser that reads files
   */
  static Target named(String name, Path folder) throws IOException {
    return switch (name) {
      case "pgwire" -> new PostgresTarget();
      case "fhdwp" -> new FhdwpTarget();
      case "write-order" -> new WriteOrderTarget();
      case "result-order" -> new ResultOrderTarget();
      case "netflow" -> new CollectorTarget(FlowSeeds.netflow());
      case "ipfix" -> new CollectorTarget(FlowSeeds.templated(10));
      case "sflow" -> new CollectorTarget(FlowSeeds.sflow());
      case "segment" -> new SegmentTarget(folder);
      case "block" -> new BlockTarget();
      case "scan" -> new ScanTarget();
      case "goflow2" -> new Goflow2Target();
      case "csv" -> new CsvTarget(folder.resolve("table.csv"));
      case "dftracer" -> new TraceTarget(folder.resolve("trace.pfw"));
      default -> throw new IllegalArgumentException("No target " + name + ". Choose from " + NAMES);
    };
  }
}
