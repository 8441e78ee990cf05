package io.hdstore.adapters.pgwire;

import io.hdstore.application.sql.Quote;
import io.hdstore.application.sql.Token;
import io.hdstore.application.sql.Words;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads {@code COPY … TO STDOUT}, with its options in parentheses or in their older form. */
final class CopySyntax {
  private static final Set<String> TAKE_TEXT =
      Set.of("delimiter", "null", "quote", "escape", "encoding");
  private static final Pattern ESCAPE =
      Pattern.compile("(?s)\\\\(?:([0-7]{1,3})|x(\\p{XDigit}{1,2})|(.))|''");

  private final Words words;
  private final Map<String, String> options = new HashMap<>();
  private final Set<String> quotedColumns = new HashSet<>();

  private CopySyntax(Words words) {
    this.words = words;
  }

  static DoorCommand copy(Words words) {
    CopySyntax syntax = new CopySyntax(words);
    String query = words.accept("(") ? syntax.enclosed() : syntax.table();
    if (!words.accept("TO", "STDOUT")) {
      throw new WireError(
          WireError.NOT_SUPPORTED,
          "COPY only goes TO STDOUT: SQL only reads datasets. Add records with load or over HTTP");
    }
    words.accept("WITH");
    if (words.accept("(")) {
      do {
        syntax.option();
      } while (words.accept(","));
      words.expect(")");
    } else {
      while (words.peek() != null) {
        syntax.olderOption();
      }
    }
    return words.finished(
        new DoorCommand.Copy(query, CopyFormat.of(syntax.options, syntax.quotedColumns)));
  }

  /** The text up to the parenthesis that closes the one just read. */
  private String enclosed() {
    Token first = words.peek();
    if (first == null || first.is(")")) {
      throw words.unexpected();
    }
    Token token = first;
    for (int depth = 1; depth > 0; depth += token.is("(") ? 1 : token.is(")") ? -1 : 0) {
      token = words.next();
    }
    return first.source().substring(first.start(), token.start());
  }

  private String table() {
    String table = quoted(names("."), ".");
    String columns = "*";
    if (words.accept("(")) {
      columns = quoted(names(","), ", ");
      words.expect(")");
    }
    return "SELECT " + columns + " FROM " + table;
  }

  private void option() {
    String name = words.name();
    Token next = words.peek();
    if (name.equals("force_quote")) {
      boolean listed = words.accept("(");
      forceQuote();
      if (listed) {
        words.expect(")");
      }
    } else {
      put(name, next == null || next.is(",") || next.is(")") ? "true" : value());
    }
  }

  private void olderOption() {
    if (words.accept("FORCE", "QUOTE")) {
      forceQuote();
      return;
    }
    String name = words.name();
    if (name.equals("csv") || name.equals("binary")) {
      put("format", name);
    } else if (TAKE_TEXT.contains(name)) {
      words.accept("AS");
      put(name, value());
    } else {
      put(name, "true");
    }
  }

  private void forceQuote() {
    put("force_quote", "true");
    if (!words.accept("*")) {
      quotedColumns.addAll(names(","));
    }
  }

  private void put(String option, String value) {
    if (options.put(option, value) != null) {
      throw new HdException(
          ErrorCode.INVALID_STATEMENT, "COPY has the option " + option + " twice");
    }
  }

  private String value() {
    Token token = words.next();
    String text = token.text();
    if (token.type() != Token.Type.OTHER_STRING) {
      return token.value();
    }
    if (!text.matches("(?is)e'.*'")) {
      throw new HdException(
          ErrorCode.INVALID_STATEMENT, "Write the value " + text + " in single quotes");
    }
    return ESCAPE
        .matcher(text.substring(2, text.length() - 1))
        .replaceAll(it -> Matcher.quoteReplacement(unescaped(it)));
  }

  private static String unescaped(MatchResult escape) {
    if (escape.group(1) != null || escape.group(2) != null) {
      return Character.toString(
          escape.group(1) != null
              ? Integer.parseInt(escape.group(1), 8)
              : Integer.parseInt(escape.group(2), 16));
    }
    String letter = Objects.requireNonNullElse(escape.group(3), "'");
    return "bfnrt".contains(letter) ? escape.group().translateEscapes() : letter;
  }

  private List<String> names(String separator) {
    List<String> names = new ArrayList<>();
    do {
      names.add(words.name());
    } while (words.accept(separator));
    return names;
  }

  private static String quoted(List<String> names, String separator) {
    return names.stream().map(Quote::name).collect(Collectors.joining(separator));
  }
}
