package io.hdstore.adapters.duckdb.sql.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.interchange.postgres.PgType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table or view of {@code pg_catalog} or {@code information_schema}, as {@code tables.txt} lists
 * it.
 *
 * @param kind {@code r} for a table, {@code v} for a view
 */
record CatalogTable(String schema, String name, long oid, String kind, List<Attribute> columns) {
  static final String PG_CATALOG = "pg_catalog";
  static final String INFORMATION_SCHEMA = "information_schema";

  private static final Pattern COLUMN = Pattern.compile("(\\w+)(?::(_?)(\\w+))?(!?)");
  private static final Map<String, CatalogTable> BY_PATH = read();
  private static final Map<String, Attribute> COLUMNS =
      all().stream()
          .flatMap(table -> table.columns.stream())
          .collect(Collectors.toMap(Attribute::name, column -> column, (first, _) -> first));

  static Collection<CatalogTable> all() {
    return BY_PATH.values();
  }

  /** As in PostgreSQL, a name with no schema is looked for in {@code pg_catalog}. */
  static @Nullable CatalogTable named(String schema, String name) {
    return BY_PATH.get((schema.isEmpty() ? PG_CATALOG : schema) + "." + name);
  }

  /** A column of any table. Their names start with the table's, so a name tells the type. */
  static @Nullable Attribute column(String name) {
    return COLUMNS.get(name);
  }

  private static Map<String, CatalogTable> read() {
    Map<String, CatalogTable> tables = new LinkedHashMap<>();
    for (String paragraph : listing().replaceAll("(?m)^#.*", "").strip().split("\n\n", -1)) {
      List<String> words = List.of(paragraph.split("\\s+"));
      String[] path = words.getFirst().split("\\.", -1);
      List<Attribute> columns = words.stream().skip(3).map(CatalogTable::attribute).toList();
      tables.put(
          words.getFirst(),
          new CatalogTable(path[0], path[1], Long.parseLong(words.get(1)), words.get(2), columns));
    }
    return tables;
  }

  private static Attribute attribute(String word) {
    Matcher parts = COLUMN.matcher(word);
    if (!parts.matches()) {
      throw new IllegalStateException("Not a column: " + word);
    }
    PgType type =
        parts.group(3) == null
            ? PgType.TEXT
            : PgType.valueOf(parts.group(3).toUpperCase(Locale.ROOT));
    int oid = "_".equals(parts.group(2)) ? type.arrayOid() : type.oid();
    return new Attribute(parts.group(1), oid, -1, !parts.group(4).isEmpty(), "");
  }

  private static String listing() {
    try (InputStream in = CatalogTable.class.getResourceAsStream("tables.txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
