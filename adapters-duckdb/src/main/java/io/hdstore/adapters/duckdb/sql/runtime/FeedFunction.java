package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import java.lang.foreign.Arena;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The table function through which an instance reads the feeds of its current statement. */
final class FeedFunction {
  private static final int VECTOR_SIZE = (int) CApi.VECTOR_SIZE.call();

  /** Fewer rows than this are not worth waking another thread for. */
  private static final int ROWS_PER_THREAD = 50_000;

  private static final long BIND = callback("bind", 1);
  private static final long START = callback("start", 1);
  private static final long START_THREAD = callback("startThread", 1);
  private static final long FILL = callback("fill", 2);
  private static final long FINISH = callback("finish", 1);

  private volatile List<? extends Feed> feeds = List.of();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  private record Bound(FeedFunction owner, Feed feed) {}

  /** One reading of a feed. {@code slots} says which vector of a chunk takes each column. */
  private record Reading(
      FeedFunction owner, RowStream stream, List<Integer> slots, List<VectorType> types) {}

  /** Where one thread is in the rows that it last took. */
  private static final class Place {
    private @Nullable Rows rows;
    private int next;
  }

  void register(long connection) {
    long function = CApi.CREATE_TABLE_FUNCTION.call();
    NativeLibrary.passText(CApi.TABLE_FUNCTION_SET_NAME, function, Feed.FUNCTION);
    NativeType.BIGINT.withLogicalType(
        type -> CApi.TABLE_FUNCTION_ADD_PARAMETER.call(function, type));
    CApi.TABLE_FUNCTION_SET_EXTRA_INFO.call(function, Handles.hold(this), Handles.RELEASE);
    CApi.TABLE_FUNCTION_SUPPORTS_PROJECTION_PUSHDOWN.call(function, 1);
    CApi.TABLE_FUNCTION_SET_BIND.call(function, BIND);
    CApi.TABLE_FUNCTION_SET_INIT.call(function, START);
    CApi.TABLE_FUNCTION_SET_LOCAL_INIT.call(function, START_THREAD);
    CApi.TABLE_FUNCTION_SET_FUNCTION.call(function, FILL);
    CApi.REGISTER_TABLE_FUNCTION.require(connection, function);
    CApi.DESTROY_TABLE_FUNCTION.release(function);
  }

  void serve(List<? extends Feed> newFeeds) {
    feeds = newFeeds;
    failure.set(null);
  }

  /** Throws what a feed threw, which DuckDB can pass on only as text. */
  void rethrowFailure() {
    Throwable thrown = failure.get();
    if (thrown != null) {
      throw NativeLibrary.unchecked(thrown);
    }
  }

  static void bind(long info) {
    FeedFunction owner = Handles.get(CApi.BIND_GET_EXTRA_INFO.call(info), FeedFunction.class);
    try (Arena arena = Arena.ofConfined()) {
      long argument = CApi.BIND_GET_PARAMETER.call(info, 0);
      int position = (int) CApi.GET_INT64.call(argument);
      CApi.DESTROY_VALUE.release(argument);
      Feed feed = owner.feeds.get(position);
      // A table needs a column, even if its rows are only counted.
      List<ResultColumn> columns =
          feed.columns().isEmpty()
              ? List.of(new ResultColumn("__hd_row", NativeType.BOOLEAN.sqlType()))
              : feed.columns();
      for (ResultColumn column : columns) {
        long name = arena.allocateFrom(column.name()).address();
        FeedTypes.withLogicalType(
            column.type(), type -> CApi.BIND_ADD_RESULT_COLUMN.call(info, name, type));
      }
      CApi.BIND_SET_CARDINALITY.call(info, Math.max(1, feed.rowBound()), 0);
      CApi.BIND_SET_BIND_DATA.call(info, Handles.hold(new Bound(owner, feed)), Handles.RELEASE);
    } catch (Throwable thrown) {
      owner.report(CApi.BIND_SET_ERROR, info, thrown);
    }
  }

  static void start(long info) {
    Bound bound = Handles.get(CApi.INIT_GET_BIND_DATA.call(info), Bound.class);
    try {
      List<ResultColumn> columns = bound.feed().columns();
      List<Integer> wanted = new ArrayList<>();
      List<Integer> slots = new ArrayList<>();
      List<VectorType> types = new ArrayList<>();
      for (int slot = 0; slot < CApi.INIT_GET_COLUMN_COUNT.call(info); slot++) {
        long column = CApi.INIT_GET_COLUMN_INDEX.call(info, slot);
        if (column >= 0 && column < columns.size()) {
          wanted.add((int) column);
          slots.add(slot);
          types.add(FeedTypes.vectorType(columns.get((int) column).type()));
        }
      }
      Reading reading = new Reading(bound.owner(), bound.feed().open(wanted), slots, types);
      CApi.INIT_SET_INIT_DATA.call(info, Handles.hold(reading), FINISH);
      CApi.INIT_SET_MAX_THREADS.call(
          info, Math.clamp(bound.feed().rowBound() / ROWS_PER_THREAD, 1, Instance.THREADS));
    } catch (Throwable thrown) {
      bound.owner().report(CApi.INIT_SET_ERROR, info, thrown);
    }
  }

  static void startThread(long info) {
    Bound bound = Handles.get(CApi.INIT_GET_BIND_DATA.call(info), Bound.class);
    try {
      CApi.INIT_SET_INIT_DATA.call(info, Handles.hold(new Place()), Handles.RELEASE);
    } catch (Throwable thrown) {
      bound.owner().report(CApi.INIT_SET_ERROR, info, thrown);
    }
  }

  static void fill(long info, long chunk) {
    Reading reading = Handles.get(CApi.FUNCTION_GET_INIT_DATA.call(info), Reading.class);
    try {
      Place place = Handles.get(CApi.FUNCTION_GET_LOCAL_INIT_DATA.call(info), Place.class);
      if (place.rows == null || place.next == place.rows.size()) {
        place.rows = reading.stream().next();
        place.next = 0;
      }
      Rows rows = place.rows;
      int size = rows == null ? 0 : Math.min(VECTOR_SIZE, rows.size() - place.next);
      for (int i = 0; rows != null && i < reading.slots().size(); i++) {
        long vector = CApi.DATA_CHUNK_GET_VECTOR.call(chunk, reading.slots().get(i));
        VectorWriter.write(vector, reading.types().get(i), rows.column(i), place.next, size);
      }
      place.next += size;
      CApi.DATA_CHUNK_SET_SIZE.call(chunk, size);
    } catch (Throwable thrown) {
      reading.owner().report(CApi.FUNCTION_SET_ERROR, info, thrown);
    }
  }

  static void finish(long handle) {
    Reading reading = Handles.get(handle, Reading.class);
    Handles.release(handle);
    try {
      reading.stream().close();
    } catch (Throwable thrown) {
      reading.owner().failure.compareAndSet(null, thrown);
    }
  }

  private void report(CApi setError, long info, Throwable thrown) {
    failure.compareAndSet(null, thrown);
    NativeLibrary.passText(setError, info, "A scan failed");
  }

  private static long callback(String name, int arity) {
    return NativeLibrary.callback(MethodHandles.lookup(), name, void.class, arity);
  }
}
