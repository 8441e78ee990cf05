package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Kind;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;

/** A {@code duckdb_prepared_statement}. */
record Prepared(long pointer) implements AutoCloseable {
  private static final List<VectorType> ONE_STRING = List.of(VectorType.of(NativeType.VARCHAR));

  List<String> names() {
    return LongStream.range(0, CApi.PREPARED_STATEMENT_COLUMN_COUNT.call(pointer))
        .mapToObj(i -> CApi.PREPARED_STATEMENT_COLUMN_NAME.text(pointer, i))
        .toList();
  }

  List<VectorType> types() {
    return LongStream.range(0, CApi.PREPARED_STATEMENT_COLUMN_COUNT.call(pointer))
        .mapToObj(
            i -> VectorType.take(CApi.PREPARED_STATEMENT_COLUMN_LOGICAL_TYPE.call(pointer, i)))
        .toList();
  }

  /** The types of those parameters that the binder could tell, by name. */
  Map<String, VectorType> parameterTypes() {
    Map<String, VectorType> types = new HashMap<>();
    for (long i = 1; i <= CApi.NPARAMS.call(pointer); i++) {
      long type = CApi.PARAM_LOGICAL_TYPE.call(pointer, i);
      if (type != 0) {
        types.put(CApi.PARAMETER_NAME.text(pointer, i), VectorType.take(type));
      }
    }
    return types;
  }

  /**
   * Runs the statement until it has its first rows.
   *
   * @param onceInterruptible runs when an interrupt can no longer be lost, before any work
   */
  void stream(NativeResult result, Runnable onceInterruptible) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment slot = arena.allocate(ValueLayout.JAVA_LONG);
      long status = CApi.PENDING_PREPARED_STREAMING.call(pointer, slot.address());
      long pending = slot.get(ValueLayout.JAVA_LONG, 0);
      try {
        if (status != 0) {
          throw Failures.of(NativeLibrary.string(CApi.PENDING_ERROR.call(pending)));
        }
        onceInterruptible.run();
        CApi.EXECUTE_PENDING.call(pending, result.address());
        result.check();
      } finally {
        CApi.DESTROY_PENDING.call(slot.address());
      }
    }
  }

  /** The one string that the statement gives for this parameter. */
  String applyTo(String argument) {
    try (Arena arena = Arena.ofConfined();
        NativeResult result = new NativeResult()) {
      if (CApi.BIND_VARCHAR.call(pointer, 1, arena.allocateFrom(argument).address()) != 0) {
        throw new HdException(ErrorCode.INVALID_STATEMENT, "The statement is not valid Unicode");
      }
      CApi.EXECUTE_PREPARED.call(pointer, result.address());
      result.check();
      Rows rows = Objects.requireNonNull(result.next(ONE_STRING));
      return String.valueOf(Columns.value(rows.column(0), Kind.BYTES, 0));
    }
  }

  @Override
  public void close() {
    CApi.DESTROY_PREPARE.release(pointer);
  }
}
