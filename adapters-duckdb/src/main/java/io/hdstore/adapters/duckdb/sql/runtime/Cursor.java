package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.application.sql.Quote;
import io.hdstore.application.sql.ResultColumn;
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
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One query on an instance of its own. It runs when its first rows are asked for. */
public final class Cursor implements AutoCloseable {
  /** In the text of a type: a quoted name or label, or our address type. */
  private static final Pattern QUOTED_OR_ADDRESS =
      Pattern.compile("\"[^\"]*\"|'[^']*'|\\bINET\\b(?=[,)\\[]|$)");

  private final Instance instance;
  private final BiConsumer<Cursor, Boolean> giveBack;
  private final Connection connection;
  private final Deque<Prepared> statements = new ArrayDeque<>();
  private final NativeResult result = new NativeResult();
  private List<String> names = List.of();
  private List<VectorType> bound = List.of();
  private Function<VectorType, SqlType> naming = VectorType::sqlType;
  private List<VectorType> types = List.of();
  private boolean started;
  private boolean healthy = true;
  private boolean closed;
  private volatile @Nullable QueryLifecycle running;
  private volatile boolean fetching;
  private volatile boolean fetched;
  private long heldBytes;

  /**
   * @param giveBack is told whether the instance can serve again
   */
  Cursor(Instance instance, BiConsumer<Cursor, Boolean> giveBack) {
    this.instance = instance;
    this.giveBack = giveBack;
    this.connection = instance.connect();
  }

  void prepare(String sql, List<? extends Feed> feeds, ZoneId zone) {
    instance.setInterrupted(false);
    instance.feedFunction().serve(feeds);
    try {
      useZone(zone);
      statements.push(connection.prepare(sql));
      names = statements.getFirst().names();
      types = statements.getFirst().types();
      bound = types;
      if (!types.stream().allMatch(VectorType::isReadable) && parameterTypes().isEmpty()) {
        statements.push(connection.prepare(readable(sql)));
        types = statements.getFirst().types();
      }
    } catch (HdException failure) {
      throw explained(failure);
    }
  }

  /** Gives its columns and parameters the types that they have in a query of the catalog. */
  public void useCatalogTypes() {
    naming = VectorType::inCatalog;
  }

  public List<ResultColumn> columns() {
    return IntStream.range(0, names.size())
        .mapToObj(i -> new ResultColumn(names.get(i), naming.apply(bound.get(i))))
        .toList();
  }

  /** Whether some column arrives in another type than DuckDB gave it, such as text. */
  public boolean convertsColumns() {
    return statements.size() > 1;
  }

  /** The types of those parameters that the binder could tell, by name. */
  public Map<String, SqlType> parameterTypes() {
    return statements.getLast().parameterTypes().entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, it -> naming.apply(it.getValue())));
  }

  /** The next rows, or null. When the lifecycle ends, DuckDB stops and this throws the reason. */
  public @Nullable Rows next(QueryLifecycle lifecycle) {
    running = lifecycle;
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

  /** What its instance holds. It is empty if that is too full to say. */
  synchronized OptionalLong heldBytes() {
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

  void failForMemory() {
    QueryLifecycle lifecycle = running;
    if (lifecycle != null) {
      lifecycle.fail(
          new HdException(
              ErrorCode.OUT_OF_MEMORY,
              "The running statements need too much memory together, and this is among the largest."
                  + " Try again later, or narrow it"));
    }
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
    giveBack.accept(this, healthy);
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
