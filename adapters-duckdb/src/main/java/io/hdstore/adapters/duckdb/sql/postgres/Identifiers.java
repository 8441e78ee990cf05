package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.adapters.duckdb.sql.runtime.Cursor;
import io.hdstore.adapters.duckdb.sql.runtime.DuckDb;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.application.sql.Quote;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.value.Kind;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes names as SQL does. */
final class Identifiers {
  private static final String LISTING =
      "SELECT keyword_name, keyword_category FROM duckdb_keywords()";
  private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");
  private static final Pattern PART =
      Pattern.compile("\\G\\s*+(?:\"((?:[^\"]++|\"\")++)\"|([^\\s.\"]++))\\s*+(?:\\.(?!\\z)|\\z)");

  private final DuckDb duckDb;
  private final Map<String, String> keywords = new TreeMap<>();

  Identifiers(DuckDb duckDb) {
    this.duckDb = duckDb;
  }

  /** The parts of a qualified name. */
  static List<String> parse(String text) {
    List<String> parts = new ArrayList<>();
    int end = 0;
    for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
      parts.add(
          part.group(1) == null ? Nodes.lower(part.group(2)) : part.group(1).replace("\"\"", "\""));
    }
    if (parts.isEmpty() || end < text.length()) {
      throw new HdException(ErrorCode.EVALUATION_FAILED, "\"" + text + "\" is not a valid name");
    }
    return parts;
  }

  /** The name, in quotes if it needs them. */
  String quote(String name) {
    boolean plain =
        PLAIN.matcher(name).matches()
            && keywords().getOrDefault(name, "unreserved").equals("unreserved");
    return plain ? name : Quote.name(name);
  }

  /** The category of each keyword of the grammar that we really parse, which is DuckDB's. */
  synchronized Map<String, String> keywords() {
    if (keywords.isEmpty()) {
      Map<String, String> found = new HashMap<>();
      QueryLifecycle lifecycle = new QueryLifecycle();
      try (Cursor cursor = duckDb.prepare(LISTING, List.of(), ZoneOffset.UTC)) {
        for (Rows rows = cursor.next(lifecycle); rows != null; rows = cursor.next(lifecycle)) {
          for (int row = 0; row < rows.size(); row++) {
            found.put(
                String.valueOf(Columns.value(rows.column(0), Kind.BYTES, row)),
                String.valueOf(Columns.value(rows.column(1), Kind.BYTES, row)));
          }
        }
      }
      keywords.putAll(found);
    }
    return keywords;
  }
}
