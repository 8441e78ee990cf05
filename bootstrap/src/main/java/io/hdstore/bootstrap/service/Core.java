package io.hdstore.bootstrap.service;

import io.hdstore.adapters.dms.PolicyFile;
import io.hdstore.adapters.duckdb.files.LocalFileReader;
import io.hdstore.adapters.duckdb.sql.DuckDbEngine;
import io.hdstore.adapters.storage.FolderStore;
import io.hdstore.adapters.storage.bucket.BucketOptions;
import io.hdstore.adapters.web.health.Metrics;
import io.hdstore.application.dispatch.LocalResults;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.gather.Caller;
import io.hdstore.application.gather.Snapshots;
import io.hdstore.application.load.FileLoader;
import io.hdstore.application.load.Loader;
import io.hdstore.application.membership.Role;
import io.hdstore.application.node.HeldSnapshots;
import io.hdstore.application.policy.PolicyProxy;
import io.hdstore.application.policy.RowFilters;
import io.hdstore.application.proxy.LocalProxy;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.scan.Scanner;
import io.hdstore.application.sql.SqlEngine;
import io.hdstore.application.sql.SqlService;
import io.hdstore.application.sql.SqlSessions;
import io.hdstore.application.sql.SqlSettings;
import io.hdstore.application.store.StoreStatus;
import io.hdstore.bootstrap.cluster.Casting;
import io.hdstore.bootstrap.cluster.Loopback;
import io.hdstore.bootstrap.cluster.Roles;
import io.hdstore.bootstrap.settings.Settings;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;
import org.springframework.util.function.SingletonSupplier;

/** The store, the proxy, SQL and the loader on one data folder, with no listeners. */
public final class Core implements AutoCloseable {
  /** Two default budgets, and some room for lesser scans beside them. */
  private static final int SCANS_PERCENT_OF_HEAP = 55;

  private final Resources resources = new Resources();
  private final Path scratch;
  private final ThreadPoolExecutor executor;
  private final FolderStore store;
  private final Scanner scanner;
  private @Nullable Roles roles;
  private @Nullable Doorway doorway;

  /** What the doors use. A process that does not have the role sql has none. */
  private record Doorway(Proxy proxy, SqlService sql, Loader loader, Snapshots snapshots) {}

  /** Opens the folder, which this process then owns until it closes the core. */
  public static Core open(Path folder, Settings settings) {
    return new Core(folder, settings, Casting.ALONE, null);
  }

  /**
   * @param metrics null only for a core that serves nobody else
   */
  Core(Path folder, Settings settings, Casting casting, @Nullable Metrics metrics) {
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
      BucketOptions bucket = settings.bucket().open(/* rescues= */ metrics == null);
      store = resources.add(FolderStore.open(folder, executor, settings.indexCache(), bucket));
      clearScratch();
      resources.add(this::clearScratch);
      scanner =
          new Scanner(
              executor,
              cores,
              System::nanoTime,
              Runtime.getRuntime().maxMemory() / 100 * SCANS_PERCENT_OF_HEAP);
      var held = resources.add(new HeldSnapshots(store, HeldSnapshots.Alarms.on(timer())));
      if (metrics != null) {
        metrics.gauge(
            "hdstore.snapshots.held",
            "Snapshots that this node holds between statements",
            held::count);
      }
      // A proxy with no door starts DuckDB only if a policy has a row filter.
      Supplier<SqlEngine> engine =
          SingletonSupplier.of(
              () -> resources.add(new DuckDbEngine(sqlSettings, settings.geoFiles(), executor)));
      var filters = new RowFilters(engine, Clock.systemUTC());
      if (casting.kind() == Casting.Kind.REHEARSAL) {
        Loopback loop = resources.add(new Loopback(store, scanner));
        openDoorway(loop.proxy(), loop.results(), engine.get(), settings, sqlSettings, null);
      } else if (metrics == null || casting.equals(Casting.ALONE)) {
        var results = new LocalResults();
        Proxy proxy =
            new PolicyProxy(
                LocalProxy.over(store, scanner, results, held), new PolicyFile(folder), filters);
        openDoorway(
            metrics == null ? proxy : metrics.metered(proxy),
            results,
            engine.get(),
            settings,
            sqlSettings,
            metrics);
      } else {
        var storage = new Roles.Storage(folder, store, scanner, held);
        roles = resources.add(new Roles(casting, storage, filters, settings, metrics));
        if (casting.has(Role.SQL)) {
          openDoorway(roles.proxy(), roles.results(), engine.get(), settings, sqlSettings, metrics);
        }
      }
    } catch (RuntimeException e) {
      resources.close();
      throw e;
    }
  }

  public Proxy proxy() {
    return Objects.requireNonNull(doorway).proxy();
  }

  public SqlService sql() {
    return Objects.requireNonNull(doorway).sql();
  }

  public Loader loader() {
    return Objects.requireNonNull(doorway).loader();
  }

  @Override
  public void close() {
    resources.close();
  }

  Snapshots snapshots() {
    return Objects.requireNonNull(doorway).snapshots();
  }

  /** Empty for a process that only has its doors open. */
  Optional<Roles> roles() {
    return Optional.ofNullable(roles);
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

  /** Rises with every scan, and with every task of a load or a merge. */
  long tasksStarted() {
    return executor.getTaskCount() + scanner.scansPrepared();
  }

  private void openDoorway(
      Proxy proxy,
      ResultListener results,
      SqlEngine engine,
      Settings settings,
      SqlSettings sqlSettings,
      @Nullable Metrics metrics) {
    SqlService sql =
        new SqlSessions(proxy, results, engine, sqlSettings, Clock.systemUTC(), timer());
    doorway =
        new Doorway(
            proxy,
            metrics == null ? sql : metrics.metered(sql),
            new FileLoader(
                proxy, results, new LocalFileReader(), executor, settings.timeIndexInterval()),
            new Snapshots(new Caller(proxy, results)));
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
