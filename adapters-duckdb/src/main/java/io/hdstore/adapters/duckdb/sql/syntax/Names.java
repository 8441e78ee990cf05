package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.domain.schema.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the names in one query can mean: its tables' columns, its aliases, and then those outside.
 */
final class Names {
  private final @Nullable Names outer;
  private final Map<String, Heading> ctes = new HashMap<>();
  private final Map<String, Heading> tables = new LinkedHashMap<>();
  private final Map<String, Meaning> aliases = new HashMap<>();
  private final Map<String, Optional<Field>> aliasFields = new HashMap<>();
  private final IdentityHashMap<Heading, Place> places = new IdentityHashMap<>();
  private boolean aliasesCompete;

  /** A dataset's reference in the tree, and the SELECT that reads from it. */
  record Place(ObjectNode table, ObjectNode select) {}

  /**
   * The field whose values a name gives unchanged.
   *
   * @param place null unless the name is that of the field itself, in a dataset of a FROM clause
   */
  record Origin(Field field, @Nullable Place place) {}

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

  /** Notes that a heading is that of a dataset, which its query reads as it is. */
  void addPlace(Heading heading, Place place) {
    places.put(heading, place);
  }

  void addAlias(String name, Meaning meaning, @Nullable Field field) {
    aliasFields.put(Nodes.lower(name), Optional.ofNullable(field));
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

  boolean knowsColumn(String name) {
    return tables.values().stream().anyMatch(table -> table.find(name) != null);
  }

  boolean hasJoin() {
    return tables.size() > 1;
  }

  Meaning meaning(List<String> path) {
    Meaning own = path.size() == 1 ? bare(path.getFirst()) : qualified(path);
    return own != null ? own : outer == null ? Meaning.UNKNOWN : outer.meaning(path);
  }

  /** Null in doubt. */
  @Nullable Origin origin(List<String> path) {
    if (path.isEmpty() || path.size() > 2) {
      return null;
    }
    Collection<Heading> searched =
        path.size() == 1
            ? tables.values()
            : Optional.ofNullable(tables.get(Nodes.lower(path.getFirst()))).stream().toList();
    List<Optional<Field>> found = new ArrayList<>();
    Place place = null;
    for (Heading table : searched) {
      for (Heading.Entry column : table.columns()) {
        if (Nodes.sameName(column.name(), path.getLast())) {
          found.add(Optional.ofNullable(column.field()));
          place = found.size() == 1 ? places.get(table) : null;
        }
      }
    }
    if (found.isEmpty() && !searched.stream().allMatch(Heading::complete)) {
      return null;
    }
    Optional<Field> alias = path.size() == 1 ? aliasFields.get(Nodes.lower(path.getFirst())) : null;
    if (alias != null && (found.isEmpty() || aliasesCompete)) {
      found.add(alias);
    }
    if (found.isEmpty()) {
      return outer == null ? null : outer.origin(path);
    }
    Field field = Set.copyOf(found).size() == 1 ? found.getFirst().orElse(null) : null;
    return field == null ? null : new Origin(field, place);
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

  boolean isComplete() {
    return tables.values().stream().allMatch(Heading::complete);
  }
}
