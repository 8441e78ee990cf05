package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns DuckDB's error messages into ours. */
final class Failures {
  private static final Pattern FORM = Pattern.compile("(?s)([A-Za-z ]+?) Error: (.*)");

  /** The quoted statement is the rewritten one, and the advice is on settings that are locked. */
  private static final Pattern NOT_FOR_USERS =
      Pattern.compile(
          "(?s)\\s*\\nLINE \\d+:.*|\\s*Stack Trace:.*|, or SET error_on_.*"
              + "|,? but it exists in the \\w+ extension.*"
              + "|\\s*Did you mean \"(\\w+\\.)*hd_\\w+\"\\?");

  /** What users of other databases try. DuckDB's list of candidates would not help them. */
  private static final Map<String, String> ADVICE =
      Map.of(
          "'<<(INET,", "To test whether an address is in a network, write ip <<= '10.0.0.0/8'",
          "'~~(INET,", "An address has no LIKE. Write ip <<= '10.0.0.0/8', or cast it to VARCHAR",
          "with name \"host\"", "There is no function host. Cast the address to VARCHAR",
          "'+(BIGINT, INTERVAL)'",
              "To add an interval to Unix seconds, write to_timestamp(seconds)");

  private Failures() {}

  static HdException overBudget() {
    return new HdException(
        ErrorCode.OUT_OF_MEMORY,
        "The query needs more memory than its budget. Narrow its window, or raise the budget");
  }

  static HdException of(String error) {
    Matcher parts = FORM.matcher(error);
    String type = parts.matches() ? parts.group(1) : "";
    String message = NOT_FOR_USERS.matcher(type.isEmpty() ? error : parts.group(2)).replaceAll("");
    if (message.contains("Max expression depth")) {
      return new HdException(ErrorCode.LIMIT_EXCEEDED, "The statement is nested too deeply");
    }
    if (message.equals(Loans.TOO_LARGE)) {
      return new HdException(ErrorCode.LIMIT_EXCEEDED, message);
    }
    return switch (type) {
      case "Parser", "Syntax", "Binder", "Catalog", "Mismatch Type", "Parameter Not Resolved" ->
          new HdException(ErrorCode.INVALID_STATEMENT, advised(message));
      case "Not implemented" -> new HdException(ErrorCode.UNSUPPORTED_STATEMENT, message);
      case "Permission", "Extension Autoloading", "Missing Extension" ->
          new HdException(
              ErrorCode.UNSUPPORTED_STATEMENT, "SQL can use no files and load no extensions");
      case "Out of Memory" -> overBudget();
      case "IO" ->
          new HdException(
              ErrorCode.STORAGE_FAILED,
              "The query outgrew its memory budget, and could not write its temporary files",
              new IOException(message));
      case "INTERNAL", "FATAL", "Serialization" ->
          new HdException(ErrorCode.INTERNAL_ERROR, "DuckDB failed: " + message);
      default -> new HdException(ErrorCode.EVALUATION_FAILED, message);
    };
  }

  private static String advised(String message) {
    return ADVICE.entrySet().stream()
        .filter(advice -> message.contains(advice.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(message);
  }
}
