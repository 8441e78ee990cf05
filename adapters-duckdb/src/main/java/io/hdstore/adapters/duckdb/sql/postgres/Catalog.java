package io.hdstore.adapters.duckdb.sql.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.application.sql.SessionState;
import io.hdstore.application.sql.SqlEngine.Request;
import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.domain.schema.Schema;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** What one statement sees: the datasets that its identity may read, its user and its settings. */
final class Catalog {
  static final long DATABASE = 5;
  static final long OWNER = 10;
  static final long SYSTEM_SCHEMA = 11;
  static final long TABLESPACE = 1663;
  static final Map<String, Long> SCHEMAS =
      new TreeMap<>(
          Map.of(
              CatalogTable.PG_CATALOG,
              SYSTEM_SCHEMA,
              Tables.SCHEMA,
              2200L,
              CatalogTable.INFORMATION_SCHEMA,
              13_000L));

  /** Nobody who connects owns anything, as nobody can change it with SQL. */
  static final String OWNER_NAME = "hdstore";

  private static final long USER = 16_383;
  private static final long FIRST_DATASET = 16_384;

  private final Request request;
  private final Identifiers identifiers;
  private final Map<String, String> settings;
  private final Map<Long, Relation> relations = new LinkedHashMap<>();

  Catalog(Request request, Identifiers identifiers) {
    this.request = request;
    this.identifiers = identifiers;
    this.settings = request.session().settings();
  }

  List<Schema> datasets() {
    return FlowDatasets.withView(request.datasets());
  }

  SessionState session() {
    return request.session();
  }

  Identifiers identifiers() {
    return identifiers;
  }

  /** As they were when the statement began. */
  Map<String, String> settings() {
    return settings;
  }

  Map<String, Long> roles() {
    Map<String, Long> roles = new TreeMap<>(Map.of(OWNER_NAME, OWNER));
    roles.putIfAbsent(session().user(), USER);
    return roles;
  }

  /** By their IDs. */
  synchronized Map<Long, Relation> relations() {
    if (relations.isEmpty()) {
      datasets().stream().sorted(Comparator.comparing(Schema::id)).forEach(this::add);
      CatalogTable.all().forEach(table -> relations.put(table.oid(), Relation.of(table)));
    }
    return relations;
  }

  /** The relation that a name such as {@code public."Flows"} stands for. */
  @Nullable Relation relationNamed(String text) {
    List<String> path = Identifiers.parse(text);
    String schema = path.size() > 1 ? path.get(path.size() - 2) : "";
    return relations().values().stream()
        .filter(
            relation -> schema.isEmpty() ? relation.isVisible() : relation.schema().equals(schema))
        .filter(relation -> relation.name().equalsIgnoreCase(path.getLast()))
        .findFirst()
        .orElse(null);
  }

  /**
   * Clients ask for an ID in one statement and use it in the next. A hash of the name outlives
   * changes to other datasets, and tells nothing about those that the user may not see.
   */
  private void add(Schema dataset) {
    CRC32 hash = new CRC32();
    hash.update(dataset.id().getBytes(UTF_8));
    long oid = FIRST_DATASET + (hash.getValue() >>> 2);
    while (relations.containsKey(oid)) {
      oid++;
    }
    relations.put(oid, Relation.of(oid, dataset));
  }
}
