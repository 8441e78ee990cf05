package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.Source;
import io.hdstore.application.load.SourceRows;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A file of JSON objects. */
final class JsonSource implements Source {
  private final Input input;
  private final JsonRecords records;
  private boolean begun;

  JsonSource(Input input, Set<String> opened) {
    this.input = input;
    this.records = input.own(JsonRecords.of(input.stream(), opened));
  }

  @Override
  public @Nullable SourceRows next() {
    JsonPiece piece = new JsonPiece(_ -> true);
    records.fill(piece);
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
  public void close() {
    input.close();
  }
}
