package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The types such as {@code regclass}, whose value is an ID that is written as a name. In DuckDB
 * they are the ID, and the rewriting asks for the name wherever one is shown.
 */
enum Reference {
  REGCLASS,
  REGTYPE,
  REGNAMESPACE,
  REGROLE,
  REGPROC;

  private static final Pattern NUMBER = Pattern.compile("[0-9]{1,10}");

  static @Nullable Reference named(String type) {
    return Stream.of(values())
        .filter(each -> each.typeName().equals(type))
        .findFirst()
        .orElse(null);
  }

  String typeName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The ID that a number or a name stands for. */
  long require(Catalog catalog, String text) {
    Long oid = NUMBER.matcher(text).matches() ? Long.valueOf(text) : find(catalog, text);
    if (oid == null) {
      throw new HdException(
          this == REGCLASS ? ErrorCode.UNKNOWN_DATASET : ErrorCode.EVALUATION_FAILED,
          "There is no " + typeName() + " \"" + text + "\"");
    }
    return oid;
  }

  @Nullable Long find(Catalog catalog, String name) {
    return switch (this) {
      case REGCLASS -> {
        Relation relation = catalog.relationNamed(name);
        yield relation == null ? null : Long.valueOf(relation.oid());
      }
      case REGTYPE -> Types.named(name);
      case REGNAMESPACE, REGROLE, REGPROC -> ids(catalog).get(Identifiers.parse(name).getLast());
    };
  }

  /** An ID that stands for nothing is shown as it is. */
  String show(Catalog catalog, long oid) {
    String name =
        switch (this) {
          case REGCLASS -> {
            Relation relation = catalog.relations().get(oid);
            yield relation == null
                ? null
                : (relation.isVisible() ? "" : relation.schema() + ".")
                    + catalog.identifiers().quote(relation.name());
          }
          case REGTYPE -> Types.format(oid, -1);
          case REGNAMESPACE, REGROLE, REGPROC ->
              plainName(catalog, oid).map(catalog.identifiers()::quote).orElse(null);
        };
    return name != null ? name : oid == 0 ? "-" : Long.toString(oid);
  }

  Optional<String> plainName(Catalog catalog, long oid) {
    return ids(catalog).entrySet().stream()
        .filter(entry -> entry.getValue() == oid)
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private Map<String, Long> ids(Catalog catalog) {
    return this == REGROLE ? catalog.roles() : this == REGPROC ? Types.routines() : Catalog.SCHEMAS;
  }
}
