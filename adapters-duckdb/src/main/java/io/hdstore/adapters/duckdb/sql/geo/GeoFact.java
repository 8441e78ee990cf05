package io.hdstore.adapters.duckdb.sql.geo;

import io.hdstore.domain.schema.SqlType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a file may know of an address. Each is a SQL function. */
public enum GeoFact {
  IP_COUNTRY(SqlType.Name.TEXT, "country.iso_code country_code"),
  IP_ASN(SqlType.Name.BIGINT, "autonomous_system_number traits.autonomous_system_number asn"),
  IP_AS_NAME(
      SqlType.Name.TEXT,
      "autonomous_system_organization traits.autonomous_system_organization as_name");

  private final SqlType.Name type;

  /** Where the publishers put it in a record. */
  @SuppressWarnings("ImmutableEnumChecker") // Nobody changes the arrays.
  private final List<String[]> paths;

  GeoFact(SqlType.Name type, String paths) {
    this.type = type;
    this.paths = Stream.of(paths.split(" ")).map(path -> path.split("\\.")).toList();
  }

  public static Optional<GeoFact> ofFunction(String name) {
    return Stream.of(values()).filter(fact -> fact.name().equalsIgnoreCase(name)).findFirst();
  }

  public SqlType type() {
    return SqlType.of(type);
  }

  /** Its text in a decoded record, or null. */
  @Nullable String in(@Nullable Object record) {
    for (String[] path : paths) {
      Object value = record;
      for (String key : path) {
        value = value instanceof Map<?, ?> members ? members.get(key) : null;
      }
      String text = Objects.toString(value, "");
      if (!text.isEmpty()) {
        return this == IP_ASN && text.startsWith("AS") ? text.substring(2) : text;
      }
    }
    return null;
  }
}
