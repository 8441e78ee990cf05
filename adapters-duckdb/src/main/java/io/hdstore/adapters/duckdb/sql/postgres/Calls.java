package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.adapters.duckdb.sql.runtime.Callbacks;
import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Puts the value of a {@link Routine} in the place of its call, or a call back to Java. */
final class Calls {
  private static final Set<String> PLAIN_LITERALS =
      Set.of("STRING", "INTEGER", "BOOLEAN", "NULL_LITERAL");

  private final Snippets snippets;
  private final Catalog catalog;
  private final QueryLifecycle lifecycle;

  /** One number for each routine, so that GROUP BY can tell that two calls are the same. */
  private final Map<Routine, Long> lent = new HashMap<>();

  Calls(Snippets snippets, Catalog catalog, QueryLifecycle lifecycle) {
    this.snippets = snippets;
    this.catalog = catalog;
    this.lifecycle = lifecycle;
  }

  ObjectNode of(String name, List<ObjectNode> arguments) {
    return of(name, Objects.requireNonNull(Routines.named(name)), arguments);
  }

  ObjectNode of(String name, Routine routine, List<ObjectNode> arguments) {
    if (arguments.size() < routine.least() || arguments.size() > routine.most()) {
      throw new HdException(
          ErrorCode.INVALID_STATEMENT,
          "The function " + name + " does not take " + arguments.size() + " arguments");
    }
    boolean hasEffect = name.equals(Routines.SET_CONFIG);
    if (!hasEffect && arguments.stream().allMatch(Calls::isLiteral)) {
      return value(routine, arguments);
    }
    ObjectNode text = callBack(routine, arguments, hasEffect);
    return snippets.cast(
        routine.result().equals(Routine.TEXTS) ? snippets.cast(text, "JSON") : text,
        routine.result());
  }

  private ObjectNode value(Routine routine, List<ObjectNode> arguments) {
    List<@Nullable String> texts = new ArrayList<>();
    for (ObjectNode argument : arguments) {
      ObjectNode literal = Casts.withoutTextCast(argument);
      texts.add(
          Nodes.literalKind(literal).equals("NULL_LITERAL") ? null : Nodes.literalText(literal));
    }
    Object value = routine.value(catalog, texts);
    if (value instanceof List<?> members) {
      // Written out, its length is known, which spares drivers' lookups of types a worker.
      return Build.call(
          "list_value",
          members.stream().map(it -> Build.string(it.toString())).toArray(ObjectNode[]::new));
    }
    return snippets.cast(
        value == null ? Build.nullLiteral() : Build.string(value.toString()), routine.result());
  }

  /** DuckDB evaluates a constant call early, even for no row, unless it depends on random(). */
  private ObjectNode callBack(Routine routine, List<ObjectNode> arguments, boolean hasEffect) {
    // Reading the keywords takes an instance, which a thread inside DuckDB should not wait for.
    catalog.identifiers().keywords();
    ObjectNode key =
        Build.integer(
            lent.computeIfAbsent(
                routine, _ -> Callbacks.lend(texts -> routine.apply(catalog, texts), lifecycle)));
    ObjectNode texts =
        Build.call(
            "json_array",
            arguments.stream()
                .map(each -> Build.cast(each, SqlType.Name.TEXT))
                .toArray(ObjectNode[]::new));
    String form = hasEffect ? "($1 + floor(random())::BIGINT, $2::VARCHAR)" : "($1, $2::VARCHAR)";
    return snippets.expression(Callbacks.FUNCTION + form, List.of(key, texts));
  }

  private static boolean isLiteral(ObjectNode argument) {
    return PLAIN_LITERALS.contains(Nodes.literalKind(Casts.withoutTextCast(argument)));
  }
}
