package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.statistics.Distribution;
import io.hdstore.domain.statistics.Fraction;
import io.hdstore.domain.statistics.Moments;
import io.hdstore.domain.statistics.Timeline;
import io.hdstore.domain.value.Value;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** What {@code approx_statistics} and {@code approx_time_histogram} give. */
final class SketchJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final List<Integer> PERCENTILES = List.of(50, 90, 99);

  private SketchJson() {}

  static String of(Distribution distribution) {
    Moments moments = distribution.moments();
    ObjectNode json = NODES.objectNode().put("count", moments.count());
    json.set("sum", number(moments.sum()));
    json.set("min", number(moments.min()));
    json.set("max", number(moments.max()));
    json.put("mean", moments.mean());
    json.set(
        "variance", moments.count() == 1 ? NODES.nullNode() : NODES.numberNode(moments.variance()));
    for (int percent : PERCENTILES) {
      Fraction fraction = new Fraction(BigDecimal.valueOf(percent, 2));
      json.set("p" + percent, number(distribution.quantile(fraction)));
    }
    ArrayNode bins = json.putArray("log2_histogram");
    for (Distribution.Bin bin : distribution.log2Histogram()) {
      bins.addObject().set("from", number(bin.from())).put("count", bin.count());
    }
    return json.toString();
  }

  static String of(Timeline timeline) {
    ObjectNode json = NODES.objectNode().set("start", number(timeline.start()));
    Arrays.stream(timeline.counts())
        .forEach(json.put("width", timeline.width()).putArray("counts")::add);
    return json.toString();
  }

  private static JsonNode number(Value value) {
    return value instanceof Value.Whole whole
        ? NODES.numberNode(whole.toBigInteger())
        : NODES.numberNode(((Value.Real) value).value());
  }
}
