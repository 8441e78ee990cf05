package io.hdstore.adapters.duckdb.sql.runtime;

import static io.hdstore.adapters.duckdb.sql.runtime.NativeType.BIGINT;
import static io.hdstore.adapters.duckdb.sql.runtime.NativeType.INET;
import static io.hdstore.adapters.duckdb.sql.runtime.NativeType.UHUGEINT;
import static io.hdstore.adapters.duckdb.sql.runtime.NativeType.VARCHAR;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Network;
import io.hdstore.domain.value.Value;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Teaches DuckDB the type {@code INET}. With these casts its own binder converts literals and
 * integers wherever they meet an address, so we need not infer the types of a statement.
 */
final class AddressFunctions {
  /** Each integer type, with the bits that it has for a number that is not negative. */
  private static final Map<NativeType, Integer> INTEGERS =
      Map.of(
          NativeType.TINYINT,
          7,
          NativeType.UTINYINT,
          8,
          NativeType.SMALLINT,
          15,
          NativeType.USMALLINT,
          16,
          NativeType.INTEGER,
          31,
          NativeType.UINTEGER,
          32,
          BIGINT,
          63,
          NativeType.UBIGINT,
          64,
          NativeType.HUGEINT,
          127,
          UHUGEINT,
          128);

  private static final Pattern IN_JSON =
      Pattern.compile("\\{\"" + NativeType.ADDRESS_MEMBER + "\":\"?([0-9]{1,39})\"?}");

  private AddressFunctions() {}

  static void register(long connection) {
    INET.withLogicalType(type -> CApi.REGISTER_LOGICAL_TYPE.require(connection, type, 0));
    unary(INET, VARCHAR, value -> Value.of(value.toString())).registerAsCast(false, connection);
    unary(VARCHAR, INET, AddressFunctions::parse).registerAsCast(false, connection);
    INTEGERS.forEach(
        (type, bits) -> {
          unary(type, INET, value -> fromNumber((Value.Whole) value, type))
              .registerAsCast(true, connection);
          unary(INET, type, value -> toNumber((Value.Address) value, type, bits))
              .registerAsCast(false, connection);
        });

    new JavaFunction(List.of(INET, BIGINT, BIGINT), INET, () -> AddressFunctions::firstAddress)
        .registerAs("hd_network", connection);
    unary(VARCHAR, VARCHAR, AddressFunctions::showInJson)
        .registerAs("hd_show_addresses", connection);
  }

  /** DuckDB's JSON functions write an address as the struct that it is. */
  private static Value showInJson(Value json) {
    return Value.of(
        IN_JSON
            .matcher(json.toString())
            .replaceAll(
                match -> {
                  BigInteger bits = new BigInteger(match.group(1));
                  return "\""
                      + new Value.Address(bits.shiftRight(64).longValue(), bits.longValue())
                      + "\"";
                }));
  }

  private static JavaFunction unary(NativeType from, NativeType to, UnaryOperator<Value> body) {
    return new JavaFunction(List.of(from), to, () -> values -> body.apply(values[0]));
  }

  private static Value parse(Value text) {
    return Addresses.parse(text.toString())
        .orElseThrow(
            () ->
                rejected(
                    "\""
                        + text
                        + "\" is not an IP address"
                        + (Network.parse(text.toString()).isPresent()
                            ? ". For a network, use in_network"
                            : "")));
  }

  private static Value fromNumber(Value.Whole number, NativeType type) {
    if (number.high() < 0 && type != UHUGEINT) {
      throw rejected(number + " is negative, so it is not an IP address");
    }
    return AddressNumbers.address(number);
  }

  private static Value toNumber(Value.Address address, NativeType type, int bits) {
    Value.Whole number = AddressNumbers.number(address);
    int needed =
        number.high() == 0
            ? 64 - Long.numberOfLeadingZeros(number.low())
            : 128 - Long.numberOfLeadingZeros(number.high());
    if (needed > bits) {
      throw rejected("The number of " + address + " does not fit " + type);
    }
    return number;
  }

  private static Value firstAddress(Value[] arguments) {
    Value.Address address = (Value.Address) arguments[0];
    int ipv4Prefix = prefix(arguments[1], 32);
    int ipv6Prefix = prefix(arguments[2], 128);
    return Objects.requireNonNull(
        Addresses.network(address, address.isIpv4() ? 96 + ipv4Prefix : ipv6Prefix).low());
  }

  private static int prefix(Value length, int most) {
    long bits = ((Value.Whole) length).low();
    if (bits < 0 || bits > most) {
      throw rejected("A prefix length of " + bits + " is not between 0 and " + most);
    }
    return (int) bits;
  }

  private static HdException rejected(String message) {
    return new HdException(ErrorCode.EVALUATION_FAILED, message);
  }
}
