package io.hdstore.adapters.storage;

import io.hdstore.application.access.MemoryUserStore;
import io.hdstore.application.access.UserStore;

class MemoryUserStoreTest extends UserStoreContract {
  private final UserStore store = new MemoryUserStore();

  @Override
  UserStore store() {
    return store;
  }
}
