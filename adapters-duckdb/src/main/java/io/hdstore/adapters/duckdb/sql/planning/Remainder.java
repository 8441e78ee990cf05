package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Something that a scan leaves to DuckDB. */
sealed interface Remainder {
  record Condition(ObjectNode syntax) implements Remainder {}

  /** A condition that also tests another table, so that no scan could enforce it. */
  record Joining(ObjectNode syntax) implements Remainder {}

  record Clause(String name) implements Remainder {}

  default String text(Syntax syntax) {
    return switch (this) {
      case Condition(ObjectNode condition) -> syntax.text(condition);
      case Joining(ObjectNode condition) -> syntax.text(condition);
      case Clause(String name) -> name;
    };
  }

  /** It copies the conditions, as planning goes on to change them. */
  static List<Remainder> of(List<ObjectNode> conditions) {
    List<Remainder> remainder = new ArrayList<>();
    conditions.forEach(condition -> remainder.add(new Condition(condition.deepCopy())));
    return remainder;
  }
}
