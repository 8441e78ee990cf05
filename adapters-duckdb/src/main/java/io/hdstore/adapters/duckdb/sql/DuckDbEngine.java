package io.hdstore.adapters.duckdb.sql;

import io.hdstore.adapters.duckdb.sql.geo.GeoFiles;
import io.hdstore.adapters.duckdb.sql.planning.Lookback;
import io.hdstore.adapters.duckdb.sql.planning.Plan;
import io.hdstore.adapters.duckdb.sql.planning.Planning;
import io.hdstore.adapters.duckdb.sql.planning.Tools;
import io.hdstore.adapters.duckdb.sql.postgres.Postgres;
import io.hdstore.adapters.duckdb.sql.runtime.Alarm;
import io.hdstore.adapters.duckdb.sql.runtime.Cursor;
import io.hdstore.adapters.duckdb.sql.syntax.ExportersView;
import io.hdstore.adapters.duckdb.sql.syntax.Parameters;
import io.hdstore.adapters.duckdb.sql.syntax.Preparation;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.scan.Query;
import io.hdstore.application.sql.SqlEngine;
import io.hdstore.application.sql.SqlEngine.Request;
import io.hdstore.application.sql.SqlSession.Description;
import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.application.sql.SqlSettings;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.SqlType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The SQL engine on DuckDB. */
public final class DuckDbEngine implements SqlEngine, AutoCloseable {
  private final Tools tools;
  private final Duration lookbackSpan;
  private final Duration timeout;

  public DuckDbEngine(SqlSettings settings, Executor background) {
    this(settings, List.of(), background);
  }

  /**
   * @param geoFiles in MaxMind's format, for countries and autonomous systems
   * @param background starts DuckDB, so that the caller does not wait for it
   */
  public DuckDbEngine(SqlSettings settings, List<Path> geoFiles, Executor background) {
    tools = Tools.of(settings, new GeoFiles(geoFiles));
    lookbackSpan = settings.lookback();
    timeout = settings.timeout();
    background.execute(this::warmUp);
  }

  @Override
  public Description describe(Request request, List<@Nullable SqlType> declared) {
    int count = Math.max(declared.size(), Parameters.count(tools.syntax().parse(request.text())));
    List<@Nullable SqlType> known = new ArrayList<>(declared);
    known.addAll(Collections.nCopies(count - declared.size(), null));
    Map<String, SqlType> inferred = known.contains(null) ? infer(request, known) : Map.of();
    List<SqlType> types = new ArrayList<>();
    for (SqlType type : known) {
      String number = Integer.toString(types.size() + 1);
      types.add(type != null ? type : inferred.getOrDefault(number, SqlType.of(SqlType.Name.TEXT)));
    }
    return new Description(types, bindOnly(request, types, _ -> {}, Cursor::columns));
  }

  @Override
  public Execution execute(
      Request request, List<Parameter> parameters, Query query, QueryLifecycle lifecycle) {
    return start(request, parameters, query, lifecycle, true);
  }

  @Override
  public Execution plan(
      Request request, List<Parameter> parameters, Query query, QueryLifecycle lifecycle) {
    return start(request, parameters, query, lifecycle, false);
  }

  /** Waits for the start, as a process that exits in the middle of that could crash. */
  @Override
  public synchronized void close() {
    tools.duckDb().close();
  }

  private Execution start(
      Request request,
      List<Parameter> parameters,
      Query query,
      QueryLifecycle lifecycle,
      boolean willRun) {
    ObjectNode tree = parse(request);
    Postgres.Reading postgres = tools.postgres().read(tree, request);
    List<String> notices = new ArrayList<>(Preparation.apply(tree, tools.syntax(), request));
    if (request.text().indexOf('$') >= 0 || request.text().indexOf('?') >= 0) {
      Parameters.bind(tree, parameters);
    }
    postgres.rewrite(lifecycle);
    Request planned = postgres.readsOnlyCatalog() ? withoutPushdown(request) : request;
    Lookback lookback = new Lookback(lookbackSpan, request.now(), tree, request.session().guard());
    Planning planning =
        new Planning(tools, planned, scan -> lookback.prepare(scan, query), lifecycle, willRun);
    try {
      Plan plan = planning.plan(tree);
      notices.addAll(planning.notices(lookback));
      return switch (plan) {
        case Plan.Direct direct ->
            new PlannedExecution(
                planning, direct.columns(), notices, true, PlannedExecution.direct(direct));
        case Plan.Rewritten rewritten -> {
          Cursor cursor = prepare(rewritten, postgres, request, lifecycle);
          yield new PlannedExecution(
              planning,
              cursor.columns(),
              notices,
              false,
              RowStream.of(() -> cursor.next(lifecycle), cursor::close));
        }
      };
    } catch (RuntimeException | Error failure) {
      planning.close();
      if (planned.pushdown()
          && failure instanceof HdException known
          && known.code() == ErrorCode.INVALID_STATEMENT) {
        // Bound again over whole datasets, the error speaks of the user's columns and not of ours.
        try {
          return start(withoutPushdown(request), parameters, query, lifecycle, willRun);
        } catch (HdException again) {
          // A policy may refuse a whole dataset.
          throw again.code() == ErrorCode.FORBIDDEN ? known : again;
        }
      }
      throw failure;
    }
  }

  /** A parameter that DuckDB cannot place stays text, which adapts when its value arrives. */
  private Map<String, SqlType> infer(Request request, List<@Nullable SqlType> known) {
    try {
      Set<String> arrays = new HashSet<>();
      Map<String, SqlType> types =
          new HashMap<>(
              bindOnly(
                  request,
                  known,
                  tree -> arrays.addAll(Parameters.takeForElements(tree)),
                  Cursor::parameterTypes));
      arrays.forEach(name -> types.computeIfPresent(name, (_, element) -> SqlType.listOf(element)));
      return types;
    } catch (HdException failure) {
      if (failure.code() == ErrorCode.INVALID_STATEMENT
          || failure.code() == ErrorCode.EVALUATION_FAILED) {
        return Map.of();
      }
      throw failure;
    }
  }

  /** Most places that take text accept the sample, and the rest, such as a unit of time, a null. */
  private <T> T bindOnly(
      Request request,
      List<? extends @Nullable SqlType> types,
      Consumer<ObjectNode> change,
      Function<Cursor, T> reading) {
    try {
      return bindOnly(request, types, "0", change, reading);
    } catch (HdException refused) {
      if (refused.code() == ErrorCode.QUERY_TIMEOUT) {
        throw refused;
      }
      return bindOnly(request, types, null, change, reading);
    }
  }

  private <T> T bindOnly(
      Request request,
      List<? extends @Nullable SqlType> types,
      @Nullable String sampleText,
      Consumer<ObjectNode> change,
      Function<Cursor, T> reading) {
    ObjectNode tree = parse(request);
    Postgres.Reading postgres = tools.postgres().read(tree, request);
    Preparation.apply(tree, tools.syntax(), request);
    Parameters.bindTypes(tree, types, sampleText);
    change.accept(tree);
    QueryLifecycle lifecycle = new QueryLifecycle();
    // DuckDB evaluates constants as it binds, which may take any time.
    try (Alarm _ = new Alarm(timeout, () -> lifecycle.timeOut(timeout));
        Planning planning =
            new Planning(tools, withoutPushdown(request), _ -> new NoData(), lifecycle, false)) {
      postgres.rewrite(lifecycle);
      Plan.Rewritten plan = (Plan.Rewritten) planning.plan(tree);
      try (Cursor cursor = prepare(plan, postgres, request, lifecycle)) {
        return reading.apply(cursor);
      }
    } finally {
      lifecycle.complete();
    }
  }

  private ObjectNode parse(Request request) {
    ObjectNode tree = tools.syntax().parse(request.text());
    ExportersView.expand(tree, tools.syntax(), request.datasets());
    return tree;
  }

  private Cursor prepare(
      Plan.Rewritten plan, Postgres.Reading postgres, Request request, QueryLifecycle lifecycle) {
    Cursor cursor = plan.prepare(tools.duckDb(), request.zone(), lifecycle);
    if (postgres.readsOnlyCatalog()) {
      cursor.useCatalogTypes();
    }
    return cursor;
  }

  private static Request withoutPushdown(Request request) {
    return new Request(
        request.text(),
        request.datasets(),
        request.zone(),
        request.now(),
        false,
        request.session());
  }

  /** A failure here shows again, to someone who can see it, in the first statement. */
  private synchronized void warmUp() {
    try {
      tools.syntax().parse("SELECT 1");
      Postgres.load();
      tools.functions().nature("abs");
    } catch (HdException failure) {
      System.getLogger(DuckDbEngine.class.getName())
          .log(System.Logger.Level.DEBUG, "DuckDB did not start ahead of its first use", failure);
    }
  }

  /** Stands in for a scan while its query is only bound. */
  private static final class NoData implements PreparedScan {
    @Override
    public long rowBound() {
      return 0;
    }

    @Override
    public RowStream open() {
      throw new IllegalStateException("A query that is only bound reads no rows");
    }

    @Override
    public ScanStats stats() {
      return ScanStats.NONE;
    }
  }
}
