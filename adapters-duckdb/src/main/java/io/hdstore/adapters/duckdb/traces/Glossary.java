package io.hdstore.adapters.duckdb.traces;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What hashes stand for. Old versions' have 16 bits, so one can stand for several texts. */
final class Glossary {
  private static final Pattern DECIMAL = Pattern.compile("\\d{1,20}");
  private static final Pattern HEX = Pattern.compile("\\p{XDigit}{16}|0x\\p{XDigit}{1,16}");

  /** By the table's letter and the hash in lower case. */
  private final Map<String, List<Definition>> definitions = new HashMap<>();

  /**
   * @param row the number of events before it
   */
  record Definition(long row, String text) {}

  /** DFTracer writes these where it has nothing to hash. */
  static boolean isNone(String hash) {
    return hash.isEmpty() || hash.equals("0") || hash.equals("(null)");
  }

  /** Names a hash, with the tables that may define it, to other files. */
  static String reference(String tables, String hash) {
    return tables + ":" + hash;
  }

  void define(char table, String hash, Definition definition) {
    define(table + hash.toLowerCase(Locale.ROOT), definition);
  }

  void define(Map<String, String> byReference) {
    byReference.forEach(
        (reference, text) -> {
          int colon = reference.indexOf(':');
          if (colon > 0) {
            define(reference.charAt(0), reference.substring(colon + 1), new Definition(0, text));
          }
        });
  }

  void add(Glossary later, long rowsBefore) {
    later.definitions.forEach(
        (key, more) ->
            more.forEach(it -> define(key, new Definition(rowsBefore + it.row, it.text))));
  }

  /** The hash's definitions in the file's order. No two neighbours agree. */
  List<Definition> find(String tables, String hash) {
    List<Definition> found = findAsWritten(tables, hash);
    if (found.isEmpty() && DECIMAL.matcher(hash).matches()) {
      found = findAsWritten(tables, "%016x".formatted(new BigInteger(hash)));
    }
    if (found.isEmpty() && HEX.matcher(hash).matches()) {
      long number = Long.parseUnsignedLong(hash.replace("0x", ""), 16);
      found = findAsWritten(tables, Long.toUnsignedString(number));
    }
    return found;
  }

  /** The meanings of those {@link #reference}s that have exactly one. */
  Map<String, String> meaningsOf(Set<String> references) {
    Map<String, String> meanings = new HashMap<>();
    for (String reference : references) {
      String[] parts = reference.split(":", 2);
      List<Definition> found = find(parts[0], parts[1]);
      if (found.size() == 1) {
        meanings.put(reference, found.getFirst().text());
      }
    }
    return meanings;
  }

  private List<Definition> findAsWritten(String tables, String hash) {
    for (int i = 0; i < tables.length(); i++) {
      List<Definition> found = definitions.get(tables.charAt(i) + hash.toLowerCase(Locale.ROOT));
      if (found != null) {
        return found;
      }
    }
    return List.of();
  }

  private void define(String key, Definition definition) {
    List<Definition> known = definitions.computeIfAbsent(key, _ -> new ArrayList<>(1));
    if (known.isEmpty() || !known.getLast().text().equals(definition.text())) {
      known.add(definition);
    }
  }
}
