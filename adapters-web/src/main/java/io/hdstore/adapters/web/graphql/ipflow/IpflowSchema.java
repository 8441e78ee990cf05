package io.hdstore.adapters.web.graphql.ipflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import graphql.schema.DataFetcher;
import graphql.schema.idl.RuntimeWiring;
import graphql.schema.idl.SchemaGenerator;
import graphql.schema.idl.SchemaParser;
import io.hdstore.adapters.web.graphql.Executor;
import io.hdstore.adapters.web.graphql.Scalars;
import io.hdstore.application.traffic.Selection;
import io.hdstore.application.traffic.TimeSeries;
import io.hdstore.application.traffic.TimeSeries.Series;
import io.hdstore.application.traffic.TimedDataset;
import io.hdstore.application.traffic.TrafficSession.Extent;
import io.hdstore.application.traffic.Window;
import io.hdstore.domain.schema.Field;
import io.hdstore.interchange.text.ValueText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.springframework.core.io.ClassPathResource;

/** Ties the schema's fields to their values. A field that is not named here reads its namesake. */
final class IpflowSchema {
  private static final Set<String> COSTLY =
      Set.of(
          "Query.extent",
          "Traffic.total",
          "Traffic.timeSeries",
          "Traffic.top",
          "Traffic.conversations",
          "Traffic.percentile");

  private IpflowSchema() {}

  static Executor executor(Clock clock) {
    RuntimeWiring.Builder wiring =
        RuntimeWiring.newRuntimeWiring()
            .scalar(Scalars.TIME)
            .scalar(Scalars.DECIMAL)
            .scalar(Scalars.VALUE);
    wireCatalog(wiring, clock);
    wireTraffic(wiring);
    return new Executor(
        new SchemaGenerator()
            .makeExecutableSchema(new SchemaParser().parse(text()), wiring.build()),
        COSTLY);
  }

  private static void wireCatalog(RuntimeWiring.Builder wiring, Clock clock) {
    wire(
        wiring,
        "Query",
        Map.of(
            "now", _ -> clock.instant(),
            "datasets", field -> new Call(field).session().datasets(),
            "extent", field -> new Call(field).extent(),
            "traffic", field -> new Call(field).selection(clock.instant())));
    wire(
        wiring,
        "Dataset",
        Map.of(
            "id", part(TimedDataset.class, dataset -> dataset.schema().id()),
            "name", part(TimedDataset.class, dataset -> dataset.schema().name()),
            "timeField", part(TimedDataset.class, dataset -> dataset.timeField().name()),
            "dimensions", part(TimedDataset.class, dataset -> dataset.dimensions())));
    wire(
        wiring,
        "Dimension",
        Map.of(
            "type", part(Field.class, field -> ValueText.typeName(field.sqlType())),
            "description", part(Field.class, Field::purpose)));
    wire(
        wiring,
        "Extent",
        Map.of(
            "from", part(Extent.class, extent -> extent.window().map(Window::start)),
            "to", part(Extent.class, extent -> extent.window().map(Window::end))));
  }

  private static void wireTraffic(RuntimeWiring.Builder wiring) {
    wire(
        wiring,
        "Traffic",
        Map.of(
            "from", part(Selection.class, selection -> selection.window().start()),
            "to", part(Selection.class, selection -> selection.window().end()),
            "total", field -> new Call(field).total(),
            "timeSeries", field -> new Call(field).timeSeries(),
            "top", field -> new Call(field).top(),
            "conversations", field -> new Call(field).conversations(),
            "percentile", field -> new Call(field).percentile()));
    wire(
        wiring,
        "TimeSeries",
        Map.of(
            "step", part(TimeSeries.class, series -> series.buckets().step()),
            "times", part(TimeSeries.class, series -> series.buckets().starts()),
            "start", part(TimeSeries.class, series -> series.buckets().start(0))));
    wire(
        wiring,
        "Series",
        Map.of(
            "percentile",
            field -> {
              Call call = new Call(field);
              return call.source(Series.class).percentile(call.percent());
            }));
    wire(wiring, "Group", Map.of("sum", field -> new Call(field).sum()));
  }

  private static void wire(
      RuntimeWiring.Builder wiring, String type, Map<String, DataFetcher<?>> fields) {
    wiring.type(
        type,
        builder -> {
          fields.forEach(builder::dataFetcher);
          return builder;
        });
  }

  private static <T> DataFetcher<Object> part(Class<T> type, Function<T, Object> part) {
    return field -> part.apply(new Call(field).source(type));
  }

  private static String text() {
    try {
      return new ClassPathResource("schema.graphqls", IpflowSchema.class).getContentAsString(UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
