package io.hdstore.bootstrap.comparison;

import io.hdstore.domain.schema.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Statements whose shape is written out, in {@code templates.sql}, for the ways to write a query
 * that a planner could misread. Each <code>${kind}</code> becomes a random term of that kind. Holes
 * of one name get the same term, and a digit after the kind makes another name.
 */
final class Templates {
  private static final Pattern HOLE = Pattern.compile("\\$\\{((?:([ab])\\.)?([a-z]+)\\d?)}");
  private static final List<String> ALL = read();

  private final Dice dice;
  private final RandomData data;
  private final Schema dataset;
  private final Map<String, String> filled = new HashMap<>();

  Templates(Dice dice, RandomData data, Schema dataset) {
    this.dice = dice;
    this.data = data;
    this.dataset = dataset;
  }

  Sql any() {
    String text =
        HOLE.matcher(dice.of(ALL))
            .replaceAll(
                hole ->
                    Matcher.quoteReplacement(
                        filled.computeIfAbsent(
                            hole.group(1), _ -> term(hole.group(2), hole.group(3)))));
    return Sql.unordered(text);
  }

  private String term(String table, String kind) {
    Terms terms = new Terms(dice, data, dataset, table == null ? "" : table + ".");
    return switch (kind) {
      case "table" -> dataset.id();
      case "p" -> "(" + terms.predicate(dice.of(0, 0, 1, 2)) + ")";
      case "window" -> terms.window();
      case "calendar" -> terms.calendar();
      case "part" -> terms.partOfTime();
      case "field" -> terms.anyField();
      case "integer" -> terms.name(dice.of(Tables.INTEGERS));
      case "address" -> terms.name(dice.of(Tables.ADDRESSES));
      case "ip" -> new Literals(dice, data, dataset).exact(Tables.IP);
      case "any" -> terms.any();
      case "whole" -> terms.whole();
      case "category" -> terms.category();
      case "bucket" -> terms.timeBucket();
      case "op" -> terms.operator();
      case "n" -> Integer.toString(dice.of(0, 1, 2, 6, 7, 17, 100));
      case "order" -> dice.of("", "DESC", "NULLS FIRST", "DESC NULLS FIRST");
      case "extreme" -> dice.of("min", "max");
      case "not" -> dice.of("", "NOT");
      case "side" -> dice.of("INNER", "LEFT", "RIGHT", "FULL");
      default -> throw new IllegalArgumentException("There is no kind of term named " + kind);
    };
  }

  private static List<String> read() {
    try (InputStream file = Templates.class.getResourceAsStream("templates.sql")) {
      return new String(file.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("--"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
