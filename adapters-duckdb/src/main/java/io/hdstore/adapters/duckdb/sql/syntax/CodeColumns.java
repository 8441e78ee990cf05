package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The codes of an enumerated field, as one more column of its table. Only the query that asks for
 * them has that column, and its stars leave it out.
 */
public final class CodeColumns {
  /** No field's name holds a control character. */
  private static final String SUFFIX = "\tas a number";

  /** The member of a table reference that lists its extra columns. DuckDB ignores it. */
  private static final String MEMBER = "code_columns";

  private CodeColumns() {}

  /** The codes that have this name, or null. They are the same stored column, with no labels. */
  public static @Nullable Field named(String name, Schema dataset) {
    if (name.endsWith(SUFFIX)) {
      for (Field field : dataset.shownFields()) {
        if (field.mapping() instanceof Enumeration && Nodes.sameName(field.name() + SUFFIX, name)) {
          return new Field(field.id(), field.name() + SUFFIX, field.type(), field.nullable());
        }
      }
    }
    return null;
  }

  /** The extra columns of a table reference. */
  public static List<Field> of(JsonNode table, Schema dataset) {
    return Nodes.strings(table, MEMBER).stream()
        .map(name -> Objects.requireNonNull(named(name, dataset)))
        .toList();
  }

  /** Every column of a table reference. */
  public static List<Field> fieldsOf(JsonNode table, Schema dataset) {
    return Stream.concat(dataset.shownFields().stream(), of(table, dataset).stream()).toList();
  }

  /** Gives one reference the extra columns of another. */
  public static void copy(JsonNode from, ObjectNode to) {
    Nodes.strings(from, MEMBER).forEach(name -> addOnce(to, MEMBER, name));
  }

  /** Turns a reference to a field into one to its codes, and returns whether it could. */
  static boolean refer(ObjectNode reference, Field field, Names.Place place) {
    String label = Tables.label(place.table());
    List<ObjectNode> items = Nodes.list(place.select(), "select_list");
    if (Nodes.contains(place.select(), node -> seesEveryColumn(node, label))
        || items.stream().anyMatch(item -> Selects.expands(item) && !Nodes.is(item, "STAR"))) {
      return false;
    }
    String name = field.name() + SUFFIX;
    Build.replace(reference, Build.column(label, name));
    addOnce(place.table(), MEMBER, name);
    for (ObjectNode item : items) {
      String relation = Nodes.text(item, "relation_name");
      if (Nodes.is(item, "STAR") && (relation.isEmpty() || Nodes.sameName(relation, label))) {
        addOnce(item, "exclude_list", name);
      }
    }
    return true;
  }

  /** Whether one more column might change what the node means, or no star could exclude it. */
  private static boolean seesEveryColumn(JsonNode node, String label) {
    return Nodes.is(node, "POSITIONAL_REFERENCE")
        || (Nodes.flag(node, "columns") && !Selects.isAll(node))
        || Nodes.text(node, "ref_type").equals("NATURAL")
        || Set.of("SEMI", "ANTI").contains(Nodes.text(node, "join_type"))
        || Nodes.sameName(Nodes.bareName(node), label);
  }

  private static void addOnce(ObjectNode node, String member, String name) {
    if (!Nodes.strings(node, member).contains(name)) {
      node.withArrayProperty(member).add(name);
    }
  }
}
