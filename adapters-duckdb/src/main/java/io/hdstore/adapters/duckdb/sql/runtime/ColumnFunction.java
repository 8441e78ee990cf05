package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.application.fault.Faults;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.SqlType;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * A scalar function, written in Java over whole columns, so that it can take and give lists. It
 * sees null arguments, and rejects a value by throwing an {@link HdException}.
 */
record ColumnFunction(List<SqlType> arguments, SqlType result, Function<Rows, Column> body) {
  private static final long CALL =
      NativeLibrary.callback(MethodHandles.lookup(), "call", void.class, 3);

  void registerAs(String name, long connection) {
    register(
        name,
        connection,
        this,
        CALL,
        function -> {
          for (SqlType argument : arguments) {
            FeedTypes.withLogicalType(
                argument, type -> CApi.SCALAR_FUNCTION_ADD_PARAMETER.call(function, type));
          }
          FeedTypes.withLogicalType(
              result, type -> CApi.SCALAR_FUNCTION_SET_RETURN_TYPE.call(function, type));
        });
  }

  /**
   * @param owner what the callback finds as the function's extra information
   * @param signature sets the types of the function
   */
  static void register(
      String name, long connection, Object owner, long callback, LongConsumer signature) {
    long function = CApi.CREATE_SCALAR_FUNCTION.call();
    NativeLibrary.passText(CApi.SCALAR_FUNCTION_SET_NAME, function, name);
    signature.accept(function);
    CApi.SCALAR_FUNCTION_SET_EXTRA_INFO.call(function, Handles.hold(owner), Handles.RELEASE);
    CApi.SCALAR_FUNCTION_SET_FUNCTION.call(function, callback);
    CApi.REGISTER_SCALAR_FUNCTION.require(connection, function);
    CApi.DESTROY_SCALAR_FUNCTION.release(function);
  }

  static void call(long info, long chunk, long output) {
    try {
      Handles.get(CApi.SCALAR_FUNCTION_GET_EXTRA_INFO.call(info), ColumnFunction.class)
          .apply(chunk, output);
    } catch (Throwable thrown) {
      NativeLibrary.passText(
          CApi.SCALAR_FUNCTION_SET_ERROR, info, Faults.explain(thrown).getMessage());
    }
  }

  private void apply(long chunk, long output) {
    int size = (int) CApi.DATA_CHUNK_GET_SIZE.call(chunk);
    List<Column> columns = new ArrayList<>();
    for (SqlType type : arguments) {
      long vector = CApi.DATA_CHUNK_GET_VECTOR.call(chunk, columns.size());
      columns.add(VectorReader.read(vector, FeedTypes.vectorType(type), size));
    }
    Column results = body.apply(new Rows(size, columns));
    VectorWriter.write(output, FeedTypes.vectorType(result), results, 0, size);
  }
}
