package io.hdstore.domain.flow;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The datasets that the collector writes. */
public final class FlowDatasets {
  public static final Schema FLOWS = FlowField.schema("ipflow");

  /** A row says what happened to one exporter since its last row. */
  public static final Schema EXPORTER_HISTORY = exporterHistory();

  /** No dataset, but what SQL shows of the history: a row for each exporter, with its totals. */
  public static final Schema EXPORTERS = exporters();

  private FlowDatasets() {}

  /** Whether SQL has {@link #EXPORTERS} beside these datasets. One of that name hides it. */
  public static boolean hasExportersView(List<Schema> datasets) {
    return datasets.stream().anyMatch(dataset -> dataset.id().equals(EXPORTER_HISTORY.id()))
        && datasets.stream().noneMatch(dataset -> dataset.id().equalsIgnoreCase(EXPORTERS.id()));
  }

  /** The tables that a catalog lists for these datasets. */
  public static List<Schema> withView(List<Schema> datasets) {
    return hasExportersView(datasets)
        ? Stream.concat(datasets.stream(), Stream.of(EXPORTERS)).toList()
        : datasets;
  }

  private static Schema exporterHistory() {
    List<Field> fields = new ArrayList<>();
    add(fields, "timestamp", ValueType.TIMESTAMP, false, "When its latest datagram arrived");
    addExporter(fields);
    addFigures(fields);
    return Schema.byTime("exporter_history", fields, fields.getFirst());
  }

  private static Schema exporters() {
    List<Field> fields = new ArrayList<>();
    addExporter(fields);
    add(fields, "first_seen", ValueType.DATETIME, false, "When its history begins");
    add(fields, "last_seen", ValueType.DATETIME, false, "When its latest datagram arrived");
    Field lastSeen = fields.getLast();
    addFigures(fields);
    return Schema.byTime("exporters", fields, lastSeen);
  }

  private static void addExporter(List<Field> fields) {
    add(fields, "exporter", ValueType.IPV6, true, "Its address; null for all other senders");
    add(fields, "format", ValueType.UINT8, true, "The protocol of its latest datagram");
    fields.add(fields.removeLast().as(Objects.requireNonNull(FlowField.FORMAT.field().mapping())));
  }

  private static void addFigures(List<Field> fields) {
    for (ExporterCount count : ExporterCount.values()) {
      add(fields, count.label(), ValueType.INT64, false, count.purpose());
    }
    add(fields, "clock_skew", ValueType.INT64, true, "Seconds by which its clock is ahead");
    add(fields, "sampling_rate", ValueType.UINT32, true, "The rate of its latest flow");
  }

  private static void add(
      List<Field> fields, String name, ValueType type, boolean nullable, String purpose) {
    fields.add(new Field(fields.size(), name, type, nullable, purpose, null));
  }
}
