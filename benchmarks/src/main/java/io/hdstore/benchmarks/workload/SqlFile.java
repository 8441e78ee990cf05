package io.hdstore.benchmarks.workload;

import io.hdstore.application.sql.Quote;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A resource of SQL statements, each under a heading such as {@code -- query: name (search)}. */
public final class SqlFile {
  private static final Pattern HEADING = Pattern.compile("(?m)^-- ([a-z]+): (.+)$");
  private static final Pattern COMMENT = Pattern.compile("(?m)^--.*\\n");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(\\w+)}");

  public record Section(String kind, String title, String sql) {}

  private SqlFile() {}

  public static List<Section> sections(String resource) {
    String text = text(resource);
    List<MatchResult> headings = HEADING.matcher(text).results().toList();
    List<Section> sections = new ArrayList<>();
    for (int i = 0; i < headings.size(); i++) {
      MatchResult heading = headings.get(i);
      int end = i + 1 < headings.size() ? headings.get(i + 1).start() : text.length();
      String body = COMMENT.matcher(text.substring(heading.end(), end)).replaceAll("").strip();
      sections.add(new Section(heading.group(1), heading.group(2), body.replaceFirst(";$", "")));
    }
    return sections;
  }

  /** Replaces each <code>${name}</code>. */
  public static String fill(String template, Function<String, @Nullable Object> values) {
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(
            match -> {
              Object value = values.apply(match.group(1));
              return Matcher.quoteReplacement(
                  Objects.requireNonNull(value, "Nothing defines " + match.group()).toString());
            });
  }

  /** The path as a string literal. */
  public static String quoted(Path path) {
    return Quote.string(path.toString());
  }

  static String text(String resource) {
    try {
      return IOUtils.resourceToString("/" + resource, StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
