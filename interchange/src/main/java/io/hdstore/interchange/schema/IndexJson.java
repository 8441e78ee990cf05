package io.hdstore.interchange.schema;

import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.schema.StatisticsChoice;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Index settings as JSON. Reading what was written gives equal settings. */
public final class IndexJson {
  private static final String COLUMNS = "columns";
  private static final String RATE = "false_positive_rate";
  private static final String CAP = "value_counts_cap";
  private static final String STATISTICS = "statistics";
  private static final String EDITION = "edition";
  private static final String ALL = "all";

  private IndexJson() {}

  public static ObjectNode toTree(IndexSettings settings) {
    ObjectNode tree = JsonNodeFactory.instance.objectNode();
    List<String> columns = settings.columns();
    if (columns == null) {
      tree.put(COLUMNS, ALL);
    } else {
      columns.forEach(tree.putArray(COLUMNS)::add);
    }
    tree.put(RATE, settings.falsePositiveRate()).put(CAP, settings.valueCountsCap());
    ArrayNode measures = tree.putArray(STATISTICS);
    for (StatisticsChoice choice : settings.statistics()) {
      if (choice.by() == null) {
        measures.addObject().put("measure", choice.measure()).putArray("by");
      } else {
        measures.get(measures.size() - 1).withArrayProperty("by").add(choice.by());
      }
    }
    return settings.edition() == 0 ? tree : tree.put(EDITION, settings.edition());
  }

  public static IndexSettings read(String json) {
    return read(new JsonObject(SchemaJson.parse(json), "the index settings"));
  }

  /** What the object leaves out has its default. */
  static IndexSettings read(JsonObject tree) {
    IndexSettings base = IndexSettings.DEFAULT;
    tree.allowOnly(List.of(COLUMNS, RATE, CAP, STATISTICS, EDITION), Set.of());
    JsonNode node = tree.node();
    if (node.hasNonNull(RATE) && !node.get(RATE).isNumber()) {
      throw tree.invalid("\"" + RATE + "\" must be a number");
    }
    return new IndexSettings(
        node.hasNonNull(COLUMNS) ? columns(tree) : base.columns(),
        node.hasNonNull(RATE) ? node.get(RATE).asDouble(Double.NaN) : base.falsePositiveRate(),
        tree.count(CAP, base.valueCountsCap()),
        node.hasNonNull(STATISTICS) ? statistics(tree) : base.statistics(),
        tree.count(EDITION, base.edition()));
  }

  private static @Nullable List<String> columns(JsonObject tree) {
    JsonNode value = tree.node().get(COLUMNS);
    return value.isString() && value.asString().equals(ALL) ? null : names(tree, COLUMNS);
  }

  private static List<StatisticsChoice> statistics(JsonObject tree) {
    JsonNode entries = tree.node().get(STATISTICS);
    if (!entries.isArray()) {
      throw tree.invalid("\"" + STATISTICS + "\" must be a list");
    }
    List<StatisticsChoice> choices = new ArrayList<>();
    for (JsonNode node : entries) {
      JsonObject entry = new JsonObject(node, "an entry of statistics in " + tree.place());
      entry.allowOnly(List.of("measure", "by"), Set.of());
      choices.addAll(
          StatisticsChoice.of(
              entry.text("measure"), node.hasNonNull("by") ? names(entry, "by") : List.of()));
    }
    return choices;
  }

  private static List<String> names(JsonObject tree, String key) {
    JsonNode list = tree.node().get(key);
    if (!list.isArray() || !list.valueStream().allMatch(JsonNode::isString)) {
      throw tree.invalid("\"" + key + "\" must be a list of fields' names");
    }
    return list.valueStream().map(JsonNode::asString).toList();
  }
}
