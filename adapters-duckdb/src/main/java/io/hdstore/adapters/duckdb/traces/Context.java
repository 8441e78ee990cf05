package io.hdstore.adapters.duckdb.traces;

import io.hdstore.application.load.Bookmark;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a stretch of a trace has the events that later ones depend on, and where its last ends. */
final class Context {
  private static final int MAX_SPANS = 20_000;

  /** A comma and a line break, which leave no room for an event. */
  private static final int GAP = 3;

  private final List<Bookmark.Span> spans = new ArrayList<>();
  private int records;
  private long end;
  private long length;

  /** The context of a stretch with this many bytes. */
  Context(long length) {
    this.length = length;
  }

  /** Notes the end of any whole event. */
  void reach(long offset) {
    end = offset;
  }

  /**
   * @param isRecord whether the event is also loaded as a record
   */
  void keep(long from, long to, boolean isRecord) {
    records += isRecord ? 1 : 0;
    if (!spans.isEmpty() && from - spans.getLast().to() <= GAP) {
      spans.add(new Bookmark.Span(spans.removeLast().from(), to));
    } else if (spans.size() <= MAX_SPANS) {
      spans.add(new Bookmark.Span(from, to));
    }
  }

  void add(Context next) {
    next.spans.forEach(span -> keep(length + span.from(), length + span.to(), false));
    records += next.records;
    end = next.end == 0 ? end : length + next.end;
    length += next.length;
  }

  @Nullable Bookmark bookmark() {
    return spans.size() > MAX_SPANS ? null : new Bookmark(List.copyOf(spans), records, end);
  }
}
