package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.application.sql.Quote;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.SqlType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A statement on an instance in this process. */
final class LocalRun implements Run {
  /** In the text of a type: a quoted name or label, or our address type. */
  private static final Pattern QUOTED_OR_ADDRESS =
      Pattern.compile("\"[^\"]*\"|'[^']*'|\\bINET\\b(?=[,)\\[]|$)");

  private final Instance instance;
  private final Consumer<Boolean> giveBack;
  private final Connection connection;
  private final Deque<Prepared> statements = new ArrayDeque<>();
  private final NativeResult result = new NativeResult();
  private List<VectorType> types = List.of();
  private boolean started;
  private boolean healthy = true;
  private boolean closed;
  private volatile boolean fetching;
  private volatile boolean fetched;
  private long heldBytes;

  /**
   * @param giveBack is told whether the instance can serve again
   */
  LocalRun(Instance instance, Consumer<Boolean> giveBack) {
    this.instance = instance;
    this.giveBack = giveBack;
    this.connection = instance.connect();
  }

  @Override
  public Binding prepare(String sql, List<? extends Feed> feeds, ZoneId zone) {
    instance.setInterrupted(false);
    instance.feedFunction().serve(feeds);
    try {
      useZone(zone);
      statements.push(connection.prepare(sql));
      List<String> names = statements.getFirst().names();
      types = statements.getFirst().types();
      List<VectorType> bound = types;
      Map<String, VectorType> parameters = statements.getFirst().parameterTypes();
      if (!types.stream().allMatch(VectorType::isReadable) && parameters.isEmpty()) {
        statements.push(connection.prepare(readable(sql)));
        types = statements.getFirst().types();
      }
      return new Binding(names, bound, statements.size() > 1, parameters);
    } catch (HdException failure) {
      throw explained(failure);
    }
  }

  @Override
  public @Nullable Rows next(QueryLifecycle lifecycle) {
    fetching = true;
    try {
      if (!started) {
        started = true;
        statements.getFirst().stream(result, () -> lifecycle.onEnd(this::interrupt));
      }
      Rows rows = result.next(types);
      lifecycle.checkRunning();
      instance.feedFunction().rethrowFailure();
      return rows;
    } catch (HdException failure) {
      HdException reason = explained(failure);
      lifecycle.checkRunning();
      throw reason;
    } finally {
      fetched = true;
      fetching = false;
    }
  }

  @Override
  public synchronized OptionalLong heldBytes() {
    try {
      if (!closed && (fetching || fetched)) {
        fetched = false;
        heldBytes = instance.heldBytes();
      }
      return OptionalLong.of(heldBytes);
    } catch (HdException full) {
      return OptionalLong.empty();
    }
  }

  @Override
  public long mostBytes() {
    return instance.budget();
  }

  @Override
  public void close() {
    synchronized (this) {
      if (closed) {
        return;
      }
      interrupt();
      closed = true;
    }
    result.close();
    statements.forEach(Prepared::close);
    connection.close();
    instance.feedFunction().serve(List.of());
    giveBack.accept(healthy);
  }

  private synchronized void interrupt() {
    if (started && !closed) {
      instance.setInterrupted(true);
      CApi.INTERRUPT.call(connection.pointer());
    }
  }

  private HdException explained(HdException failure) {
    healthy &=
        failure.code() != ErrorCode.INTERNAL_ERROR && failure.code() != ErrorCode.OUT_OF_MEMORY;
    instance.feedFunction().rethrowFailure();
    return failure;
  }

  private void useZone(ZoneId zone) {
    ZoneId plain = zone.normalized();
    if (!plain.equals(ZoneOffset.UTC)) {
      String name = plain instanceof ZoneOffset ? "GMT" + plain.getId() : zone.getId();
      connection.run("SET SESSION TimeZone = " + Quote.string(name));
    }
  }

  /** The query, with each column converted to a type that we can read. */
  private String readable(String sql) {
    List<String> typeTexts = typeTexts(sql);
    List<String> items = new ArrayList<>();
    for (VectorType type : types) {
      String column = "#" + (items.size() + 1);
      String shown =
          QUOTED_OR_ADDRESS
              .matcher(typeTexts.get(items.size()))
              .replaceAll(
                  it ->
                      it.group().equals("INET") ? "VARCHAR" : Matcher.quoteReplacement(it.group()));
      if (type.isReadable()) {
        items.add(column);
      } else if (type.sqlType().name() != SqlType.Name.JSON) {
        items.add("CAST(" + column + " AS " + SqlText.type(type.sqlType()) + ")");
      } else if (shown.equals(typeTexts.get(items.size()))) {
        items.add("to_json(" + column + ")");
      } else {
        items.add("to_json(CAST(" + column + " AS " + shown + "))");
      }
    }
    return "SELECT " + String.join(", ", items) + " FROM (" + sql + ")";
  }

  private List<String> typeTexts(String sql) {
    String listed = "SELECT array_to_string(list(column_type), $1::VARCHAR) FROM (DESCRIBE ";
    String separator = UUID.randomUUID().toString();
    try (Prepared describe = connection.prepare(listed + sql + ")")) {
      return List.of(describe.applyTo(separator).split(separator, -1));
    }
  }
}
