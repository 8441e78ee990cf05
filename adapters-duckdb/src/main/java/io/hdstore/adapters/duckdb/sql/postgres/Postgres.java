package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.adapters.duckdb.sql.runtime.DuckDb;
import io.hdstore.adapters.duckdb.sql.runtime.Feed;
import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.application.sql.SqlEngine.Request;
import io.hdstore.domain.query.QueryLifecycle;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Lets queries use PostgreSQL's catalog, functions and types. Many threads may use it at once. */
public final class Postgres {
  private final Snippets snippets;
  private final Identifiers identifiers;

  public Postgres(DuckDb duckDb) {
    snippets = new Snippets(duckDb);
    identifiers = new Identifiers(duckDb);
  }

  /** What is left to do for a query once its parameters are bound. */
  public final class Reading {
    private final ObjectNode query;
    private final Request request;
    private final @Nullable Survey survey;

    private Reading(ObjectNode query, Request request, @Nullable Survey survey) {
      this.query = query;
      this.request = request;
      this.survey = survey;
    }

    /** Whether it asks about the server and reads no dataset. */
    public boolean readsOnlyCatalog() {
      return survey != null && survey.readsOnlyCatalog();
    }

    /** Changes the tree, which can then be run until the lifecycle ends. */
    public void rewrite(QueryLifecycle lifecycle) {
      if (survey != null) {
        Calls calls = new Calls(snippets, new Catalog(request, identifiers), lifecycle);
        new Rewriting(snippets, survey, calls).apply(query);
      }
    }
  }

  /** Makes the tables of function names, which the first query would otherwise wait for. */
  public static void load() {
    Survey.mayConcern(Build.call("abs"));
  }

  /** Looks at a query as the user wrote it, and names those columns that PostgreSQL would. */
  public Reading read(ObjectNode query, Request request) {
    if (!Nodes.contains(query, Survey::mayConcern)) {
      return new Reading(query, request, null);
    }
    Survey survey = new Survey(query, request.datasets());
    ColumnNames.give(query, survey, request.text());
    return new Reading(query, request, survey);
  }

  /** The rows for a table reference that the rewriting made, or null for any other. */
  public @Nullable Feed feed(JsonNode reference, Request request) {
    String[] path = Tables.name(reference).split("\\.", -1);
    boolean isOurs = path.length == 2 && Tables.schema(reference).equals(Sources.FEEDS);
    CatalogTable table = isOurs ? CatalogTable.named(path[0], path[1]) : null;
    return table == null ? null : new CatalogFeed(table, new Catalog(request, identifiers));
  }
}
