package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Syntax;
import io.hdstore.domain.error.HdException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** The names of the columns in which scans give the values of expressions. */
public final class OwnNames {
  private static final Pattern OUR_NAME =
      Pattern.compile("(?:(?:\\w+|\"[^\"]*\")\\.)?\"?(__hd[0-9]+)\"?");

  private final Syntax syntax;
  private final Map<String, ObjectNode> namedExpressions = new HashMap<>();

  OwnNames(Syntax syntax) {
    this.syntax = syntax;
  }

  String nameFor(ObjectNode expression) {
    String name = "__hd" + namedExpressions.size();
    namedExpressions.put(name, Build.unnamed(expression));
    return name;
  }

  /** The failure, with the user's expressions in the place of our names for them. */
  public HdException inUsersWords(HdException failure) {
    String message =
        OUR_NAME
            .matcher(failure.getMessage())
            .replaceAll(
                name -> {
                  ObjectNode expression = namedExpressions.get(name.group(1));
                  return Matcher.quoteReplacement(
                      expression == null ? name.group() : syntax.text(expression));
                });
    return message.equals(failure.getMessage())
        ? failure
        : new HdException(failure.code(), message);
  }
}
