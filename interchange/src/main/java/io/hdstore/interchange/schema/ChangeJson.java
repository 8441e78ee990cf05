package io.hdstore.interchange.schema;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dataset.IndexReport;
import io.hdstore.application.dataset.Retention;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Range;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Changes to datasets and their reports as JSON. Reading what was written gives an equal value. */
public final class ChangeJson {
  private ChangeJson() {}

  public static ObjectNode toTree(DatasetChange change) {
    ObjectNode tree = JsonNodeFactory.instance.objectNode().put("dataset", change.datasetId());
    return switch (change) {
      case DatasetChange.Extend extend ->
          tree.put("change", "extend").set("schema", SchemaJson.toTree(extend.schema()));
      case DatasetChange.DeleteRange(String _, String field, Range range) ->
          RangeJson.put(tree.put("change", "delete").put("field", field), range);
      case DatasetChange.Drop _ -> tree.put("change", "drop");
      case DatasetChange.Retain retain -> put(tree.put("change", "retain"), retain.retention());
      case DatasetChange.Expire _ -> tree.put("change", "expire");
      case DatasetChange.SetIndexes set ->
          tree.put("change", "set_indexes").set("indexes", IndexJson.toTree(set.settings()));
      case DatasetChange.BuildIndexes _ -> tree.put("change", "build_indexes");
      case DatasetChange.DryRun dry -> toTree(dry.change()).put("dry_run", true);
    };
  }

  public static DatasetChange readChange(JsonNode node) {
    try {
      return read(new JsonObject(node, "the change"));
    } catch (HdException e) {
      throw new HdException(ErrorCode.INVALID_REQUEST, e.getMessage(), e);
    }
  }

  private static DatasetChange read(JsonObject tree) {
    if (tree.node().valueStream().anyMatch(JsonNode::isNull)) {
      throw tree.invalid("a value is null. Leave its key out");
    }
    String id = tree.text("dataset");
    DatasetChange change =
        switch (tree.text("change")) {
          case "extend" -> {
            allow(tree, "schema");
            yield new DatasetChange.Extend(id, SchemaReader.read(tree.object("schema")));
          }
          case "delete" -> {
            allow(tree, "field", "from", "after", "through", "before");
            yield new DatasetChange.DeleteRange(id, tree.text("field"), RangeJson.read(tree));
          }
          case "drop" -> {
            allow(tree);
            yield new DatasetChange.Drop(id);
          }
          case "retain" -> {
            allow(tree, "max_age_seconds", "max_bytes");
            yield new DatasetChange.Retain(id, retention(tree));
          }
          case "expire" -> {
            allow(tree);
            yield new DatasetChange.Expire(id);
          }
          case "set_indexes" -> {
            allow(tree, "indexes");
            yield new DatasetChange.SetIndexes(id, IndexJson.read(tree.object("indexes")));
          }
          case "build_indexes" -> {
            allow(tree);
            yield new DatasetChange.BuildIndexes(id);
          }
          default ->
              throw tree.invalid(
                  "\"change\" must be extend, delete, drop, retain, expire, set_indexes or"
                      + " build_indexes");
        };
    return tree.flag("dry_run") ? new DatasetChange.DryRun(change) : change;
  }

  public static ObjectNode toTree(ChangeReport report) {
    ObjectNode tree =
        put(
            JsonNodeFactory.instance
                .objectNode()
                .put("found", report.found())
                .put("deleted_records", report.deletedRecords())
                .put("deleted_bytes", report.deletedBytes())
                .put("kept_records", report.keptRecords())
                .put("kept_bytes", report.keptBytes()),
            report.retention());
    IndexReport indexes = report.indexes();
    if (indexes.equals(IndexReport.NONE)) {
      return tree;
    }
    tree.putObject("indexes")
        .put("current_segments", indexes.currentSegments())
        .put("stale_segments", indexes.staleSegments())
        .put("stale_records", indexes.staleRecords())
        .put("bytes", indexes.bytes())
        .put("indexed_segments", indexes.work().segments())
        .put("built_chunks", indexes.work().builtChunks())
        .put("copied_chunks", indexes.work().copiedChunks());
    return tree;
  }

  public static ChangeReport readReport(JsonNode node) {
    JsonObject tree = new JsonObject(node, "the report of a change");
    return new ChangeReport(
        tree.flag("found"),
        amount(tree, "deleted_records"),
        amount(tree, "deleted_bytes"),
        amount(tree, "kept_records"),
        amount(tree, "kept_bytes"),
        retention(tree),
        tree.has("indexes") ? indexReport(tree.object("indexes")) : IndexReport.NONE);
  }

  private static IndexReport indexReport(JsonObject tree) {
    return new IndexReport(
        amount(tree, "current_segments"),
        amount(tree, "stale_segments"),
        amount(tree, "stale_records"),
        amount(tree, "bytes"),
        new IndexReport.Work(
            amount(tree, "indexed_segments"),
            amount(tree, "built_chunks"),
            amount(tree, "copied_chunks")));
  }

  /** A misspelt key must not turn a dry run into a delete, or a bounded range into an open one. */
  private static void allow(JsonObject tree, String... keys) {
    tree.allowOnly(
        Stream.concat(Stream.of("dataset", "change", "dry_run"), Stream.of(keys)).toList(),
        Set.of());
  }

  private static ObjectNode put(ObjectNode tree, Retention retention) {
    return tree.put("max_age_seconds", retention.maxAgeSeconds())
        .put("max_bytes", retention.maxBytes());
  }

  private static Retention retention(JsonObject tree) {
    return new Retention(amount(tree, "max_age_seconds"), amount(tree, "max_bytes"));
  }

  private static long amount(JsonObject tree, String key) {
    JsonNode value = tree.node().path(key);
    if (!value.isIntegralNumber() || !value.canConvertToLong()) {
      throw tree.invalid("\"" + key + "\" must be a whole number");
    }
    return value.asLong();
  }
}
