package io.hdstore.contract;

import io.hdstore.adapters.storage.FolderStore;
import io.hdstore.application.registry.LocalRegistry;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.store.Store;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class LocalRegistryTest extends RegistryContract {
  private Store store;

  @BeforeEach
  void open(@TempDir Path folder) {
    store = FolderStore.open(folder, Runnable::run, 1 << 20, null);
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Override
  protected Registry registry() {
    return new LocalRegistry(store);
  }
}
