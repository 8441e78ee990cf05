package io.hdstore.adapters.web.graphql.generic;

import static java.util.Objects.requireNonNull;

import graphql.schema.DataFetchingEnvironment;
import graphql.schema.SelectedField;
import io.hdstore.application.sql.Quote;
import io.hdstore.application.traffic.Bindings;
import io.hdstore.application.traffic.Buckets;
import io.hdstore.application.traffic.TimedDataset;
import io.hdstore.application.traffic.Traffic;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.text.ValueText;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.util.RawValue;

/** A page of groups. Their order ends with the bucket and the key, so none of them tie. */
final class GroupsQuery {
  private static final String COUNT = "count(*)";

  private final DataFetchingEnvironment call;
  private final Source source;
  private final Select select = new Select();
  private final Set<String> keys = new LinkedHashSet<>();
  private final @Nullable Integer step;

  GroupsQuery(DataFetchingEnvironment call) {
    this.call = call;
    source = requireNonNull(call.getSource());
    step = call.getArgument("step");
    if (step != null) {
      Traffic.requireWithin("The step", step, Integer.MAX_VALUE);
      boolean isAfter1970 =
          source.arguments().get("from") instanceof Instant from && from.getEpochSecond() >= 0;
      keys.add(Buckets.sql(new TimedDataset(source.dataset()), step, isAfter1970));
    }
    this.<String>listed("by").forEach(name -> keys.add(Quote.name(source.field(name))));
    keys.forEach(select::column);
  }

  RawValue answer() {
    Page page = new Page(call, this::member);
    for (Map<String, Object> key : this.<Map<String, Object>>listed("orderBy")) {
      select.orderBy(sortKey(key), "DESC".equals(key.get("direction")));
    }
    keys.forEach(key -> select.orderBy(key, false));
    if (select.isEmpty()) {
      select.column(COUNT);
    }
    Bindings bindings = new Bindings();
    String sql = select.sql(source.dataset(), source.conditions(bindings, page.now()), keys.size());
    return page.read(
        sql, bindings, page.start(sql, bindings), (_, _, _) -> new ArrayList<@Nullable String>());
  }

  private Shape member(SelectedField selected) {
    return switch (selected.getName()) {
      case "count" -> column(COUNT);
      case "time" -> bucketStart();
      case "key" -> Shape.object(selected, field -> column(key(field.getName())));
      default -> {
        Aggregate aggregate = Aggregate.ofField(selected.getName());
        yield Shape.object(selected, field -> column(aggregate.sql(source.field(field.getName()))));
      }
    };
  }

  private Shape bucketStart() {
    if (step == null) {
      throw HdException.invalid("A group has a time only with the argument step");
    }
    long seconds = step;
    return (columns, rows) ->
        (row, out) -> {
          String steps =
              ValueText.of(columns.getFirst().type(), rows.column(0), row, ZoneOffset.UTC);
          double second = Double.parseDouble(requireNonNull(steps)) * (double) seconds;
          if (Math.abs(second) > (double) Instant.MAX.getEpochSecond() / 4) {
            throw HdException.invalid(
                "The time index does not count Unix seconds, so step cannot be used");
          }
          out.put("\"" + Instant.ofEpochSecond((long) second) + "\"");
        };
  }

  private String sortKey(Map<String, Object> order) {
    Object field = order.get("field");
    Aggregate aggregate = (Aggregate) order.get("aggregate");
    if (field != null) {
      return aggregate == null ? key(field) : aggregate.sql(source.field(field));
    }
    if (aggregate != Aggregate.COUNT) {
      throw HdException.invalid(
          "Each part of orderBy needs a field, unless its aggregate is COUNT");
    }
    return COUNT;
  }

  private String key(Object name) {
    String key = Quote.name(source.field(name));
    if (!keys.contains(key)) {
      throw HdException.invalid(
          name + " is not in the key. Add it to by, or take an aggregate of it");
    }
    return key;
  }

  private Shape column(String expression) {
    return Shape.column(select.column(expression));
  }

  private <T> List<T> listed(String argument) {
    return Objects.requireNonNullElse(call.getArgument(argument), List.of());
  }
}
