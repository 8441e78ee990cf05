package io.hdstore.adapters.web.mcp.tools;

import io.hdstore.adapters.web.server.Json;
import io.hdstore.application.traffic.Buckets;
import io.hdstore.application.traffic.Dimension;
import io.hdstore.application.traffic.Measure;
import io.hdstore.application.traffic.Selection;
import io.hdstore.application.traffic.TimeSeries;
import io.hdstore.application.traffic.TimedDataset;
import io.hdstore.application.traffic.TrafficSession;
import io.hdstore.application.traffic.Window;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The tools that rank groups and sum over time. */
final class TrafficTools {
  private static final int DEFAULT_GROUPS = 10;
  private static final int DEFAULT_SERIES = 5;

  private final TrafficSession session;
  private final Arguments arguments;
  private final Table table = new Table(Table.MAX_ROWS);
  private final Selection selection;
  private final Measure measure;
  private final List<Dimension> by;

  TrafficTools(TrafficSession session, Arguments arguments) {
    this.session = session;
    this.arguments = arguments;
    TimedDataset dataset = session.dataset(arguments.text("dataset"));
    measure = dataset.measure(arguments.optionalText("measure"));
    by = dataset.dimensions(arguments.texts("by"));
    selection = new Selection(dataset, window(dataset), arguments.conditions());
  }

  Table top() {
    int limit = arguments.number("limit", DEFAULT_GROUPS);
    arguments.texts("by").forEach(name -> table.column(name, "text"));
    table.column(measure.name(), "numeric");
    for (var group : session.top(selection, by, List.of(measure), limit)) {
      List<@Nullable Object> cells = new ArrayList<>(group.key());
      cells.add(Table.exact(group.sums().getFirst()));
      table.add(cells);
    }
    return table.ending(session.notices(), session.stats());
  }

  Table timeSeries() {
    int top = arguments.number("top", DEFAULT_SERIES);
    TimeSeries all =
        session.timeSeries(selection, measure, by, top, arguments.optionalNumber("step"));
    Buckets buckets = all.buckets();
    table.with("measure", measure.name()).with("step", buckets.step());
    table.column("time", "timestamptz").column("seconds", "integer");
    for (int i = 0; i < all.series().size(); i++) {
      table.column(heading(all.series().get(i), i + 1));
    }
    boolean hasRoom = true;
    for (int bucket = 0; bucket < buckets.count() && hasRoom; bucket++) {
      List<Object> cells =
          new ArrayList<>(List.of(buckets.start(bucket).toString(), buckets.seconds(bucket)));
      for (TimeSeries.Series series : all.series()) {
        cells.add(Table.exact(series.sums().get(bucket)));
      }
      hasRoom = table.add(cells);
    }
    return table.ending(session.notices(), session.stats());
  }

  private ObjectNode heading(TimeSeries.Series series, int rank) {
    String name = series.key() == null ? "other" : by.isEmpty() ? measure.name() : "group_" + rank;
    ObjectNode heading = Json.object().put("name", name).put("type", "numeric");
    if (series.key() != null && !by.isEmpty()) {
      heading.putPOJO("key", series.key());
    }
    return heading.putPOJO("total", Table.exact(series.total()));
  }

  private Window window(TimedDataset dataset) {
    String id = dataset.schema().id();
    boolean readsAll = arguments.allowsFullScan() && !arguments.namesWindow();
    Window window =
        readsAll
            ? session.extent(dataset).window().orElseGet(arguments::window)
            : arguments.window();
    table.window(window, !readsAll && !arguments.namesWindow(), List.of(id));
    if (readsAll) {
      table.fullScan(id);
    }
    return window;
  }
}
