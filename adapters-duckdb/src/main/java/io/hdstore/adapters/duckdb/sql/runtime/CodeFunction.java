package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Value;
import java.util.List;

/**
 * The code of an enumerated value of which only the label is at hand. Its arguments are the label,
 * its code or -1 if it has none of its own, and the error for that case. A scan that meets it on a
 * field reads the code instead.
 */
public final class CodeFunction {
  public static final String NAME = "hd_code";

  private CodeFunction() {}

  static void register(long connection) {
    List<NativeType> arguments = List.of(NativeType.VARCHAR, NativeType.BIGINT, NativeType.VARCHAR);
    new JavaFunction(arguments, NativeType.BIGINT, () -> CodeFunction::code)
        .registerAs(NAME, connection);
  }

  private static Value code(Value[] arguments) {
    if (arguments[1].equals(Value.of(-1))) {
      throw new HdException(ErrorCode.EVALUATION_FAILED, arguments[2].toString());
    }
    return arguments[1];
  }
}
