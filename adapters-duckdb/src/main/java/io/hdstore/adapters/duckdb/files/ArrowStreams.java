package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.follow.Finish;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.Source;
import io.hdstore.application.load.SourceRows;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One Arrow stream, or several that were appended to one file. The last may be unfinished. */
final class ArrowStreams implements Source {
  private final Input input;
  private final Supplier<Source> streams;
  private Source stream;
  private boolean begun;
  private boolean cut;

  /**
   * @param streams opens the stream that the input is at
   */
  ArrowStreams(Input input, Supplier<Source> streams) {
    this.input = input;
    this.streams = streams;
    this.stream = streams.get();
  }

  @Override
  public @Nullable SourceRows next() {
    try {
      SourceRows rows = cut ? null : stream.next();
      while (rows == null && !cut && input.peek(1).length > 0) {
        stream = streams.get();
        rows = stream.next();
      }
      begun = true;
      return rows;
    } catch (IOException failure) {
      throw Refusals.unreadable(failure);
    } catch (Refusal fault) {
      if (!begun || !input.isExhausted() || !input.ending().mayCutPackedData()) {
        throw fault;
      }
      cut = true;
      return null;
    }
  }

  @Override
  public double fraction() {
    return input.fraction();
  }

  @Override
  public List<String> notices() {
    return finish() == Finish.CUT ? List.of(Refusals.leftForLater("Its last batch")) : List.of();
  }

  @Override
  public Finish finish() {
    return cut || input.isPackingCut() ? Finish.CUT : Finish.CLEAN;
  }

  @Override
  public void close() {
    input.close();
  }
}
