package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.application.fault.Faults;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A scalar function or a cast, written in Java over single values. It gives null for a null
 * argument, and rejects a value by throwing an {@link HdException}.
 *
 * @param bodies gives the function for the rows of one vector
 */
record JavaFunction(
    List<NativeType> arguments,
    NativeType result,
    Supplier<Function<Value[], @Nullable Value>> bodies) {
  private static final long CALL =
      NativeLibrary.callback(MethodHandles.lookup(), "call", void.class, 3);
  private static final long CAST =
      NativeLibrary.callback(MethodHandles.lookup(), "cast", boolean.class, 4);

  /** Above the cost of any of DuckDB's own, so that no call that it understands changes meaning. */
  private static final int IMPLICIT_CAST_COST = 500;

  void registerAs(String name, long connection) {
    ColumnFunction.register(
        name,
        connection,
        this,
        CALL,
        function -> {
          for (NativeType argument : arguments) {
            argument.withLogicalType(
                type -> CApi.SCALAR_FUNCTION_ADD_PARAMETER.call(function, type));
          }
          result.withLogicalType(type -> CApi.SCALAR_FUNCTION_SET_RETURN_TYPE.call(function, type));
        });
  }

  void registerAsCast(boolean implicit, long connection) {
    long cast = CApi.CREATE_CAST_FUNCTION.call();
    arguments
        .getFirst()
        .withLogicalType(type -> CApi.CAST_FUNCTION_SET_SOURCE_TYPE.call(cast, type));
    result.withLogicalType(type -> CApi.CAST_FUNCTION_SET_TARGET_TYPE.call(cast, type));
    CApi.CAST_FUNCTION_SET_IMPLICIT_CAST_COST.call(cast, implicit ? IMPLICIT_CAST_COST : -1);
    CApi.CAST_FUNCTION_SET_EXTRA_INFO.call(cast, Handles.hold(this), Handles.RELEASE);
    CApi.CAST_FUNCTION_SET_FUNCTION.call(cast, CAST);
    CApi.REGISTER_CAST_FUNCTION.require(connection, cast);
    CApi.DESTROY_CAST_FUNCTION.release(cast);
  }

  static void call(long info, long chunk, long output) {
    String error =
        evaluate(
            CApi.SCALAR_FUNCTION_GET_EXTRA_INFO.call(info),
            i -> CApi.DATA_CHUNK_GET_VECTOR.call(chunk, i),
            (int) CApi.DATA_CHUNK_GET_SIZE.call(chunk),
            output);
    if (error != null) {
      NativeLibrary.passText(CApi.SCALAR_FUNCTION_SET_ERROR, info, error);
    }
  }

  static boolean cast(long info, long count, long input, long output) {
    String error =
        evaluate(CApi.CAST_FUNCTION_GET_EXTRA_INFO.call(info), _ -> input, (int) count, output);
    if (error != null) {
      NativeLibrary.passText(CApi.CAST_FUNCTION_SET_ERROR, info, error);
    }
    return error == null;
  }

  /** Returns the first error. A rejected row is left null, which is what TRY_CAST wants. */
  private static @Nullable String evaluate(
      long handle, IntToLongFunction vectors, int size, long output) {
    try {
      return Handles.get(handle, JavaFunction.class).apply(vectors, size, output);
    } catch (Throwable thrown) {
      return Faults.explain(thrown).getMessage();
    }
  }

  private @Nullable String apply(IntToLongFunction vectors, int size, long output) {
    List<Column> columns = new ArrayList<>();
    for (NativeType type : arguments) {
      columns.add(
          VectorReader.read(vectors.applyAsLong(columns.size()), VectorType.of(type), size));
    }
    ColumnBuilder results = new ColumnBuilder(kind(result), size);
    Value[] values = new Value[columns.size()];
    Function<Value[], @Nullable Value> body = bodies.get();
    String error = null;
    for (int row = 0; row < size; row++) {
      try {
        results.add(readRow(columns, row, values) ? body.apply(values) : null);
      } catch (HdException rejected) {
        error = error == null ? rejected.getMessage() : error;
        results.addNull();
      }
    }
    VectorWriter.write(output, VectorType.of(result), results.build(), 0, size);
    return error;
  }

  private boolean readRow(List<Column> columns, int row, Value[] values) {
    for (int i = 0; i < values.length; i++) {
      Value value = Columns.value(columns.get(i), kind(arguments.get(i)), row);
      if (value == null) {
        return false;
      }
      values[i] = value;
    }
    return true;
  }

  private static Kind kind(NativeType type) {
    return type == NativeType.INET
        ? Kind.ADDRESS
        : type == NativeType.VARCHAR || type == NativeType.BLOB ? Kind.BYTES : Kind.WHOLE;
  }
}
