package io.hdstore.interchange.schema;

import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A range of a batch field's values as the keys {@code from} or {@code after}, and {@code through}
 * or {@code before}. An end with no key is open.
 */
public final class RangeJson {
  private RangeJson() {}

  public static ObjectNode put(ObjectNode tree, Range range) {
    putEnd(tree, range.includesLow() ? "from" : "after", range.low());
    putEnd(tree, range.includesHigh() ? "through" : "before", range.high());
    return tree;
  }

  private static void putEnd(ObjectNode tree, String key, @Nullable Value end) {
    if (end instanceof Value.Whole whole) {
      tree.put(key, whole.toBigInteger());
    } else if (end != null) {
      tree.put(key, end.toString());
    }
  }

  public static Range read(JsonObject tree) {
    boolean from = tree.node().has("from");
    boolean through = tree.node().has("through");
    if ((from && tree.node().has("after")) || (through && tree.node().has("before"))) {
      throw tree.invalid("a range has one lower end and one upper end");
    }
    return new Range(
        end(tree, from ? "from" : "after"),
        from,
        end(tree, through ? "through" : "before"),
        through);
  }

  private static @Nullable Value end(JsonObject tree, String key) {
    JsonNode value = tree.node().get(key);
    if (value == null) {
      return null;
    }
    return value.isIntegralNumber() && value.asBigInteger().bitLength() < 128
        ? Value.Whole.of(value.asBigInteger())
        : Value.of(tree.text(key));
  }
}
