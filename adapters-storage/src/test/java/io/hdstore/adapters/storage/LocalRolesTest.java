package io.hdstore.adapters.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.controller.LocalController;
import io.hdstore.application.dispatch.LocalResults;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.node.LocalStorageNode;
import io.hdstore.application.node.StorageNode;
import io.hdstore.application.proxy.LocalProxy;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.registry.LocalRegistry;
import io.hdstore.application.scan.Query;
import io.hdstore.application.scan.Scanner;
import io.hdstore.contract.ControllerContract;
import io.hdstore.contract.Events;
import io.hdstore.contract.ProxyContract;
import io.hdstore.contract.StorageNodeContract;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.query.QueryLifecycle;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The roles as one process wires them, each against its port's contract. */
class LocalRolesTest {
  private static final String NAME = LocalRegistry.NAME;

  private final LocalResults results = new LocalResults();
  private final Scanner scanner = new Scanner(Runnable::run, 1, System::nanoTime);
  private WatchedStore store;

  @BeforeEach
  void open(@TempDir Path folder) {
    store = new WatchedStore(folder);
  }

  @AfterEach
  void close() {
    store.close();
    assertThat(store.openSnapshots).hasValue(0);
  }

  @Nested
  class OfTheNode extends StorageNodeContract {
    @Override
    protected StorageNode node() {
      return localNode();
    }

    @Override
    protected ResultListener listener() {
      return results;
    }

    @Override
    protected int openSnapshots() {
      return store.openSnapshots.get();
    }

    @Test
    void aSnapshotIsKeptUntilTheScanLeavesIt() {
      write(Events.SCHEMA, Events.rows(1, 100));
      Query query = begin(new QueryLifecycle());
      try (RowStream stream = query.prepare(ALL).open()) {
        store.onRead =
            () -> {
              query.close();
              assertThat(store.openSnapshots).hasValue(1);
            };
        assertThat(stream.next().size()).isEqualTo(100);
        assertThat(store.openSnapshots).hasValue(0);
      }
    }
  }

  @Nested
  class OfTheController extends ControllerContract {
    @Override
    protected StorageNode node() {
      return new LocalController(NAME, new LocalRegistry(store), () -> List.of(localNode()));
    }

    @Override
    protected ResultListener listener() {
      return results;
    }

    @Override
    protected int openSnapshots() {
      return store.openSnapshots.get();
    }
  }

  @Nested
  class OfTheProxy extends ProxyContract {
    @Override
    protected Proxy proxy() {
      return LocalProxy.over(store, scanner, results);
    }

    @Override
    protected ResultListener listener() {
      return results;
    }

    @Override
    protected int openSnapshots() {
      return store.openSnapshots.get();
    }
  }

  private StorageNode localNode() {
    return new LocalStorageNode(NAME, store, scanner, results);
  }
}
