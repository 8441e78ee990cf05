package io.hdstore.adapters.duckdb.traces;

import io.hdstore.application.load.TraceSchema;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.ValueType;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which column each key of an event fills. A column's name is in lower case. */
final class ColumnNames {
  /** Begins the name of the column with a time as it was written. */
  static final String RAW = "raw_";

  private static final String HASH = "_hash";
  private static final Pattern UNFIT = Pattern.compile("\\p{Cc}|^\\p{javaWhitespace}*$");
  private static final Set<String> TEXTS =
      TraceSchema.FIELDS.stream()
          .filter(field -> field.type() == ValueType.STRING)
          .map(Field::name)
          .collect(Collectors.toSet());
  private static final Set<String> OF_EVENTS =
      Stream.concat(
              TraceSchema.FIELDS.stream().map(Field::name),
              Stream.of("type", RAW + TraceSchema.TIME, RAW + TraceSchema.DURATION))
          .collect(Collectors.toSet());

  /**
   * A column of hashes.
   *
   * @param meanings the column for what they stand for
   * @param tables the first letters of the metadata events that may define them, the likelier
   *     first. DFTracer defines a text only once, as whatever it first met it as
   */
  record Hashed(String meanings, String tables) {}

  private ColumnNames() {}

  static String ofKey(String key) {
    return UNFIT.matcher(key.toLowerCase(Locale.ROOT)).replaceAll("_");
  }

  static String ofArgument(String key) {
    String name = ofKey(key);
    return switch (name) {
      case "hostname" -> TraceSchema.HOST;
      case "fname" -> TraceSchema.FILE;
      case "cwd" -> name + HASH;
      default -> unreserved(name);
    };
  }

  static @Nullable Hashed hashed(String column) {
    return switch (column) {
      case "hhash" -> new Hashed(TraceSchema.HOST, "H");
      case "fhash" -> new Hashed(TraceSchema.FILE, "FS");
      case "shash" -> new Hashed("string", "SF");
      case "exec_hash" -> new Hashed("exec", "SF");
      // The calls of fcntl have a number named cmd.
      case "cmd_hash" -> new Hashed("command", "SF");
      default ->
          column.endsWith(HASH)
              ? new Hashed(
                  unreserved(ofKey(column.substring(0, column.length() - HASH.length()))), "FS")
              : null;
    };
  }

  static boolean holdsText(String column) {
    return TEXTS.contains(column) || hashed(column) != null;
  }

  private static String unreserved(String name) {
    return OF_EVENTS.contains(name) ? "arg_" + name : name;
  }
}
