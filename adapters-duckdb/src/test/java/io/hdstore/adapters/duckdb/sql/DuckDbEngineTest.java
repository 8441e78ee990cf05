package io.hdstore.adapters.duckdb.sql;

import io.hdstore.application.sql.SqlEngine;
import io.hdstore.application.sql.SqlSettings;
import org.junit.jupiter.api.AfterAll;

class DuckDbEngineTest extends SqlEngineContract {
  private static final DuckDbEngine ENGINE =
      new DuckDbEngine(SqlSettings.defaults(null), Runnable::run);

  @AfterAll
  static void stop() {
    ENGINE.close();
  }

  @Override
  SqlEngine engine() {
    return ENGINE;
  }
}
