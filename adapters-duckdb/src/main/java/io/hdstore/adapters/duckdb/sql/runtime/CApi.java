package io.hdstore.adapters.duckdb.sql.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The functions of DuckDB's C API that we call. The JDBC driver's library exports them, and the
 * driver itself has no casts, no structs in table functions and no bulk access to vectors.
 *
 * <p>Every argument is a pointer or an integer, and travels as a long.
 */
enum CApi {
  ARRAY_TYPE_CHILD_TYPE(JAVA_LONG, 1),
  BIND_ADD_RESULT_COLUMN(null, 3),
  BIND_GET_EXTRA_INFO(JAVA_LONG, 1),
  BIND_GET_PARAMETER(JAVA_LONG, 2),
  BIND_SET_BIND_DATA(null, 3),
  BIND_SET_CARDINALITY(null, 3),
  BIND_SET_ERROR(null, 2),
  BIND_VARCHAR(JAVA_INT, 3),
  CAST_FUNCTION_GET_EXTRA_INFO(JAVA_LONG, 1),
  CAST_FUNCTION_SET_ERROR(null, 2),
  CAST_FUNCTION_SET_EXTRA_INFO(null, 3),
  CAST_FUNCTION_SET_FUNCTION(null, 2),
  CAST_FUNCTION_SET_IMPLICIT_CAST_COST(null, 2),
  CAST_FUNCTION_SET_SOURCE_TYPE(null, 2),
  CAST_FUNCTION_SET_TARGET_TYPE(null, 2),
  CLOSE(null, 1),
  CONNECT(JAVA_INT, 2),
  CREATE_CAST_FUNCTION(JAVA_LONG, 0),
  CREATE_CONFIG(JAVA_INT, 1),
  CREATE_DECIMAL_TYPE(JAVA_LONG, 2),
  CREATE_LIST_TYPE(JAVA_LONG, 1),
  CREATE_LOGICAL_TYPE(JAVA_LONG, 1),
  CREATE_SCALAR_FUNCTION(JAVA_LONG, 0),
  CREATE_STRUCT_TYPE(JAVA_LONG, 3),
  CREATE_TABLE_FUNCTION(JAVA_LONG, 0),
  DATA_CHUNK_GET_SIZE(JAVA_LONG, 1),
  DATA_CHUNK_GET_VECTOR(JAVA_LONG, 2),
  DATA_CHUNK_SET_SIZE(null, 2),
  DECIMAL_INTERNAL_TYPE(JAVA_INT, 1),
  DECIMAL_SCALE(JAVA_BYTE, 1),
  DECIMAL_WIDTH(JAVA_BYTE, 1),
  DESTROY_CAST_FUNCTION(null, 1),
  DESTROY_CONFIG(null, 1),
  DESTROY_DATA_CHUNK(null, 1),
  DESTROY_LOGICAL_TYPE(null, 1),
  DESTROY_PENDING(null, 1),
  DESTROY_PREPARE(null, 1),
  DESTROY_RESULT(null, 1),
  DESTROY_SCALAR_FUNCTION(null, 1),
  DESTROY_TABLE_FUNCTION(null, 1),
  DESTROY_VALUE(null, 1),
  DISCONNECT(null, 1),
  EXECUTE_PENDING(JAVA_INT, 2),
  EXECUTE_PREPARED(JAVA_INT, 2),
  FREE(null, 1),
  FUNCTION_GET_INIT_DATA(JAVA_LONG, 1),
  FUNCTION_GET_LOCAL_INIT_DATA(JAVA_LONG, 1),
  FUNCTION_SET_ERROR(null, 2),
  GET_INT64(JAVA_LONG, 1),
  GET_TYPE_ID(JAVA_INT, 1),
  INIT_GET_BIND_DATA(JAVA_LONG, 1),
  INIT_GET_COLUMN_COUNT(JAVA_LONG, 1),
  INIT_GET_COLUMN_INDEX(JAVA_LONG, 2),
  INIT_SET_ERROR(null, 2),
  INIT_SET_INIT_DATA(null, 3),
  INIT_SET_MAX_THREADS(null, 2),
  INTERRUPT(null, 1),
  LIST_TYPE_CHILD_TYPE(JAVA_LONG, 1),
  LIST_VECTOR_GET_CHILD(JAVA_LONG, 1),
  LIST_VECTOR_GET_SIZE(JAVA_LONG, 1),
  LIST_VECTOR_RESERVE(JAVA_INT, 2),
  LIST_VECTOR_SET_SIZE(JAVA_INT, 2),
  LOGICAL_TYPE_GET_ALIAS(JAVA_LONG, 1),
  LOGICAL_TYPE_SET_ALIAS(null, 2),
  NPARAMS(JAVA_LONG, 1),
  OPEN_EXT(JAVA_INT, 4),
  PARAMETER_NAME(JAVA_LONG, 2),
  PARAM_LOGICAL_TYPE(JAVA_LONG, 2),
  PENDING_ERROR(JAVA_LONG, 1),
  PENDING_PREPARED_STREAMING(JAVA_INT, 2),
  PREPARE(JAVA_INT, 3),
  PREPARED_STATEMENT_COLUMN_COUNT(JAVA_LONG, 1),
  PREPARED_STATEMENT_COLUMN_LOGICAL_TYPE(JAVA_LONG, 2),
  PREPARED_STATEMENT_COLUMN_NAME(JAVA_LONG, 2),
  PREPARE_ERROR(JAVA_LONG, 1),
  QUERY(JAVA_INT, 3),
  REGISTER_CAST_FUNCTION(JAVA_INT, 2),
  REGISTER_LOGICAL_TYPE(JAVA_INT, 3),
  REGISTER_SCALAR_FUNCTION(JAVA_INT, 2),
  REGISTER_TABLE_FUNCTION(JAVA_INT, 2),
  RESULT_ERROR(JAVA_LONG, 1),
  SCALAR_FUNCTION_ADD_PARAMETER(null, 2),
  SCALAR_FUNCTION_GET_EXTRA_INFO(JAVA_LONG, 1),
  SCALAR_FUNCTION_SET_ERROR(null, 2),
  SCALAR_FUNCTION_SET_EXTRA_INFO(null, 3),
  SCALAR_FUNCTION_SET_FUNCTION(null, 2),
  SCALAR_FUNCTION_SET_NAME(null, 2),
  SCALAR_FUNCTION_SET_RETURN_TYPE(null, 2),
  SET_CONFIG(JAVA_INT, 3),
  STRUCT_TYPE_CHILD_COUNT(JAVA_LONG, 1),
  STRUCT_VECTOR_GET_CHILD(JAVA_LONG, 2),
  TABLE_FUNCTION_ADD_PARAMETER(null, 2),
  TABLE_FUNCTION_SET_BIND(null, 2),
  TABLE_FUNCTION_SET_EXTRA_INFO(null, 3),
  TABLE_FUNCTION_SET_FUNCTION(null, 2),
  TABLE_FUNCTION_SET_INIT(null, 2),
  TABLE_FUNCTION_SET_LOCAL_INIT(null, 2),
  TABLE_FUNCTION_SET_NAME(null, 2),
  TABLE_FUNCTION_SUPPORTS_PROJECTION_PUSHDOWN(null, 2),
  UNSAFE_VECTOR_ASSIGN_STRING_ELEMENT_LEN(null, 4),
  VECTOR_ENSURE_VALIDITY_WRITABLE(null, 1),
  VECTOR_GET_DATA(JAVA_LONG, 1),
  VECTOR_GET_VALIDITY(JAVA_LONG, 1),
  VECTOR_SIZE(JAVA_LONG, 0);

  @SuppressWarnings("ImmutableEnumChecker") // A method handle is immutable.
  private final MethodHandle handle;

  CApi(@Nullable MemoryLayout result, int arity) {
    MemoryLayout[] arguments = new MemoryLayout[arity];
    Arrays.fill(arguments, JAVA_LONG);
    MethodHandle linked =
        NativeLibrary.link(
            "duckdb_" + name().toLowerCase(Locale.ROOT),
            result == null
                ? FunctionDescriptor.ofVoid(arguments)
                : FunctionDescriptor.of(result, arguments));
    this.handle =
        linked.asType(linked.type().changeReturnType(long.class)).asSpreader(long[].class, arity);
  }

  /** Returns 0 for a function with no result. */
  long call(long... arguments) {
    try {
      return (long) handle.invokeExact(arguments);
    } catch (Throwable failure) {
      throw NativeLibrary.unchecked(failure);
    }
  }

  /** Calls a function that gives a status, and that has no reason to fail. */
  void require(long... arguments) {
    if (call(arguments) != 0) {
      throw new IllegalStateException("DuckDB refused " + this);
    }
  }

  /** Calls a function that takes the address of a pointer, in order to free and clear it. */
  void release(long pointer) {
    try (Arena arena = Arena.ofConfined()) {
      call(arena.allocateFrom(JAVA_LONG, pointer).address());
    }
  }

  /** Calls a function that gives a string which the caller must free. */
  String text(long... arguments) {
    long pointer = call(arguments);
    String text = NativeLibrary.string(pointer);
    FREE.call(pointer);
    return text;
  }
}
