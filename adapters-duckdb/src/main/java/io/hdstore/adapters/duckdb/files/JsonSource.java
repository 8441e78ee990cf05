package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.follow.Finish;
import io.hdstore.application.load.Bookmark;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.Source;
import io.hdstore.application.load.SourceRows;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A file of JSON objects. */
final class JsonSource implements Source {
  private final Input input;
  private final JsonRecords records;
  private boolean begun;
  private boolean cut;

  JsonSource(Input input, Set<String> opened) {
    this.input = input;
    this.records = input.own(JsonRecords.of(input.watchedStream(), opened));
  }

  @Override
  public @Nullable SourceRows next() {
    if (cut) {
      return null;
    }
    JsonPiece piece = new JsonPiece(_ -> true);
    try {
      records.fill(piece);
    } catch (Refusal fault) {
      if (!input.isExhausted() || !input.ending().mayCutText()) {
        throw fault;
      }
      cut = true;
      return piece
          .rows()
          .take(IntStream.range(0, piece.size() - (records.isInRecord() ? 1 : 0)).toArray());
    }
    if (piece.size() == 0 && begun) {
      return null;
    }
    begun = true;
    return piece.rows();
  }

  @Override
  public double fraction() {
    return input.fraction();
  }

  @Override
  public List<String> notices() {
    if (finish() != Finish.CUT) {
      return List.of();
    }
    return List.of(
        Refusals.leftForLater(
            records.isInRecord() ? "The record on line " + records.line() : "The file"));
  }

  @Override
  public Finish finish() {
    return cut || input.isPackingCut() ? Finish.CUT : Finish.CLEAN;
  }

  @Override
  public @Nullable Bookmark bookmark() {
    return input.bookmark(records.firstEnd(), records.lastEnd());
  }

  @Override
  public void close() {
    input.close();
  }
}
