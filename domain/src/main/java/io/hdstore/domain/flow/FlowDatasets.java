package io.hdstore.domain.flow;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The datasets that the collector writes. */
public final class FlowDatasets {
  public static final Schema FLOWS = FlowField.schema("ipflow");

  /** A row says what happened to one exporter since its last row. */
  public static final Schema EXPORTER_HISTORY = exporterHistory();

  private FlowDatasets() {}

  private static Schema exporterHistory() {
    List<Field> fields = new ArrayList<>();
    add(fields, "timestamp", ValueType.TIMESTAMP, false, "When its latest datagram arrived");
    add(fields, "exporter", ValueType.IPV6, true, "Its address; null for all refused senders");
    add(fields, "format", ValueType.UINT8, true, "The protocol of its latest datagram");
    fields.add(fields.removeLast().as(Objects.requireNonNull(FlowField.FORMAT.field().mapping())));
    for (ExporterCount count : ExporterCount.values()) {
      add(fields, count.label(), ValueType.INT64, false, count.purpose());
    }
    add(fields, "clock_skew", ValueType.INT64, true, "Seconds by which its clock is ahead");
    add(fields, "sampling_rate", ValueType.UINT32, true, "The rate of its latest flow");
    return Schema.byTime("exporter_history", fields, fields.getFirst());
  }

  private static void add(
      List<Field> fields, String name, ValueType type, boolean nullable, String purpose) {
    fields.add(new Field(fields.size(), name, type, nullable, purpose, null));
  }
}
