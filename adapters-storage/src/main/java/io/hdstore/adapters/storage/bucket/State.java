package io.hdstore.adapters.storage.bucket;

import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A data folder at one moment. The state with the highest number is the one that counts.
 *
 * @param nonce random, so that its writer knows it from a rival with the same number
 * @param time that moment, in Unix milliseconds
 * @param files by their paths in the folder
 */
public record State(long number, long nonce, long time, Map<String, List<Part>> files) {
  /** What a prefix is at before anyone has claimed it. */
  static final State NONE = new State(0, 0, 0, Map.of());

  static State read(ByteSource source) {
    long number = source.readLong();
    long nonce = source.readLong();
    long time = source.readLong();
    Map<String, List<Part>> files = new HashMap<>();
    for (int left = source.readCount(); left > 0; left--) {
      String name = Frames.readText(source);
      files.put(name, Stream.generate(() -> Part.read(source)).limit(source.readCount()).toList());
    }
    return new State(number, nonce, time, files);
  }

  void write(ByteSink sink) {
    sink.writeLong(number);
    sink.writeLong(nonce);
    sink.writeLong(time);
    sink.writeCount(files.size());
    files.forEach(
        (name, parts) -> {
          Frames.writeText(sink, name);
          sink.writeCount(parts.size());
          parts.forEach(part -> part.write(sink));
        });
  }

  Stream<Part> parts() {
    return files.values().stream().flatMap(List::stream);
  }
}
