package io.hdstore.adapters.pgwire;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import io.hdstore.interchange.postgres.PgType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A question that pgjdbc puts to {@code pg_type} before it hands over a value of a type that it
 * does not know by heart, such as {@code inet}. SQL has no such table, and the types on the wire
 * are this door's, so the door answers.
 */
@SuppressWarnings("ImmutableEnumChecker") // The list of columns is unmodifiable.
enum TypeLookup {
  KIND(
      "typinput='pg_catalog.array_in'::regproc as is_array, typtype, typname, pg_type.oid",
      "pg_type.oid",
      "ORDER BY sp.r, pg_type.oid DESC",
      "is_array typtype typname oid"),
  NAME(
      "n.nspname = ANY(current_schemas(true)), n.nspname, t.typname",
      "t.oid",
      "",
      "is_visible nspname typname"),
  DELIMITER("e.typdelim", "t.oid", "and t.typelem = e.oid", "typdelim"),
  ELEMENT(
      "e.oid, n.nspname = ANY(current_schemas(true)), n.nspname, e.typname",
      "t.oid",
      "",
      "oid is_visible nspname typname"),
  ID("pg_type.oid, typname", "typname", "ORDER BY sp.r, pg_type.oid DESC LIMIT 1", "oid typname"),
  ARRAY_ID("t.typarray, arr.typname", "t.typname", "AND (n.nspname =", "oid typname");

  private static final int MOST_CHARACTERS = 1000;

  private final Pattern form;
  private final List<ResultColumn> columns;

  TypeLookup(String selected, String key, String ending, String columnNames) {
    // In the driver's simple mode a literal stands in place of the parameter.
    this.form =
        Pattern.compile(
            "SELECT \\Q%s\\E FROM pg_catalog\\.pg_type\\b.* WHERE \\Q%s\\E = "
                    .formatted(selected, key)
                + "(?:\\$1|\\(?'(\\w*)'(?:::\\w+)?\\)?) ?"
                + Pattern.quote(ending)
                + (ending.endsWith("=") ? ".*" : ""));
    this.columns = Stream.of(columnNames.split(" ")).map(TypeLookup::column).toList();
  }

  /** The answer, if the statement is one of these questions. */
  static Optional<Result> answer(String statement, List<Parameter> parameters) {
    if (statement.length() > MOST_CHARACTERS || !statement.contains("pg_catalog.pg_type")) {
      return Optional.empty();
    }
    String text = statement.strip().replaceAll("\\s+", " ");
    for (TypeLookup lookup : values()) {
      Matcher match = lookup.form.matcher(text);
      if (match.matches()) {
        String key =
            match.group(1) != null || parameters.isEmpty()
                ? match.group(1)
                : parameters.getFirst().text();
        return Optional.of(lookup.answer(key));
      }
    }
    return Optional.empty();
  }

  private Result answer(@Nullable String key) {
    for (PgType type : PgType.values()) {
      boolean isArray = Integer.toString(type.arrayOid()).equals(key);
      boolean found =
          switch (this) {
            case KIND, NAME -> isArray || Integer.toString(type.oid()).equals(key);
            case DELIMITER, ELEMENT -> isArray;
            case ID -> type.typeName().equals(key) || ("_" + type.typeName()).equals(key);
            case ARRAY_ID -> type.typeName().equals(key);
          };
      if (found) {
        boolean showsArray =
            this == ARRAY_ID || (isArray && this != ELEMENT) || ("_" + type.typeName()).equals(key);
        List<Column> cells =
            columns.stream().map(column -> cell(column.name(), type, showsArray)).toList();
        return new Answer(columns, new ArrayDeque<>(List.of(new Rows(1, cells))));
      }
    }
    return new Answer(columns, new ArrayDeque<>());
  }

  private static ResultColumn column(String name) {
    Name type =
        name.startsWith("is_") ? Name.BOOLEAN : name.equals("oid") ? Name.BIGINT : Name.TEXT;
    return new ResultColumn(name, SqlType.of(type));
  }

  private static Column cell(String column, PgType type, boolean array) {
    Value value =
        switch (column) {
          case "oid" -> Value.of(array ? type.arrayOid() : type.oid());
          case "typname" -> Value.of((array ? "_" : "") + type.typeName());
          case "is_array" -> Value.of(array);
          case "is_visible" -> Value.of(true);
          case "nspname" -> Value.of("pg_catalog");
          case "typtype" -> Value.of("b");
          case "typdelim" -> Value.of(",");
          default -> throw new IllegalArgumentException(column);
        };
    return Columns.of(value instanceof Value.Bytes ? Kind.BYTES : Kind.WHOLE, List.of(value));
  }

  private record Answer(List<ResultColumn> columns, Deque<Rows> rows) implements Result {
    @Override
    public String command() {
      return "SELECT";
    }

    @Override
    public List<String> notices() {
      return List.of();
    }

    @Override
    public ScanStats stats() {
      return ScanStats.NONE;
    }

    @Override
    public @Nullable Rows next() {
      return rows.poll();
    }

    @Override
    public void close() {}
  }
}
