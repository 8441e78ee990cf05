package io.hdstore.adapters.pgwire;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.application.sql.SqlSession.Description;
import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.interchange.postgres.PgType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A statement that waits for its parameters. It is planned only when it is described or run. */
final class Prepared {
  private final SqlSession session;
  private final String text;
  private final @Nullable DoorCommand command;
  private final int[] declaredOids;
  private @Nullable List<SqlType> inferredTypes;
  private @Nullable List<ResultColumn> promised;

  /**
   * @param text empty when the client sent nothing but blanks and comments
   * @param declaredOids 0 for a parameter whose type the client leaves open
   */
  Prepared(SqlSession session, String text, int[] declaredOids) {
    this.session = session;
    this.text = text;
    this.command = DoorCommand.of(text);
    this.declaredOids = declaredOids;
  }

  ZoneId timeZone() {
    return session.timeZone();
  }

  String text() {
    return text;
  }

  /** Null for a statement that the session answers. */
  @Nullable DoorCommand command() {
    return command;
  }

  int declaredCount() {
    return declaredOids.length;
  }

  /** The type that the client gave a parameter, or 0. */
  int declaredOid(int index) {
    return index < declaredOids.length && declaredOids[index] != PgType.UNKNOWN.oid()
        ? declaredOids[index]
        : 0;
  }

  /** The type that the client gave a parameter, or else the one that its place suggests. */
  int parameterOid(int index) {
    if (declaredOid(index) != 0) {
      return declaredOid(index);
    }
    List<SqlType> inferred = inferredTypes();
    return index < inferred.size() ? PgType.oidOf(inferred.get(index)) : PgType.TEXT.oid();
  }

  int[] parameterOids() {
    return IntStream.range(0, Math.max(declaredOids.length, inferredTypes().size()))
        .map(this::parameterOid)
        .toArray();
  }

  /** The columns, to be told to the client. */
  List<ResultColumn> describe() {
    Description description = describe(declaredTypes());
    inferredTypes = description.parameters();
    return description.columns();
  }

  Description describe(List<@Nullable SqlType> parameterTypes) {
    String query = command == null ? text : command.query();
    if (query.isEmpty()) {
      return new Description(List.of(), List.of());
    }
    Description description = session.describe(query, parameterTypes);
    return command == null ? description : new Description(description.parameters(), List.of());
  }

  Result execute(List<Parameter> parameters, QueryLifecycle lifecycle) {
    return session.execute(text, parameters, lifecycle);
  }

  /** Notes the columns that the client was last told, since it may not ask again. */
  void promise(List<ResultColumn> columns) {
    promised = columns;
  }

  @Nullable List<ResultColumn> promised() {
    return promised;
  }

  private List<SqlType> inferredTypes() {
    if (inferredTypes == null) {
      inferredTypes = describe(declaredTypes()).parameters();
    }
    return inferredTypes;
  }

  private List<@Nullable SqlType> declaredTypes() {
    List<@Nullable SqlType> types = new ArrayList<>();
    for (int oid : declaredOids) {
      types.add(PgType.sqlTypeOf(oid));
    }
    return types;
  }
}
