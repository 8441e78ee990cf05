package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The CTEs that a part of a query can name: a chain from the latest defined to the earliest. */
final class Scope {
  static final Scope EMPTY = new Scope("", null, null);

  private final String name;
  private final @Nullable ObjectNode entry;
  private final @Nullable Scope outer;
  private boolean used;

  private Scope(String name, @Nullable ObjectNode entry, @Nullable Scope outer) {
    this.name = name;
    this.entry = entry;
    this.outer = outer;
  }

  /** Adds the CTEs of the query's WITH clause. Each sees only those before it. */
  Scope inside(ObjectNode query) {
    Scope scope = this;
    for (ObjectNode added : Nodes.list(query.path("cte_map"), "map")) {
      scope = new Scope(Nodes.text(added, "key"), added, scope);
    }
    return scope;
  }

  /** Adds a recursive CTE as its own second half sees it, with no definition. */
  Scope withSelf(String self) {
    return new Scope(self, null, this);
  }

  /** The link of the CTE that the table reference names, or null. */
  @Nullable Scope find(JsonNode table) {
    String schema = Tables.isNamed(table) && outer != null ? Tables.schema(table) : "none";
    for (Scope link = this; link.outer != null; link = link.outer) {
      boolean reachable = schema.isEmpty() || (schema.equals("recurring") && link.entry == null);
      if (reachable && Nodes.sameName(link.name, Tables.name(table))) {
        return link;
      }
    }
    return null;
  }

  /** The dataset that the table reference names, or null. */
  @Nullable Schema dataset(JsonNode table, List<Schema> datasets) {
    return find(table) == null ? Tables.dataset(table, datasets) : null;
  }

  /** A query that stands for a table, and what it can name. */
  record Definition(ObjectNode query, Scope scope) {}

  /** That of a subquery or a CTE. Null for another table, or one that is sampled or renamed. */
  @Nullable Definition definition(JsonNode table) {
    Scope cte = find(table);
    JsonNode value = cte == null || cte.entry == null ? table : cte.entry.path("value");
    JsonNode query = cte == null ? table.path("subquery").path("node") : value.path("query_node");
    return query instanceof ObjectNode found && Tables.isUnchanged(table) && !value.has("aliases")
        ? new Definition(found, cte == null ? this : cte.outer())
        : null;
  }

  /**
   * The CTEs that a part of a query needs, earliest first, or null if no one WITH can hold them.
   */
  @Nullable List<ObjectNode> ctesOf(ObjectNode part) {
    Set<Scope> needed = new HashSet<>();
    addNamed(part, needed);
    List<ObjectNode> entries = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Scope link = this; link.outer != null; link = link.outer) {
      ObjectNode entry = link.entry;
      if (needed.contains(link)) {
        if (entry == null || !names.add(Nodes.lower(link.name))) {
          return null;
        }
        entries.addFirst(entry);
        link.outer().addNamed(entry, needed);
      }
    }
    return entries;
  }

  private void addNamed(ObjectNode part, Set<Scope> needed) {
    Nodes.visit(part, node -> Optional.ofNullable(find(node)).ifPresent(needed::add));
  }

  /** What this CTE's definition can name. */
  Scope outer() {
    return Objects.requireNonNull(outer);
  }

  void markUsed() {
    used = true;
  }

  boolean isUsed() {
    return used;
  }
}
