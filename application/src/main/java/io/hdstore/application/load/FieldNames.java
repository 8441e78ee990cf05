package io.hdstore.application.load;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the field that a column's name means, whatever its letter case, padding or word breaks. */
final class FieldNames {
  private static final Pattern BREAKS = Pattern.compile("[\\s\\h_.-]+");

  private final Map<String, Field> exact = new HashMap<>();
  private final Map<String, List<Field>> loose = new HashMap<>();

  FieldNames(Schema schema) {
    for (Field field : schema.shownFields()) {
      exact.put(key(field.name()), field);
      loose.computeIfAbsent(looseKey(field.name()), _ -> new ArrayList<>()).add(field);
    }
  }

  /** Equal for names of one column. */
  static String key(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }

  /** Equal for "Port Dst" and "port_dst". */
  static String looseKey(String name) {
    return BREAKS.matcher(key(name)).replaceAll("");
  }

  @Nullable Field field(String columnName) {
    Field field = exact.get(key(columnName));
    if (field != null) {
      return field;
    }
    List<Field> alike = loose.getOrDefault(looseKey(columnName), List.of());
    return alike.size() == 1 ? alike.getFirst() : null;
  }

  /** Some names for a message. */
  static String list(Stream<String> names) {
    int shown = 30;
    List<String> first = names.limit(shown + 1).toList();
    return first.stream().limit(shown).collect(Collectors.joining(", "))
        + (first.size() > shown ? ", ..." : "");
  }
}
