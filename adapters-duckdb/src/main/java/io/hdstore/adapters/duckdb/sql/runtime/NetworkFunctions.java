package io.hdstore.adapters.duckdb.sql.runtime;

import static io.hdstore.adapters.duckdb.sql.runtime.NativeType.BLOB;
import static io.hdstore.adapters.duckdb.sql.runtime.NativeType.BOOLEAN;
import static io.hdstore.adapters.duckdb.sql.runtime.NativeType.INET;
import static io.hdstore.adapters.duckdb.sql.runtime.NativeType.VARCHAR;

import io.hdstore.application.load.Refusal;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Network;
import io.hdstore.domain.value.Value;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The functions of networks, which DuckDB sees as text. */
public final class NetworkFunctions {
  /** Keys that sort by family and then by address, so that every network is one range of them. */
  public static final String ADDRESS_KEY = "hd_address_key";

  public static final String FIRST_KEY = "hd_first_key";
  public static final String LAST_KEY = "hd_last_key";

  private NetworkFunctions() {}

  /**
   * @throws HdException if the text is no network
   */
  public static Network parse(Value text) {
    return Network.parse(text.toString())
        .orElseThrow(
            () ->
                new HdException(
                    ErrorCode.EVALUATION_FAILED,
                    Refusal.quote(text.toString()) + " is not a network such as 10.0.0.0/8"));
  }

  /**
   * @param checkRunning throws once the statement is interrupted, which a join that tries every
   *     pair of rows does not notice for long
   */
  static void register(long connection, Runnable checkRunning) {
    new JavaFunction(
            List.of(INET, VARCHAR),
            BOOLEAN,
            () -> {
              checkRunning.run();
              return new Membership();
            })
        .registerAs("hd_in_network", connection);
    new JavaFunction(List.of(INET), BLOB, () -> values -> key((Value.Address) values[0]))
        .registerAs(ADDRESS_KEY, connection);
    new JavaFunction(List.of(VARCHAR), BLOB, () -> values -> key(parse(values[0]).first()))
        .registerAs(FIRST_KEY, connection);
    new JavaFunction(List.of(VARCHAR), BLOB, () -> values -> lastKey(parse(values[0])))
        .registerAs(LAST_KEY, connection);
  }

  private static Value key(Value.Address address) {
    return key(address.isIpv4(), address);
  }

  /** An IPv6 network may end among the mapped addresses. */
  private static Value lastKey(Network network) {
    return key(network.isIpv4(), network.last());
  }

  private static Value key(boolean isIpv4, Value.Address address) {
    ByteBuffer key =
        isIpv4
            ? ByteBuffer.allocate(5).put((byte) 4).putInt((int) address.low())
            : ByteBuffer.allocate(17).put((byte) 6).putLong(address.high()).putLong(address.low());
    return new Value.Bytes(key.array());
  }

  /** The network is usually a constant, so it is parsed only when it changes. */
  private static final class Membership implements Function<Value[], @Nullable Value> {
    private @Nullable Value text;
    private Network network = Network.IPV4;

    @Override
    public Value apply(Value[] values) {
      if (!values[1].equals(text)) {
        network = parse(values[1]);
        text = values[1];
      }
      return Value.of(network.contains((Value.Address) values[0]));
    }
  }
}
