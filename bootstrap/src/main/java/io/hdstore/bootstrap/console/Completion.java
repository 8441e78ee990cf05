package io.hdstore.bootstrap.console;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.builtins.Completers;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/**
 * Completes commands, their options and files, and SQL's keywords, datasets and fields.
 *
 * @param commands each one's options and fixed words
 */
record Completion(Map<String, List<String>> commands, Supplier<List<Schema>> datasets)
    implements Completer {
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
  private static final List<String> OPENINGS =
      List.of("SELECT", "WITH", "EXPLAIN", "SET", "SHOW", "RESET");
  private static final List<String> KEYWORDS =
      List.of(
          """
          ALL ANALYZE AND AS ASC BETWEEN BY CASE CAST DESC DISTINCT ELSE END EXCEPT EXISTS FALSE \
          FILTER FROM GROUP HAVING ILIKE IN INTERSECT INTERVAL IS JOIN LEFT LIKE LIMIT NOT NULL \
          OFFSET ON OR ORDER OVER PARTITION QUALIFY SELECT TABLES THEN TIME TRUE UNION USING WHEN \
          WHERE WITH ZONE\
          """
              .split(" "));

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    String word = line.word();
    String first = line.words().getFirst();
    List<String> choices = commands.get(first);
    Stream<String> words;
    if (line.wordIndex() == 0) {
      words = Stream.concat(commands.keySet().stream(), inCaseOf(word, OPENINGS));
    } else if (choices == null) {
      words = inStatement(line);
    } else if (word.startsWith("-")) {
      words = choices.stream();
    } else if (first.matches("backup|restore|verify")
        || (first.equals("load") && line.wordIndex() > 1)) {
      new Completers.FileNameCompleter().complete(reader, line, candidates);
      return;
    } else {
      List<String> fixed = choices.stream().filter(each -> !each.startsWith("-")).toList();
      words = fixed.isEmpty() ? names(datasets.get()) : fixed.stream();
    }
    words.distinct().map(Candidate::new).forEach(candidates::add);
  }

  /** Once a statement names datasets, only their fields are offered. */
  private Stream<String> inStatement(ParsedLine line) {
    List<Schema> all = datasets.get();
    if (line.words().get(line.wordIndex() - 1).matches("(?i)from|join|describe")) {
      return names(all);
    }
    List<Schema> named =
        all.stream()
            .filter(dataset -> line.words().stream().anyMatch(dataset.id()::equalsIgnoreCase))
            .toList();
    String qualifier = line.word().substring(0, line.word().lastIndexOf('.') + 1);
    Stream<String> fields =
        (named.isEmpty() ? all : named)
            .stream()
                .flatMap(dataset -> dataset.shownFields().stream())
                .map(Field::name)
                .filter(PLAIN_NAME.asMatchPredicate())
                .map(name -> qualifier + name);
    return Stream.concat(fields, inCaseOf(line.word(), KEYWORDS));
  }

  private static Stream<String> names(List<Schema> datasets) {
    return datasets.stream().map(Schema::id).filter(PLAIN_NAME.asMatchPredicate());
  }

  private static Stream<String> inCaseOf(String typed, List<String> keywords) {
    boolean lower = !typed.isEmpty() && Character.isLowerCase(typed.charAt(0));
    return keywords.stream().map(word -> lower ? word.toLowerCase(Locale.ROOT) : word);
  }
}
