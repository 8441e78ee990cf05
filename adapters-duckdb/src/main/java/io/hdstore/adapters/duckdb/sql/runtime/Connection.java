package io.hdstore.adapters.duckdb.sql.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** A {@code duckdb_connection}. Closing it waits until no thread works for its statement. */
record Connection(long pointer) implements AutoCloseable {

  /** Runs a script, and drops what it gives. */
  void run(String script) {
    try (Arena arena = Arena.ofConfined();
        NativeResult result = new NativeResult()) {
      CApi.QUERY.call(pointer, arena.allocateFrom(script).address(), result.address());
      result.check();
    }
  }

  Prepared prepare(String sql) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment statement = arena.allocate(ValueLayout.JAVA_LONG);
      long status =
          CApi.PREPARE.call(pointer, arena.allocateFrom(sql).address(), statement.address());
      Prepared prepared = new Prepared(statement.get(ValueLayout.JAVA_LONG, 0));
      if (status != 0) {
        try (prepared) {
          throw Failures.of(NativeLibrary.string(CApi.PREPARE_ERROR.call(prepared.pointer())));
        }
      }
      return prepared;
    }
  }

  @Override
  public void close() {
    CApi.DISCONNECT.release(pointer);
  }
}
