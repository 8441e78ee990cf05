package io.hdstore.domain.schema;

import io.hdstore.domain.column.Column;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column in SQL, and so of a result column.
 *
 * @param precision the digits of a {@code DECIMAL}, and otherwise 0 but for the constants
 * @param scale the digits after a {@code DECIMAL}'s point, and otherwise 0
 * @param element the type of a {@code LIST}'s elements
 */
public record SqlType(Name name, int precision, int scale, @Nullable SqlType element) {
  /** A {@code BIGINT} of 32 unsigned bits, which identifies something in the SQL catalog. */
  public static final SqlType OBJECT_ID = new SqlType(Name.BIGINT, 32, 0, null);

  /** {@code TEXT} of at most one ASCII character, which is a code in the SQL catalog. */
  public static final SqlType LETTER = new SqlType(Name.TEXT, 1, 0, null);

  /** An integer of any size, held as the {@code TEXT} of its digits. */
  public static final SqlType BIG_INTEGER = new SqlType(Name.TEXT, 78, 0, null);

  private static final Set<Name> NUMBERS =
      Set.of(
          Name.SMALLINT,
          Name.INTEGER,
          Name.BIGINT,
          Name.HUGEINT,
          Name.DECIMAL,
          Name.REAL,
          Name.DOUBLE);

  /** Each name says which {@link Column} holds its values. */
  public enum Name {
    /** Longs: 0 or 1. */
    BOOLEAN,
    /** Longs. */
    SMALLINT,
    /** Longs. */
    INTEGER,
    /** Longs. */
    BIGINT,
    /** Longs or wides. */
    HUGEINT,
    /** Longs or wides, unscaled. */
    DECIMAL,
    /** Doubles that floats hold exactly. */
    REAL,
    /** Doubles. */
    DOUBLE,
    /** Bytes in UTF-8. A type that has no other name here arrives as its text. */
    TEXT,
    /** Bytes in UTF-8 that are a JSON document. Structs and maps arrive so. */
    JSON,
    /** Bytes. */
    BYTES,
    /** Longs, which are IPv4 numbers, or wides. */
    ADDRESS,
    /** Longs: days since 1970. */
    DATE,
    /** Longs: microseconds since midnight. */
    TIME,
    /** Longs: microseconds since 1970, in no zone. */
    TIMESTAMP,
    /** Longs: microseconds since 1970 in UTC. */
    TIMESTAMPTZ,
    /** Wides: months in the top 32 bits, days in the next 32, microseconds in the low 64. */
    INTERVAL,
    /** Wides: the 128 bits as they are written. */
    UUID,
    /** Lists. */
    LIST
  }

  public static SqlType of(Name name) {
    return new SqlType(name, 0, 0, null);
  }

  public static SqlType decimal(int precision, int scale) {
    return new SqlType(Name.DECIMAL, precision, scale, null);
  }

  public static SqlType listOf(SqlType element) {
    return new SqlType(Name.LIST, 0, 0, element);
  }

  public boolean isNumber() {
    return NUMBERS.contains(name) || equals(BIG_INTEGER);
  }
}
