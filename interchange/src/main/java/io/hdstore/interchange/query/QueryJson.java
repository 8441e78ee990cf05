package io.hdstore.interchange.query;

import io.hdstore.application.dispatch.ReturnAddress;
import io.hdstore.application.load.Refusal;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Value;
import io.hdstore.interchange.schema.JsonObject;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A query as the proxy takes it. Reading what was written gives an equal value. */
public final class QueryJson {
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
  private static final String FULL_SCAN = "acknowledge_full_dataset_scan";

  private QueryJson() {}

  public static String write(HdQuery query) {
    ObjectNode tree =
        JSON.createObjectNode().put("query_id", query.id()).put("dataset", query.dataset());
    ArrayNode batches = tree.putArray("batch_ids");
    query.batches().forEach(range -> batches.add(toTree(range)));
    ArrayNode subQueries = tree.putArray("sub_queries");
    for (SubQuery subQuery : query.subQueries()) {
      ArrayNode filters = subQueries.addObject().putArray("filters");
      for (Filter filter : subQuery.filters()) {
        ObjectNode node =
            filters.addObject().put("field", filter.field()).put("op", filter.op().label());
        filter.values().forEach(node.putArray("values")::add);
      }
    }
    query.columns().forEach(tree.putArray("columns")::add);
    if (query.returnAddress() instanceof ReturnAddress(String host, int port, String print)) {
      tree.putObject("return_address")
          .put("host", host)
          .put("port", port)
          .put("fingerprint", print);
    }
    return tree.put("query_qos", query.qos())
        .put("verify_hash", query.verifyHash())
        .put(FULL_SCAN, query.fullScan())
        .toString();
  }

  /** Refuses a key that it does not know, as a misspelt one would widen the query. */
  public static HdQuery read(String json) {
    try {
      return read(new JsonObject(JSON.readTree(json), "the query"));
    } catch (JacksonException malformed) {
      throw HdQuery.invalid("it is not valid JSON. " + malformed.getOriginalMessage());
    } catch (HdException wrong) {
      throw new HdException(ErrorCode.INVALID_REQUEST, wrong.getMessage(), wrong);
    }
  }

  private static HdQuery read(JsonObject query) {
    allow(
        query,
        "query_id",
        "dataset",
        "batch_ids",
        "sub_queries",
        "columns",
        "return_address",
        "query_qos",
        "verify_hash",
        FULL_SCAN);
    return new HdQuery(
        query.has("query_id") ? whole(query.node().get("query_id"), "query_id") : 0,
        query.text("dataset"),
        each(query, "batch_ids", QueryJson::batches),
        each(query, "sub_queries", QueryJson::subQuery),
        each(query, "columns", QueryJson::text),
        query.has("return_address") ? address(query.object("return_address")) : null,
        query.count("query_qos", 1),
        query.flag("verify_hash"),
        query.flag(FULL_SCAN));
  }

  private static JsonNode toTree(BatchRange range) {
    return switch (range) {
      case BatchRange.Window(Instant start, Instant end) ->
          JSON.createObjectNode().put("start", start.toString()).put("end", end.toString());
      case BatchRange.Ids(BatchId first, BatchId last) ->
          first.equals(last)
              ? toTree(first)
              : JSON.createObjectNode().set("first", toTree(first)).set("last", toTree(last));
    };
  }

  private static JsonNode toTree(BatchId id) {
    return id instanceof BatchId.Text(Value.Bytes text)
        ? JsonNodeFactory.instance.stringNode(text.toString())
        : JsonNodeFactory.instance.numberNode(((BatchId.Numbered) id).number());
  }

  private static BatchRange batches(JsonNode node) {
    if (!node.isObject()) {
      return BatchRange.of(id(node));
    }
    JsonObject range = new JsonObject(node, "a range of batch_ids");
    if (node.has("start") || node.has("end")) {
      allow(range, "start", "end");
      return new BatchRange.Window(time(range, "start"), time(range, "end"));
    }
    allow(range, "first", "last");
    return new BatchRange.Ids(id(node.path("first")), id(node.path("last")));
  }

  private static BatchId id(JsonNode node) {
    if (node.isIntegralNumber() && node.asBigInteger().shiftRight(Long.SIZE).signum() == 0) {
      return BatchId.of(node.asBigInteger().longValue());
    }
    return node.isString() ? BatchId.of(node.asString()) : BatchId.of(whole(node, "a batch ID"));
  }

  private static Instant time(JsonObject window, String key) {
    JsonNode node = window.node().path(key);
    try {
      return node.isNumber()
          ? Instant.ofEpochSecond(whole(node, key))
          : Instant.parse(window.text(key));
    } catch (DateTimeException noTime) {
      throw window.invalid("\"" + key + "\" must be Unix seconds or as 2024-01-31T13:45:00Z");
    }
  }

  private static SubQuery subQuery(JsonNode node) {
    JsonObject subQuery = new JsonObject(node, "a sub-query");
    allow(subQuery, "filters");
    return new SubQuery(each(subQuery, "filters", QueryJson::filter));
  }

  private static Filter filter(JsonNode node) {
    JsonObject filter = new JsonObject(node, "a filter");
    allow(filter, "field", "op", "values");
    List<String> ops = Stream.of(Filter.Op.values()).map(Filter.Op::label).toList();
    String op = filter.text("op");
    if (!ops.contains(op)) {
      throw filter.invalid("\"op\" must be one of " + String.join(", ", ops));
    }
    if (!op.endsWith("null") && !node.path("values").isArray()) {
      throw filter.invalid("\"values\" must be a list");
    }
    return new Filter(
        filter.text("field"),
        Filter.Op.valueOf(op.toUpperCase(Locale.ROOT)),
        each(filter, "values", QueryJson::text));
  }

  private static ReturnAddress address(JsonObject address) {
    allow(address, "host", "port", "fingerprint");
    return new ReturnAddress(
        address.text("host", ""), address.count("port"), address.text("fingerprint", ""));
  }

  private static String text(JsonNode node) {
    if (!node.isString() && !node.isIntegralNumber() && !node.isBoolean()) {
      throw HdQuery.invalid(Refusal.quote(node.toString()) + " must be a string");
    }
    return node.asString();
  }

  private static long whole(JsonNode node, String name) {
    if (!node.isIntegralNumber() || !node.canConvertToLong()) {
      throw HdQuery.invalid(name + " must be a whole number of 64 bits");
    }
    return node.asLong();
  }

  private static <T> List<T> each(JsonObject object, String key, Function<JsonNode, T> reader) {
    return object.has(key) ? object.list(key).stream().map(reader).toList() : List.of();
  }

  private static void allow(JsonObject object, String... keys) {
    object.allowOnly(List.of(keys), Set.of());
  }
}
