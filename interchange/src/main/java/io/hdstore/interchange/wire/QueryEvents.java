package io.hdstore.interchange.wire;

import io.hdstore.application.dispatch.Share;
import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.ValueSet;
import io.hdstore.interchange.schema.JsonObject;
import io.hdstore.interchange.schema.RangeJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Gatherers;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The events with which the proxy answers a query in JSON, one on each line. */
public final class QueryEvents {
  private static final JsonMapper JSON = JsonMapper.builder().build();
  private static final int RANGES_IN_AN_EVENT = 1000;
  private static final String WOULD_EXCLUDE = "would_exclude_batches";

  /** What the result event says. */
  public record Outcome(Manifest manifest, List<Share> shares) {}

  private QueryEvents() {}

  public static ObjectNode event(String name) {
    return JSON.createObjectNode().put("event", name);
  }

  public static List<ObjectNode> of(Manifest manifest) {
    List<ObjectNode> events = new ArrayList<>();
    addBatches("found", manifest.found(), events);
    addBatches("missing", manifest.missing(), events);
    addBatches("excluded", manifest.excluded(), events);
    manifest.timedOut().forEach(name -> events.add(event("timed_out").put("cluster", name)));
    return events;
  }

  /** All that a caller needs to read the records, and to check the filter node. */
  public static ObjectNode result(Outcome outcome) {
    Manifest manifest = outcome.manifest();
    ObjectNode tree = event("result");
    put(tree, "found_batches", manifest.found().ranges());
    put(tree, "missing_batches", manifest.missing().ranges());
    put(tree, "excluded_batches", manifest.excluded().ranges());
    put(tree, WOULD_EXCLUDE, manifest.wouldExclude().ranges());
    tree.put("bloomrf_mode", label(manifest.verdict().mode()));
    manifest.timedOut().forEach(tree.putArray("timed_out")::add);
    ArrayNode shares = tree.putArray("shares");
    for (Share share : outcome.shares()) {
      put(
          shares.addObject().put("node", share.node()).put("row_bound", share.rowBound()),
          WOULD_EXCLUDE,
          share.verdict().batches().ranges());
    }
    return tree;
  }

  /** Reads a result event. Its exclusions have no versions, which only nodes need. */
  public static Outcome readResult(Schema dataset, String line) {
    try {
      JsonNode tree = JSON.readTree(line);
      WireReader.require(tree.path("event").asString("").equals("result"), "it is no result event");
      FilterVerdict.Mode mode =
          FilterVerdict.Mode.valueOf(
              tree.required("bloomrf_mode").asString().toUpperCase(Locale.ROOT));
      List<Share> shares =
          tree.required("shares").valueStream().map(share -> share(share, mode)).toList();
      var verdict =
          new FilterVerdict(
              mode,
              shares.stream().flatMap(share -> share.verdict().exclusions().stream()).toList());
      return new Outcome(
          new Manifest(
              dataset,
              ValueSet.of(ranges(tree, "found_batches")),
              ValueSet.of(ranges(tree, "missing_batches")),
              verdict,
              tree.required("timed_out").valueStream().map(JsonNode::asString).toList()),
          shares);
    } catch (JacksonException | IllegalArgumentException malformed) {
      throw WireReader.invalid("it is no result event. " + malformed.getMessage());
    }
  }

  private static Share share(JsonNode tree, FilterVerdict.Mode mode) {
    String node = tree.required("node").asString();
    return new Share(
        node,
        tree.required("row_bound").asLong(),
        new FilterVerdict(
            mode,
            ranges(tree, WOULD_EXCLUDE).stream()
                .map(batches -> new FilterVerdict.Exclusion(node, batches, 0))
                .toList()));
  }

  private static void addBatches(String name, ValueSet batches, List<ObjectNode> events) {
    batches.ranges().stream()
        .gather(Gatherers.windowFixed(RANGES_IN_AN_EVENT))
        .forEach(ranges -> events.add(put(event(name), "batches", ranges)));
  }

  private static ObjectNode put(ObjectNode tree, String key, List<Range> ranges) {
    ArrayNode list = tree.putArray(key);
    ranges.forEach(range -> RangeJson.put(list.addObject(), range));
    return tree;
  }

  private static List<Range> ranges(JsonNode tree, String key) {
    return tree.required(key)
        .valueStream()
        .map(range -> RangeJson.read(new JsonObject(range, key)))
        .toList();
  }

  private static String label(FilterVerdict.Mode mode) {
    return mode.name().toLowerCase(Locale.ROOT);
  }
}
