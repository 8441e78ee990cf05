package io.hdstore.adapters.storage;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Keeps thousands of expected warnings out of a test's output. */
final class QuietLog implements BeforeAllCallback, AfterAllCallback {
  private final Logger logger = Logger.getLogger("io.hdstore.adapters.storage");

  @Override
  public void beforeAll(ExtensionContext context) {
    logger.setLevel(Level.OFF);
  }

  @Override
  public void afterAll(ExtensionContext context) {
    logger.setLevel(null);
  }
}
