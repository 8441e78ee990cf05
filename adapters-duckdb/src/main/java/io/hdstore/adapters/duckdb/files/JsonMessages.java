package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.MessageReader;
import io.hdstore.application.load.SourceRows;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Reads messages that each hold what a JSON file may: an object, several, or an array of them. */
public final class JsonMessages implements MessageReader {
  @Override
  public void read(List<byte[]> messages, Predicate<String> wanted, Consumer<SourceRows> sink) {
    JsonPiece piece = new JsonPiece(wanted);
    for (byte[] message : messages) {
      try (JsonRecords records = JsonRecords.of(message)) {
        for (records.fill(piece); piece.isFull(); records.fill(piece)) {
          sink.accept(piece.rows());
          piece = new JsonPiece(wanted);
        }
      }
    }
    sink.accept(piece.rows());
  }
}
