package io.hdstore.adapters.web.graphql.ipflow;

import graphql.schema.DataFetchingEnvironment;
import graphql.schema.SelectedField;
import io.hdstore.adapters.web.graphql.Executor;
import io.hdstore.application.traffic.Condition;
import io.hdstore.application.traffic.Dimension;
import io.hdstore.application.traffic.Measure;
import io.hdstore.application.traffic.Selection;
import io.hdstore.application.traffic.TimeSeries;
import io.hdstore.application.traffic.TimedDataset;
import io.hdstore.application.traffic.TrafficSession;
import io.hdstore.application.traffic.Window;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One field of a request, with its arguments put to the use case. */
record Call(DataFetchingEnvironment field) {
  private static final String MEASURE = "measure";

  /**
   * @param sums by the argument of the field {@code sum} that asked for each
   */
  public record RankedGroup(List<@Nullable String> key, Map<Optional<String>, BigDecimal> sums) {}

  TrafficSession session() {
    return Executor.context(field, TrafficSession.class);
  }

  <T> T source(Class<T> type) {
    return type.cast(Objects.requireNonNull(field.<Object>getSource()));
  }

  TrafficSession.Extent extent() {
    return session().extent(dataset());
  }

  Selection selection(Instant now) {
    List<Map<String, Object>> filters =
        Objects.requireNonNullElse(field.getArgument("where"), List.of());
    Window window =
        Window.of(
            field.getArgument("from"), field.getArgument("to"), field.getArgument("last"), now);
    return new Selection(dataset(), window, filters.stream().map(Call::condition).toList());
  }

  BigDecimal total() {
    return session().totals(selection(), List.of(measure())).getFirst();
  }

  TimeSeries timeSeries() {
    return session()
        .timeSeries(selection(), measure(), dimensions(), number("top"), field.getArgument("step"));
  }

  /** Only the sums that the request asks for are computed. */
  List<RankedGroup> top() {
    Measure ranking = measure();
    Map<Optional<String>, Measure> asked = new HashMap<>();
    for (SelectedField sum : field.getSelectionSet().getFields("sum")) {
      Optional<String> name = Optional.ofNullable((String) sum.getArguments().get(MEASURE));
      asked.put(name, name.map(selection().dataset()::measure).orElse(ranking));
    }
    List<Measure> measures =
        Stream.concat(Stream.of(ranking), asked.values().stream()).distinct().toList();
    List<RankedGroup> groups = new ArrayList<>();
    for (var group : session().top(selection(), dimensions(), measures, number("limit"))) {
      Map<Optional<String>, BigDecimal> sums = new HashMap<>();
      asked.forEach((name, measure) -> sums.put(name, group.sums().get(measures.indexOf(measure))));
      groups.add(new RankedGroup(group.key(), sums));
    }
    return groups;
  }

  BigDecimal sum() {
    String name = field.getArgument(MEASURE);
    return Objects.requireNonNull(source(RankedGroup.class).sums.get(Optional.ofNullable(name)));
  }

  List<TrafficSession.Conversation> conversations() {
    return session().conversations(selection(), measure(), number("limit"));
  }

  @Nullable Double percentile() {
    return session().percentile(selection(), measure(), percent(), number("step"));
  }

  double percent() {
    return Objects.requireNonNull(field.<Double>getArgument("percent"));
  }

  private TimedDataset dataset() {
    return session().dataset(Objects.requireNonNull(field.getArgument("dataset")));
  }

  private Selection selection() {
    return source(Selection.class);
  }

  private Measure measure() {
    return selection().dataset().measure(field.getArgument(MEASURE));
  }

  private List<Dimension> dimensions() {
    List<String> names = Objects.requireNonNull(field.getArgument("by"));
    return selection().dataset().dimensions(names);
  }

  private int number(String argument) {
    return Objects.requireNonNull(field.<Integer>getArgument(argument));
  }

  @SuppressWarnings("unchecked") // The schema has checked the input's shape.
  private static Condition condition(Map<String, Object> filter) {
    return new Condition(
        (String) Objects.requireNonNull(filter.get("field")),
        Condition.Test.valueOf((String) Objects.requireNonNull(filter.get("test"))),
        (List<@Nullable String>) Objects.requireNonNull(filter.get("values")));
  }
}
