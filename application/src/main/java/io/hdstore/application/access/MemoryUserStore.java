package io.hdstore.application.access;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Users that last as long as the process, for a door that has no data folder's users behind it. */
public final class MemoryUserStore implements UserStore {
  private volatile Map<String, User> users = Map.of();

  @Override
  public Map<String, User> users() {
    return users;
  }

  @Override
  public synchronized void update(Consumer<Map<String, User>> change) {
    Map<String, User> changed = new HashMap<>(users);
    change.accept(changed);
    users = Map.copyOf(changed);
  }
}
