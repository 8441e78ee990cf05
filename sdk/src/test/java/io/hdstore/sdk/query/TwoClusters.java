package io.hdstore.sdk.query;

import io.hdstore.adapters.duckdb.files.LocalFileReader;
import io.hdstore.adapters.storage.FolderStore;
import io.hdstore.application.controller.Controller;
import io.hdstore.application.controller.LocalController;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.ResultSender;
import io.hdstore.application.load.FileLoader;
import io.hdstore.application.load.Loader;
import io.hdstore.application.node.LocalStorageNode;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.LocalProxy;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.registry.Holdings;
import io.hdstore.application.registry.LocalRegistry;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.scan.Scanner;
import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.query.HdQuery;
import io.hdstore.interchange.schema.SchemaJson;
import io.hdstore.sdk.connection.LocalLink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The oracle's flows, with even IDs in the cluster "east" and odd ones in "west". */
public final class TwoClusters extends LocalLink {
  /** The lifecycle of each query that a node was sent. */
  final List<QueryLifecycle> dispatched = new CopyOnWriteArrayList<>();

  volatile boolean westIsDown;
  volatile FilterVerdict verdict = FilterVerdict.NONE;

  /** Is told the node's name before each read of its share. */
  volatile Consumer<String> beforeReading = _ -> {};

  private final List<FolderStore> stores = new ArrayList<>();
  private final Proxy proxy;

  public TwoClusters(Path folder) {
    List<Controller> clusters = List.of(cluster("east", 0, folder), cluster("west", 1, folder));
    proxy =
        new LocalProxy(registry(), () -> clusters, _ -> CompletableFuture.completedFuture(verdict));
  }

  public static HdQuery allFlows() {
    return HdQuery.of("flows").acknowledgeFullScan();
  }

  void reset() {
    dispatched.clear();
    westIsDown = false;
    verdict = FilterVerdict.NONE;
    beforeReading = _ -> {};
  }

  @Override
  public Proxy proxy() {
    return proxy;
  }

  @Override
  public void close() {
    stores.forEach(FolderStore::close);
  }

  private Controller cluster(String name, int parity, Path folder) {
    FolderStore store = FolderStore.open(folder.resolve(name), Runnable::run);
    stores.add(store);
    var scanner = new Scanner(Runnable::run, 1, System::nanoTime);
    Path file = folder.resolve(name + ".jsonl");
    Oracle.rows(
        "COPY (FROM stored WHERE id %% 2 = %d) TO '%s' (FORMAT json)".formatted(parity, file));
    Schema schema = SchemaJson.read(Oracle.resource("flows.json"));
    new FileLoader(LocalProxy.over(store, scanner, results), new LocalFileReader(), Runnable::run)
        .load(
            Identity.LOCAL,
            new Loader.Request("flows", file, name, null, schema, null, new Loader.Repeat.Never()),
            (_, _) -> {});
    var node = new LocalStorageNode(name, store, scanner, this::watched);
    return new LocalController(name, registry(), () -> List.of(node));
  }

  private ResultSender.Outlet watched(QueryRequest query, String node, QueryLifecycle lifecycle) {
    dispatched.add(lifecycle);
    ResultSender.Outlet outlet = results.connect(query, node, lifecycle);
    return (scanId, scan) ->
        westIsDown && node.equals("west")
            ? CompletableFuture.failedFuture(
                new HdException(ErrorCode.UPSTREAM_UNAVAILABLE, "west is down"))
            : outlet.offer(
                scanId,
                scan.through(
                    stream -> {
                      beforeReading.accept(node);
                      return stream.next();
                    }));
  }

  private Registry registry() {
    Registry first = new LocalRegistry(stores.getFirst());
    return (Registry)
        java.lang.reflect.Proxy.newProxyInstance(
            Registry.class.getClassLoader(),
            new Class<?>[] {Registry.class},
            (_, method, arguments) ->
                switch (method.getName()) {
                  case "clusters" -> List.of("east", "west");
                  case "holdings" ->
                      CompletableFuture.completedFuture(
                          new Holdings(Set.of("east", "west"), Set.of()));
                  default -> method.invoke(first, arguments);
                });
  }
}
