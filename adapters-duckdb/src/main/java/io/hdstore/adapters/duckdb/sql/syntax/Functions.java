package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.adapters.duckdb.sql.runtime.Cursor;
import io.hdstore.adapters.duckdb.sql.runtime.DuckDb;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.value.Kind;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What DuckDB's catalog says about its functions. It is read when first needed. */
public final class Functions {
  private static final String LISTING =
      """
      SELECT DISTINCT lower(function_name), coalesce(macro_definition, ''), CASE
        WHEN function_type = 'macro' THEN 'PURE'
        WHEN function_type <> 'scalar' THEN 'AGGREGATE'
        WHEN stability = 'CONSISTENT' THEN 'PURE' ELSE 'UNSTABLE' END, coalesce(stability, '')
      FROM duckdb_functions() WHERE function_type IN ('scalar', 'macro', 'aggregate')
      """;
  private static final Pattern CALL = Pattern.compile("(\\w+)\"?\\(");
  private static final Pattern UNSTABLE_BODY = Pattern.compile("(?i)\\bselect\\b|\\bcurrent_");

  private final DuckDb duckDb;
  private final Set<String> volatiles = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Map<String, Nature> natures;

  /** From the most predictable to the least. */
  public enum Nature {
    /** One value for each row, which depends only on the arguments. */
    PURE,
    AGGREGATE,
    /** Anything else, such as {@code random} or {@code unnest}. */
    UNSTABLE
  }

  public Functions(DuckDb duckDb) {
    this.duckDb = duckDb;
  }

  public Nature nature(String name) {
    Map<String, Nature> known = natures;
    return (known == null ? load() : known).getOrDefault(name, Nature.UNSTABLE);
  }

  /** Whether two equal calls in one statement may differ, as those of {@code random} do. */
  boolean isVolatile(String name) {
    return nature(name) == Nature.UNSTABLE && volatiles.contains(name);
  }

  /** Whether the expression gives one value for each row, which depends only on that row. */
  public boolean isPure(JsonNode expression) {
    return !Nodes.contains(expression, this::isImpure);
  }

  /** Whether this node itself keeps an expression from being pure. */
  public boolean isImpure(JsonNode node) {
    return switch (Nodes.text(node, "class")) {
      case "FUNCTION" -> nature(Nodes.function(node)) != Nature.PURE;
      case "WINDOW", "SUBQUERY" -> true;
      default -> false;
    };
  }

  private synchronized Map<String, Nature> load() {
    Map<String, Nature> known = natures;
    if (known != null) {
      return known;
    }
    Map<String, Nature> found = new HashMap<>();
    List<Map.Entry<String, String>> macros = new ArrayList<>();
    QueryLifecycle lifecycle = new QueryLifecycle();
    try (Cursor cursor = duckDb.prepare(LISTING, List.of(), ZoneOffset.UTC)) {
      for (Rows rows = cursor.next(lifecycle); rows != null; rows = cursor.next(lifecycle)) {
        for (int row = 0; row < rows.size(); row++) {
          worsen(found, cell(rows, 0, row), Nature.valueOf(cell(rows, 2, row)));
          if (cell(rows, 3, row).equals("VOLATILE")) {
            volatiles.add(cell(rows, 0, row));
          }
          if (!cell(rows, 1, row).isEmpty()) {
            macros.add(Map.entry(cell(rows, 0, row), cell(rows, 1, row)));
          }
        }
      }
    }
    inheritFromBodies(found, macros);
    natures = found;
    return found;
  }

  /** A macro is as unpredictable as anything that it calls. */
  private static void inheritFromBodies(
      Map<String, Nature> found, List<Map.Entry<String, String>> macros) {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Map.Entry<String, String> macro : macros) {
        if (UNSTABLE_BODY.matcher(macro.getValue()).find()) {
          changed |= worsen(found, macro.getKey(), Nature.UNSTABLE);
        }
        for (Matcher call = CALL.matcher(macro.getValue()); call.find(); ) {
          String name = Nodes.lower(call.group(1));
          Nature called =
              name.equals("unnest") ? Nature.UNSTABLE : found.getOrDefault(name, Nature.PURE);
          changed |= worsen(found, macro.getKey(), called);
        }
      }
    }
  }

  private static boolean worsen(Map<String, Nature> found, String name, Nature nature) {
    Nature before = found.get(name);
    boolean worse = before == null || nature.compareTo(before) > 0;
    if (worse) {
      found.put(name, nature);
    }
    return worse;
  }

  private static String cell(Rows rows, int column, int row) {
    return String.valueOf(Columns.value(rows.column(column), Kind.BYTES, row));
  }
}
