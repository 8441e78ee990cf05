package io.hdstore.benchmarks.workload;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One question, with placeholders for its literals.
 *
 * @param dialects its text for the engines that do not take the common one
 */
public record Query(String name, Kind kind, String text, Map<String, String> dialects) {
  /** The fifteen flow queries that the engine is tuned with. */
  public static final String FLOWS = "ipflow/queries.sql";

  public static final String MORE_FLOWS = "ipflow/more-queries.sql";
  public static final String WEB_LOGS = "weblog/queries.sql";

  public static final String DUAL_STACK = "dualstack/queries.sql";

  public enum Kind {
    SEARCH,
    DASHBOARD,
    SCAN,
    /** Gives many rows, in any order. */
    EXPORT;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static List<Query> readAll(String resource) {
    List<Query> queries = new ArrayList<>();
    for (SqlFile.Section section : SqlFile.sections(resource)) {
      if (section.kind().equals("dialect")) {
        queries.getLast().dialects().put(section.title(), section.sql());
      } else {
        String[] title = section.title().split("[ ()]+", -1);
        Kind kind = Kind.valueOf(title[1].toUpperCase(Locale.ROOT));
        queries.add(new Query(title[0], kind, section.sql(), new HashMap<>()));
      }
    }
    return queries;
  }

  /** This query with the texts that one of the same name has. */
  public Query amendedBy(List<Query> amendments) {
    for (Query other : amendments) {
      if (other.name.equals(name)) {
        Map<String, String> all = new HashMap<>(dialects);
        all.putAll(other.dialects);
        return new Query(name, kind, other.text.isEmpty() ? text : other.text, all);
      }
    }
    return this;
  }

  public String textFor(String engine) {
    return dialects.getOrDefault(engine.toLowerCase(Locale.ROOT), text);
  }
}
