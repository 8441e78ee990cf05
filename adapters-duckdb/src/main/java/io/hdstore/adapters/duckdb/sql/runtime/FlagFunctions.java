package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.flow.TcpFlags;
import io.hdstore.domain.value.Value;
import java.util.List;

/** The functions of TCP flags. */
final class FlagFunctions {
  private static final String TESTS =
      """
      CREATE MACRO has_tcp_flags(flags, wanted) AS
        (flags & tcp_flag_bits(wanted)) = tcp_flag_bits(wanted),
        (flags, wanted, unwanted) AS
        (flags & tcp_flag_bits(wanted)) = tcp_flag_bits(wanted) AND (flags & tcp_flag_bits(unwanted)) = 0
      """;

  private FlagFunctions() {}

  static void register(Connection connection) {
    new JavaFunction(
            List.of(NativeType.HUGEINT),
            NativeType.VARCHAR,
            () -> values -> Value.of(TcpFlags.names(((Value.Whole) values[0]).low())))
        .registerAs("tcp_flag_names", connection.pointer());
    new JavaFunction(
            List.of(NativeType.VARCHAR),
            NativeType.INTEGER,
            () -> values -> Value.of(TcpFlags.bits(values[0].toString())))
        .registerAs("tcp_flag_bits", connection.pointer());
    connection.run(TESTS);
  }
}
