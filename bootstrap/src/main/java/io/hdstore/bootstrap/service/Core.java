package io.hdstore.bootstrap.service;

import io.hdstore.adapters.duckdb.files.LocalFileReader;
import io.hdstore.adapters.duckdb.sql.DuckDbEngine;
import io.hdstore.adapters.storage.FolderStore;
import io.hdstore.application.dispatch.LocalResults;
import io.hdstore.application.load.FileLoader;
import io.hdstore.application.load.Loader;
import io.hdstore.application.proxy.LocalProxy;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.scan.Scanner;
import io.hdstore.application.sql.SqlService;
import io.hdstore.application.sql.SqlSessions;
import io.hdstore.application.sql.SqlSettings;
import io.hdstore.application.store.StoreStatus;
import io.hdstore.bootstrap.settings.Settings;
import java.nio.file.Path;
import java.time.Clock;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.springframework.util.FileSystemUtils;

/** The store, the proxy, SQL and the loader on one data folder, with no listeners. */
public final class Core implements AutoCloseable {
  private final Resources resources = new Resources();
  private final Path scratch;
  private final ThreadPoolExecutor executor;
  private final FolderStore store;
  private final Proxy proxy;
  private final SqlService sql;
  private final Loader loader;

  /** Opens the folder, which this process then owns until it closes the core. */
  public static Core open(Path folder, Settings settings) {
    return new Core(folder, settings, UnaryOperator.identity(), UnaryOperator.identity());
  }

  Core(
      Path folder,
      Settings settings,
      UnaryOperator<Proxy> aroundProxy,
      UnaryOperator<SqlService> aroundSql) {
    settings.refuseClusterSettings();
    scratch = folder.resolve("hdstore.scratch");
    var sqlSettings =
        new SqlSettings(
            settings.queryTimeout(),
            settings.queryMemory(),
            settings.pushdown(),
            settings.summaries(),
            scratch,
            settings.lookback(),
            settings.maxRows(),
            settings.queryWeight());
    int cores = Runtime.getRuntime().availableProcessors();
    try {
      executor =
          resources.add(
              new ThreadPoolExecutor(
                  cores, cores, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), threads("work")));
      store = resources.add(FolderStore.open(folder, executor, settings.indexCache()));
      clearScratch();
      resources.add(this::clearScratch);
      var results = new LocalResults();
      var scanner = new Scanner(executor, cores, System::nanoTime);
      proxy = aroundProxy.apply(LocalProxy.over(store, scanner, results));
      var engine = resources.add(new DuckDbEngine(sqlSettings, settings.geoFiles(), executor));
      sql =
          aroundSql.apply(
              new SqlSessions(proxy, results, engine, sqlSettings, Clock.systemUTC(), timer()));
      loader =
          new FileLoader(
              proxy, results, new LocalFileReader(), executor, settings.timeIndexInterval());
    } catch (RuntimeException e) {
      resources.close();
      throw e;
    }
  }

  public Proxy proxy() {
    return proxy;
  }

  public SqlService sql() {
    return sql;
  }

  public Loader loader() {
    return loader;
  }

  @Override
  public void close() {
    resources.close();
  }

  StoreStatus storeStatus() {
    return store.status();
  }

  /** Where uploads wait and queries spill. Nothing in it outlives the core. */
  Path scratch() {
    return scratch;
  }

  /** Whether a scan, a load or a merge is using the other cores. */
  boolean isBusy() {
    return executor.getActiveCount() > 0;
  }

  long tasksStarted() {
    return executor.getTaskCount();
  }

  private void clearScratch() {
    FileSystemUtils.deleteRecursively(scratch.toFile());
  }

  private ScheduledExecutorService timer() {
    var timer = new ScheduledThreadPoolExecutor(1, threads("timer"));
    timer.setRemoveOnCancelPolicy(true);
    timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    return resources.add(timer);
  }

  private static ThreadFactory threads(String purpose) {
    return Thread.ofPlatform().daemon().name(purpose + "-", 0).factory();
  }
}
