package io.hdstore.adapters.duckdb.sql.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the names in one query can mean: its tables' columns, its aliases, and then those outside.
 */
final class Names {
  private final @Nullable Names outer;
  private final Map<String, Heading> ctes = new HashMap<>();
  private final Map<String, Heading> tables = new LinkedHashMap<>();
  private final Map<String, Meaning> aliases = new HashMap<>();
  private boolean aliasesCompete;

  Names(@Nullable Names outer) {
    this.outer = outer;
  }

  void addCte(String name, Heading heading) {
    ctes.put(Nodes.lower(name), heading);
  }

  @Nullable Heading cte(String name) {
    Heading own = ctes.get(Nodes.lower(name));
    return own != null || outer == null ? own : outer.cte(name);
  }

  void addTable(String label, Heading heading) {
    boolean unique = !label.isEmpty() && !tables.containsKey(Nodes.lower(label));
    tables.put(unique ? Nodes.lower(label) : "\0" + tables.size(), heading);
  }

  void addAlias(String name, Meaning meaning) {
    aliases.put(Nodes.lower(name), meaning);
  }

  /**
   * After the select list, and outside aggregates, a name may mean an alias although a column has
   * it too. Returns the earlier setting.
   */
  boolean letAliasesCompete(boolean compete) {
    boolean before = aliasesCompete;
    aliasesCompete = compete;
    return before;
  }

  boolean hasJoin() {
    return tables.size() > 1;
  }

  Meaning meaning(List<String> path) {
    Meaning own = path.size() == 1 ? bare(path.getFirst()) : qualified(path);
    return own != null ? own : outer == null ? Meaning.UNKNOWN : outer.meaning(path);
  }

  /** The columns of {@code table.*}, or with no name those of {@code *}. */
  Heading star(String table) {
    if (!table.isEmpty()) {
      return tables.getOrDefault(Nodes.lower(table), Heading.UNKNOWN);
    }
    List<Heading.Entry> all = new ArrayList<>();
    tables.values().forEach(heading -> all.addAll(heading.columns()));
    return new Heading(all, tables.size() == 1 && isComplete());
  }

  private @Nullable Meaning bare(String name) {
    Meaning column = null;
    for (Heading table : tables.values()) {
      Meaning found = table.find(name);
      // Two tables share a name only in USING, which brings their columns to one type.
      column =
          found == null ? column : column == null ? found : Meaning.common(List.of(column, found));
    }
    Meaning alias = aliases.isEmpty() ? null : aliases.get(Nodes.lower(name));
    if (column == null) {
      return isComplete() ? alias : Meaning.UNKNOWN;
    }
    return aliasesCompete && alias != null && alias != column ? Meaning.UNKNOWN : column;
  }

  private @Nullable Meaning qualified(List<String> path) {
    Heading table = path.size() == 2 ? tables.get(Nodes.lower(path.getFirst())) : Heading.UNKNOWN;
    return table == null
        ? null
        : Objects.requireNonNullElse(table.find(path.getLast()), Meaning.UNKNOWN);
  }

  private boolean isComplete() {
    return tables.values().stream().allMatch(Heading::complete);
  }
}
