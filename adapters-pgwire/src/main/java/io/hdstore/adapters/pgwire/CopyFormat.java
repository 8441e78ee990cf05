package io.hdstore.adapters.pgwire;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The options of a {@code COPY}.
 *
 * @param quotesAll whether every value is quoted, and not only those of {@code quotedColumns}
 */
record CopyFormat(
    Style style,
    boolean header,
    char delimiter,
    String nullText,
    char quote,
    char escape,
    boolean quotesAll,
    Set<String> quotedColumns) {

  enum Style {
    TEXT("format encoding header delimiter null"),
    CSV("format encoding header delimiter null quote escape force_quote"),
    BINARY("format encoding");

    private final String options;

    Style(String options) {
      this.options = options;
    }
  }

  static CopyFormat of(Map<String, String> options, Set<String> quotedColumns) {
    String name = options.getOrDefault("format", "text");
    Style style =
        Stream.of(Style.values())
            .filter(each -> each.name().equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(() -> refused("its format is text, csv or binary, and not " + name));
    for (String option : options.keySet()) {
      require(
          List.of(style.options.split(" ")).contains(option),
          "the format " + name + " has no option " + option);
    }
    require(
        options.getOrDefault("encoding", "utf8").matches("(?i)utf-?8|unicode"),
        "the only encoding is UTF8");
    String header = options.getOrDefault("header", "false");
    require(header.matches("(?i)true|on|1|false|off|0"), "header is true or false");
    char quote = character(options, "quote", '"');
    CopyFormat format =
        new CopyFormat(
            style,
            header.matches("(?i)true|on|1"),
            character(options, "delimiter", style == Style.CSV ? ',' : '\t'),
            options.getOrDefault("null", style == Style.CSV ? "" : "\\N"),
            quote,
            character(options, "escape", quote),
            options.containsKey("force_quote") && quotedColumns.isEmpty(),
            quotedColumns);
    format.checkReadable();
    return format;
  }

  /** With any of these the output could not be read back. */
  private void checkReadable() {
    String reserved =
        style == Style.CSV ? String.valueOf(quote) : "\\.abcdefghijklmnopqrstuvwxyz0123456789";
    require(reserved.indexOf(delimiter) < 0, "the delimiter cannot be " + delimiter);
    String special = "\r\n" + delimiter + (style == Style.CSV ? reserved : "");
    require(
        nullText.chars().allMatch(each -> special.indexOf(each) < 0),
        "the text for null holds a delimiter, a quote or a line break");
  }

  private static char character(Map<String, String> options, String name, char otherwise) {
    String text = options.getOrDefault(name, String.valueOf(otherwise));
    require(
        text.matches("[\\x01-\\x7f&&[^\\r\\n]]"),
        name + " is one ASCII character, and no line break");
    return text.charAt(0);
  }

  static void require(boolean condition, String rule) {
    if (!condition) {
      throw refused(rule);
    }
  }

  private static HdException refused(String rule) {
    return new HdException(ErrorCode.INVALID_STATEMENT, "Cannot COPY: " + rule);
  }
}
