package io.hdstore.adapters.web.mcp.tools;

import io.hdstore.application.traffic.TimedDataset;
import io.hdstore.application.traffic.TrafficSession;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.FieldNotes;
import io.hdstore.interchange.text.ValueText;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tools that say what there is to ask about. */
record DatasetTools(TrafficSession session, List<Schema> datasets) {
  /** The times of the first and the last record, where there are any. */
  private record Span(@Nullable String first, @Nullable String last, @Nullable Long records) {}

  Table list() {
    Table table =
        new Table(Table.MAX_ROWS)
            .column("id", "text")
            .column("name", "text")
            .column("kind", "text")
            .column("records", "bigint")
            .column("first", "timestamptz")
            .column("last", "timestamptz");
    for (Schema dataset : datasets.stream().sorted(Comparator.comparing(Schema::id)).toList()) {
      Span span = span(dataset);
      if (!table.add(
          Arrays.<@Nullable Object>asList(
              dataset.id(), dataset.name(), kind(dataset), span.records, span.first, span.last))) {
        break;
      }
    }
    return table;
  }

  Table describe(String id) {
    Schema dataset = Schema.find(datasets, id).orElseThrow(() -> Schema.unknown(id));
    Table table =
        new Table(Table.MAX_ROWS)
            .column("name", "text")
            .column("type", "text")
            .column("nullable", "boolean")
            .column("description", "text")
            .with("dataset", dataset.id())
            .with("kind", kind(dataset))
            .with("span", span(dataset))
            .with("hints", Hints.of(dataset))
            .with("example", Hints.example(dataset));
    if (dataset.timeField() != null) {
      table.with("time_field", dataset.timeField().name());
      table.with("measures", new TimedDataset(dataset).measures());
    }
    for (Field field : dataset.shownFields()) {
      String type = ValueText.typeName(field.sqlType());
      table.add(List.of(field.name(), type, field.nullable(), FieldNotes.of(field)));
    }
    return table;
  }

  /** A policy that limits the window refuses to tell, and the dataset is still worth listing. */
  private Span span(Schema dataset) {
    try {
      return measure(dataset);
    } catch (HdException e) {
      if (e.code() != ErrorCode.FORBIDDEN) {
        throw e;
      }
      return new Span(null, null, null);
    }
  }

  private Span measure(Schema dataset) {
    if (dataset.timeField() == null || !dataset.timeField().type().isTime()) {
      return new Span(null, null, session.count(dataset));
    }
    TrafficSession.Extent extent = session.extent(new TimedDataset(dataset));
    return extent
        .window()
        .map(
            window ->
                new Span(
                    window.start().toString(),
                    window.end().minusSeconds(1).toString(),
                    extent.records()))
        .orElse(new Span(null, null, 0L));
  }

  private static String kind(Schema dataset) {
    return dataset.isLookup()
        ? "lookup table"
        : dataset.timeField() == null ? "batched" : "time-indexed";
  }
}
