package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.value.Value;

/** How addresses and integers stand for each other. */
public final class AddressNumbers {
  private AddressNumbers() {}

  /** An integer below 2^32 is IPv4, and any other the 128 bits of an address, read as unsigned. */
  public static Value.Address address(Value.Whole number) {
    return number.high() == 0 && number.low() >>> 32 == 0
        ? Value.Address.ipv4(number.low())
        : new Value.Address(number.high(), number.low());
  }

  /** The 32 bits of an IPv4 address, and the 128 of any other. */
  public static Value.Whole number(Value.Address address) {
    return address.isIpv4()
        ? Value.of(address.low() & 0xffff_ffffL)
        : new Value.Whole(address.high(), address.low());
  }
}
