package io.hdstore.adapters.duckdb.sql.syntax;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Weigher;
import io.hdstore.adapters.duckdb.sql.runtime.DuckDb;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns text into parse trees and back. DuckDB does both, and takes longer for it than a small
 * query may take, so we remember its answers.
 */
public final class Syntax {
  private static final int MAX_DEPTH = 600;

  /** A tree takes about seven bytes for each character of its JSON, so under 1% of the heap. */
  private static final long CACHE_CHARACTERS =
      Math.min(4 << 20, Runtime.getRuntime().maxMemory() / 1024);

  private final DuckDb duckDb;
  private final JsonMapper json =
      new JsonMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
              .streamWriteConstraints(
                  StreamWriteConstraints.builder().maxNestingDepth(4 * MAX_DEPTH).build())
              .build());
  private final Cache<String, Template> templates =
      cache((String key, Template template) -> key.length() + template.size());
  private final Cache<String, String> texts =
      cache((String tree, String text) -> tree.length() + text.length());

  public Syntax(DuckDb duckDb) {
    this.duckDb = duckDb;
  }

  /** The tree of one query that has passed the {@link Guard}. The caller may change it. */
  public ObjectNode parse(String text) {
    // This checks the limits on the whole text, before any of it is set aside.
    Shape shape = Shape.of(text);
    ObjectNode query =
        shape.literals().size() < LongLists.MIN_VALUES ? null : parseAroundLists(text);
    return query != null ? query : parse(text, shape);
  }

  private @Nullable ObjectNode parseAroundLists(String text) {
    LongLists lists = new LongLists(text);
    if (lists.isEmpty()) {
      return null;
    }
    try {
      String shortened = lists.shortenedText();
      ObjectNode query = parse(shortened, Shape.of(shortened));
      return lists.restore(query) ? query : null;
    } catch (HdException refused) {
      // Parsing the whole text gives the error in the user's words, and at its true place.
      return null;
    }
  }

  private ObjectNode parse(String text, Shape shape) {
    Template template = templates.getIfPresent(shape.key());
    if (template == null || !template.fits(shape.literals())) {
      String tree = duckDb.parse(text);
      template = new Template(onlyQuery(tree), tree.length(), text, shape.literals());
      templates.put(shape.key(), template);
    }
    return template.fill(shape.literals());
  }

  public String render(ObjectNode query) {
    ObjectNode script = Build.object().put("error", false);
    script.putArray("statements").addObject().set("node", query);
    String tree = json.writeValueAsString(script);
    String text = texts.getIfPresent(tree);
    if (text == null) {
      text = duckDb.render(tree);
      texts.put(tree, text);
    }
    return text;
  }

  /** The expression's text, which is also the name that DuckDB gives to its column. */
  public String text(ObjectNode expression) {
    return render(Build.select(Build.unnamed(expression))).substring("SELECT ".length());
  }

  private ObjectNode onlyQuery(String tree) {
    JsonNode script;
    try {
      script = json.readTree(tree);
    } catch (StreamConstraintsException tooDeep) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED, "The statement is nested too deeply", tooDeep);
    }
    if (Nodes.flag(script, "error")) {
      throw refusal(script);
    }
    List<ObjectNode> statements = Nodes.list(script, "statements");
    if (statements.size() != 1) {
      throw new HdException(ErrorCode.INVALID_STATEMENT, "Send one statement at a time");
    }
    ObjectNode query = Nodes.child(statements.getFirst(), "node");
    Guard.check(query);
    return query;
  }

  private static HdException refusal(JsonNode error) {
    String message = Nodes.text(error, "error_message");
    if (message.startsWith("Only SELECT")) {
      return new HdException(
          ErrorCode.UNSUPPORTED_STATEMENT,
          "Only queries are supported, and a PIVOT must list its values with IN (...)");
    }
    if (message.contains("Max expression depth")) {
      return new HdException(ErrorCode.LIMIT_EXCEEDED, "The statement is nested too deeply");
    }
    String position = Nodes.text(error, "position");
    return new HdException(
        ErrorCode.INVALID_STATEMENT,
        position.isEmpty()
            ? message
            : message + " (character " + (Long.parseLong(position) + 1) + ")");
  }

  private static <V> Cache<String, V> cache(Weigher<String, V> weigher) {
    return Caffeine.newBuilder()
        .executor(Runnable::run)
        .maximumWeight(CACHE_CHARACTERS)
        .weigher(weigher)
        .build();
  }
}
