package io.hdstore.adapters.duckdb.sql.runtime;

import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.util.List;

/**
 * {@code hd_growing(text, factor)} gives its text uncopied, if that many times the vector's texts
 * fit the budget. A macro can thus check an argument without evaluating it twice, which would
 * double the work at each level of a nested call.
 */
record GrowingText(long budget) {
  private static final long CALL =
      NativeLibrary.callback(MethodHandles.lookup(), "call", void.class, 3);

  /** The size of a {@code duckdb_string_t}, which begins with its length. */
  private static final int STRING_BYTES = 16;

  void register(long connection) {
    ColumnFunction.register(
        "hd_growing",
        connection,
        this,
        CALL,
        function -> {
          for (NativeType argument : List.of(NativeType.VARCHAR, NativeType.BIGINT)) {
            argument.withLogicalType(
                type -> CApi.SCALAR_FUNCTION_ADD_PARAMETER.call(function, type));
          }
          NativeType.VARCHAR.withLogicalType(
              type -> CApi.SCALAR_FUNCTION_SET_RETURN_TYPE.call(function, type));
        });
  }

  static void call(long info, long chunk, long output) {
    try {
      if (Handles.get(CApi.SCALAR_FUNCTION_GET_EXTRA_INFO.call(info), GrowingText.class)
          .fits(chunk)) {
        CApi.VECTOR_REFERENCE_VECTOR.call(output, CApi.DATA_CHUNK_GET_VECTOR.call(chunk, 0));
      } else {
        NativeLibrary.passText(CApi.SCALAR_FUNCTION_SET_ERROR, info, LargeValues.REFUSAL);
      }
    } catch (Throwable thrown) {
      NativeLibrary.passText(CApi.SCALAR_FUNCTION_SET_ERROR, info, thrown.toString());
    }
  }

  private boolean fits(long chunk) {
    long texts = CApi.DATA_CHUNK_GET_VECTOR.call(chunk, 0);
    long lengths = CApi.VECTOR_GET_DATA.call(texts);
    long validity = CApi.VECTOR_GET_VALIDITY.call(texts);
    long factors = CApi.VECTOR_GET_DATA.call(CApi.DATA_CHUNK_GET_VECTOR.call(chunk, 1));
    long rows = CApi.DATA_CHUNK_GET_SIZE.call(chunk);
    double bytes = 0;
    for (long row = 0; row < rows; row++) {
      if (validity == 0 || (word(validity, row / Long.SIZE) >>> (row % Long.SIZE) & 1) != 0) {
        int length = NativeLibrary.MEMORY.get(ValueLayout.JAVA_INT, lengths + row * STRING_BYTES);
        bytes += (Integer.toUnsignedLong(length) + 1.0) * word(factors, row);
      }
    }
    return bytes <= budget;
  }

  private static long word(long array, long index) {
    return NativeLibrary.MEMORY.get(ValueLayout.JAVA_LONG, array + index * Long.BYTES);
  }
}
