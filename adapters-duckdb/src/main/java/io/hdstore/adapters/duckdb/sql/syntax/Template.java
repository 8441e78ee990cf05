package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.application.sql.Token;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The parse tree of every statement of one shape. A literal becomes a slot only if DuckDB's parse
 * has a constant of the same kind and text at its very place; any other must stay as it was.
 */
final class Template {
  private static final String START = "query_location";
  private static final String LENGTH = "query_location_length";

  private final ObjectNode query;
  private final int size;
  private final IdentityHashMap<JsonNode, Slot> slots = new IdentityHashMap<>();
  private final Map<Integer, String> fixed = new HashMap<>();

  private record Slot(int literal, String sign) {}

  Template(ObjectNode query, int size, String text, List<Token> literals) {
    this.query = query;
    this.size = size;
    Map<Long, Integer> byEnd = new HashMap<>();
    // DuckDB counts bytes, and we count characters.
    boolean placesAgree = text.chars().allMatch(c -> c < 128);
    for (int i = 0; i < literals.size(); i++) {
      fixed.put(i, literals.get(i).value());
      if (placesAgree) {
        byEnd.put((long) literals.get(i).end(), i);
      }
    }
    findSlots(query, literals, byEnd);
    slots.values().forEach(slot -> fixed.remove(slot.literal()));
    Nodes.visit(query, node -> node.remove(List.of(START, LENGTH)));
  }

  /** The length of its JSON. */
  int size() {
    return size;
  }

  boolean fits(List<Token> literals) {
    for (Map.Entry<Integer, String> literal : fixed.entrySet()) {
      if (!literals.get(literal.getKey()).value().equals(literal.getValue())) {
        return false;
      }
    }
    return true;
  }

  /** A tree that the caller may change. */
  ObjectNode fill(List<Token> literals) {
    return (ObjectNode) copy(query, literals);
  }

  private JsonNode copy(JsonNode node, List<Token> literals) {
    if (node instanceof ArrayNode) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode(node.size());
      for (JsonNode item : node) {
        array.add(copy(item, literals));
      }
      return array;
    }
    if (!(node instanceof ObjectNode)) {
      return node;
    }
    ObjectNode object = Build.object();
    for (Map.Entry<String, JsonNode> member : node.properties()) {
      object.set(member.getKey(), copy(member.getValue(), literals));
    }
    Slot slot = slots.get(node);
    return slot == null
        ? object
        : object.put("text", slot.sign().concat(literals.get(slot.literal()).value()));
  }

  /** The parser merges equal grouping keys and makes names of a pivot's values, so skip both. */
  private void findSlots(JsonNode node, List<Token> literals, Map<Long, Integer> byEnd) {
    if (Nodes.is(node, "CONSTANT")) {
      addSlot(node, node, literals, byEnd);
    } else if (Nodes.is(node, "CAST")
        && !Nodes.child(node, "child").path(START).canConvertToInt()) {
      // In DATE '2026-01-01' only the cast has a place, and it ends where the string does.
      addSlot(Nodes.child(node, "child"), node, literals, byEnd);
    }
    for (JsonNode member : node) {
      if (member.isContainer()
          && !isSameNode(member, node.get("group_expressions"))
          && !isSameNode(member, node.get("pivots"))) {
        findSlots(member, literals, byEnd);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isSameNode(JsonNode one, @Nullable JsonNode other) {
    return one == other;
  }

  private void addSlot(
      JsonNode constant, JsonNode placed, List<Token> literals, Map<Long, Integer> byEnd) {
    if (!placed.path(START).canConvertToInt() || !placed.has(LENGTH)) {
      return;
    }
    long length = placed.path(LENGTH).longValue();
    Integer index = byEnd.get(placed.path(START).longValue() + length);
    if (index == null) {
      return;
    }
    Token token = literals.get(index);
    long extra = length - (token.end() - token.start());
    String sign = extra == 1 && token.type() == Token.Type.NUMBER ? "-" : "";
    boolean samePlace =
        Nodes.is(placed, "CAST") ? token.type() == Token.Type.STRING : extra == sign.length();
    if (samePlace
        && Nodes.literalKind(constant).equals(Shape.kind(token))
        && Nodes.literalText(constant).equals(sign + token.value())) {
      slots.put(constant.required("literal"), new Slot(index, sign));
    }
  }
}
