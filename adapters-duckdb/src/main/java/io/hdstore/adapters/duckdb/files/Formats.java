package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.FileFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a file's format by its first bytes, and failing that by its name. */
final class Formats {
  static final String ARROW_FILE = "ARROW1";

  private static final int HEAD = 4096;
  private static final String ARROW_STREAM = "\u00ff".repeat(4);
  private static final Pattern JSON = Pattern.compile("\\s*(\\{|\\[\\s*[{\\]])");
  private static final Pattern EXTENSION = Pattern.compile("\\.([a-z]+)(\\.gz)?$");

  private Formats() {}

  /** The first bytes, each as one character. */
  static String head(Input input) throws IOException {
    return new String(input.peek(HEAD), StandardCharsets.ISO_8859_1);
  }

  static boolean isArrow(String head) {
    return head.startsWith(ARROW_FILE + "\0") || head.startsWith(ARROW_STREAM);
  }

  static FileFormat of(String head, String name) {
    if (isArrow(head)) {
      return FileFormat.ARROW;
    }
    if (head.startsWith("PAR1\u0015")) {
      return FileFormat.PARQUET;
    }
    if (JSON.matcher(head).lookingAt()) {
      return FileFormat.JSONL;
    }
    FileFormat named = named(name);
    return named != null ? named : head.startsWith("PAR1") ? FileFormat.PARQUET : FileFormat.CSV;
  }

  static @Nullable FileFormat named(String name) {
    Matcher extension = EXTENSION.matcher(name.toLowerCase(Locale.ROOT));
    return switch (extension.find() ? extension.group(1) : "") {
      case "csv" -> FileFormat.CSV;
      case "tsv", "tab" -> FileFormat.TSV;
      case "json", "jsonl", "ndjson" -> FileFormat.JSONL;
      case "parquet", "pq" -> FileFormat.PARQUET;
      case "arrow", "arrows", "feather" -> FileFormat.ARROW;
      default -> null;
    };
  }
}
