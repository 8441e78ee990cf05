package io.hdstore.adapters.pgwire;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.sql.ScanGuard;
import io.hdstore.application.sql.SqlService;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.application.sql.SqlSession.Description;
import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Knows a few words instead of SQL: {@code count N}, {@code fail N} (after so many rows), {@code
 * hang}, {@code echo}, {@code value} and the session commands.
 */
final class FakeSql implements SqlService {
  static final SqlType BIGINT = SqlType.of(Name.BIGINT);
  static final int BATCH = 1000;

  final List<String> statements = new CopyOnWriteArrayList<>();
  final BlockingQueue<QueryLifecycle> queries = new LinkedBlockingQueue<>();
  final Semaphore closedSessions = new Semaphore(0);
  final AtomicInteger describes = new AtomicInteger();
  final AtomicInteger openResults = new AtomicInteger();
  final AtomicLong rowsMade = new AtomicLong();
  volatile List<Parameter> parameters = List.of();
  volatile SqlType valueType = BIGINT;
  volatile Column values = Column.Longs.of(1);

  @Override
  public SqlSession openSession(Identity identity) {
    return new Session();
  }

  private final class Session implements SqlSession {
    private ZoneId zone = ZoneOffset.UTC;

    @Override
    public List<String> split(String script) {
      return Stream.of(script.split(";"))
          .map(String::strip)
          .filter(text -> !text.isEmpty() && !text.startsWith("--"))
          .toList();
    }

    @Override
    public Description describe(String statement, List<SqlType> parameterTypes) {
      describes.incrementAndGet();
      int count = (int) statement.chars().filter(next -> next == '$').count();
      return new Description(Collections.nCopies(count, BIGINT), columns(statement));
    }

    @Override
    public Result execute(String statement, List<Parameter> given, QueryLifecycle lifecycle) {
      statements.add(statement);
      parameters = given;
      List<ResultColumn> columns = columns(statement);
      if (statement.startsWith("SET timezone")) {
        zone = ZoneId.of(statement.replaceAll(".*'(.*)'", "$1"));
      } else if (statement.equals("RESET ALL")) {
        zone = ZoneOffset.UTC;
      } else if (!columns.isEmpty()) {
        queries.add(lifecycle);
      }
      openResults.incrementAndGet();
      return new Answer(statement, columns, lifecycle);
    }

    private List<ResultColumn> columns(String statement) {
      return switch (statement.split(" ", -1)[0]) {
        case "count", "fail", "hang", "echo" -> List.of(new ResultColumn("n", BIGINT));
        case "value" -> List.of(new ResultColumn("v", valueType));
        case "SET", "RESET", "BEGIN", "COMMIT", "ROLLBACK", "DEALLOCATE" -> List.of();
        case "crash" -> throw new IllegalStateException("A secret of the server");
        default -> throw new HdException(ErrorCode.UNKNOWN_DATASET, "No dataset " + statement);
      };
    }

    @Override
    public void guard(ScanGuard guard) {
      throw new UnsupportedOperationException();
    }

    @Override
    public int number() {
      return 1;
    }

    @Override
    public ZoneId timeZone() {
      return zone;
    }

    @Override
    public void close() {
      closedSessions.release();
    }
  }

  private final class Answer implements Result {
    private final String[] words;
    private final List<ResultColumn> columns;
    private final QueryLifecycle lifecycle;
    private long made;

    Answer(String statement, List<ResultColumn> columns, QueryLifecycle lifecycle) {
      this.words = statement.split(" ", -1);
      this.columns = columns;
      this.lifecycle = lifecycle;
    }

    @Override
    public Rows next() {
      if (words[0].equals("hang")) {
        endOf(lifecycle).join();
      }
      lifecycle.checkRunning();
      return switch (words[0]) {
        case "count", "fail" -> numbers(Long.parseLong(words[1]));
        case "value" -> made++ == 0 ? Rows.of(values) : null;
        default -> null;
      };
    }

    private Rows numbers(long total) {
      long[] numbers = LongStream.range(made, Math.min(total, made + BATCH)).toArray();
      made += numbers.length;
      rowsMade.addAndGet(numbers.length);
      if (numbers.length == 0 && words[0].equals("fail")) {
        throw new HdException(ErrorCode.EVALUATION_FAILED, "Overflow in \0 row " + made);
      }
      return numbers.length == 0 ? null : Rows.of(Column.Longs.of(numbers));
    }

    @Override
    public String command() {
      return columns.isEmpty() ? words[0] : "SELECT";
    }

    @Override
    public List<ResultColumn> columns() {
      return columns;
    }

    @Override
    public List<String> notices() {
      return List.of(words).contains("noisily") ? List.of("It read everything") : List.of();
    }

    @Override
    public ScanStats stats() {
      return ScanStats.NONE;
    }

    @Override
    public void close() {
      openResults.decrementAndGet();
      lifecycle.complete();
    }
  }

  static CompletableFuture<QueryLifecycle.State> endOf(QueryLifecycle lifecycle) {
    CompletableFuture<QueryLifecycle.State> end = new CompletableFuture<>();
    lifecycle.onEnd(() -> end.complete(lifecycle.state()));
    return end;
  }
}
