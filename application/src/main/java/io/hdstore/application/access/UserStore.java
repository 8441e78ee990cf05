package io.hdstore.application.access;

import java.util.Map;
import java.util.function.Consumer;

/** The port to where users are kept. Many threads and processes may use one store at once. */
public interface UserStore {
  /** The users by name, as the latest change by anyone left them. It is cheap to ask each time. */
  Map<String, User> users();

  /**
   * Lets the change edit the users, and keeps the outcome durably. If it throws, nothing changes.
   */
  void update(Consumer<Map<String, User>> change);
}
