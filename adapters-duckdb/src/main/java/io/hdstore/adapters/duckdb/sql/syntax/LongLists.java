package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.application.sql.Lexer;
import io.hdstore.application.sql.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keeps long {@code IN} lists of plain literals from DuckDB's parser, which takes tens of
 * microseconds for each value. One string stands in for each list until the statement is parsed.
 */
final class LongLists {
  static final int MIN_VALUES = 64;

  /** No statement can guess it, so no string of a user's is taken for a list. */
  private static final String MARK = UUID.randomUUID() + ":";

  /** Equal lists share a stand-in, because the parser merges equal grouping keys. */
  private final Map<List<Literal>, String> standIns = new HashMap<>();

  private final StringBuilder shortened = new StringBuilder();

  private record Literal(String kind, String text) {}

  LongLists(String text) {
    Lexer lexer = new Lexer(text);
    int copied = 0;
    boolean afterIn = false;
    for (Token token = lexer.next(); token != null; token = lexer.next()) {
      if (afterIn && token.is("(")) {
        List<Literal> values = new ArrayList<>();
        Token closing = readList(lexer, values);
        if (closing != null && values.size() >= MIN_VALUES) {
          String standIn = standIns.computeIfAbsent(values, _ -> MARK + standIns.size());
          shortened.append(text, copied, token.end()).append('\'').append(standIn).append('\'');
          copied = closing.start();
        }
      }
      afterIn = token.is("IN");
    }
    shortened.append(text, copied, text.length());
  }

  boolean isEmpty() {
    return standIns.isEmpty();
  }

  String shortenedText() {
    return shortened.toString();
  }

  /**
   * Puts the lists into the shortened text's tree. Returns false, and spoils the tree, if one
   * belongs to something other than the IN operator, such as a PIVOT.
   */
  boolean restore(ObjectNode query) {
    Map<String, List<Literal>> lists = new HashMap<>();
    standIns.forEach((values, standIn) -> lists.put(standIn, values));
    IdentityHashMap<ObjectNode, List<Literal>> tests = new IdentityHashMap<>();
    for (ObjectNode node : Nodes.all(query)) {
      List<Literal> values = lists.get(Nodes.literalText(node.path("children").path(1)));
      if (values != null && Nodes.hasType(node, "COMPARE_IN")) {
        node.withArrayProperty("children").remove(1);
        tests.put(node, values);
      }
    }
    if (query.toString().contains(MARK)) {
      return false;
    }
    tests.forEach(
        (test, values) -> {
          ArrayNode operands = test.withArrayProperty("children");
          values.forEach(value -> operands.add(Build.literal(value.kind(), value.text())));
        });
    return true;
  }

  /** Gives the closing bracket, or null on meeting anything but literals and commas. */
  private static @Nullable Token readList(Lexer lexer, List<Literal> values) {
    Token token;
    do {
      token = lexer.next();
      boolean negative = token != null && token.is("-");
      token = negative ? lexer.next() : token;
      String kind = token == null ? "" : Shape.kind(token);
      if (token == null || kind.isEmpty() || (negative && token.type() != Token.Type.NUMBER)) {
        return null;
      }
      values.add(new Literal(kind, negative ? "-" + token.value() : token.value()));
      token = lexer.next();
    } while (token != null && token.is(","));
    return token != null && token.is(")") ? token : null;
  }
}
