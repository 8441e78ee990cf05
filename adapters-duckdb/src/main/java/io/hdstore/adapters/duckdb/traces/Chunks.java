package io.hdstore.adapters.duckdb.traces;

import io.hdstore.adapters.duckdb.files.Refusals;
import io.hdstore.application.load.Refusal;
import io.hdstore.domain.error.ErrorCode;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Cuts a trace's text into runs of whole lines, which can be parsed at the same time. */
final class Chunks {
  /** A parser may read this far behind a chunk's end, where it finds a line break first. */
  static final int PADDING = 32;

  private static final int FIRST_SIZE = 1 << 16;
  private static final int SIZE = 1 << 20;
  private static final int MAX_LINE = Refusals.MAX_RECORD;

  private final TraceBytes bytes;
  private final Deque<byte[]> spare = new ArrayDeque<>();
  private byte[] rest = {};
  private int size = FIRST_SIZE;
  private boolean ended;
  private @Nullable Refusal obstacle;

  record Chunk(byte[] text, int length) {}

  Chunks(TraceBytes bytes) {
    this.bytes = bytes;
  }

  /** The next lines, or null at the end and at an {@link #obstacle}. */
  @Nullable Chunk next() throws IOException {
    if (ended) {
      return null;
    }
    int room = Math.max(size, rest.length);
    size = Math.min(SIZE, 2 * size);
    byte[] text = spare.poll();
    text = text != null && text.length >= room + PADDING ? text : new byte[room + PADDING];
    System.arraycopy(rest, 0, text, 0, rest.length);
    int length = fill(text, rest.length);
    int lines = endOfLines(text, length);
    while (lines == 0 && !ended) {
      // However many zeros end a crashed file, one says as much.
      while (length > 1 && text[length - 1] == 0 && text[length - 2] == 0) {
        length--;
      }
      if (length > MAX_LINE) {
        stop(ErrorCode.LIMIT_EXCEEDED, "the line is longer than " + (MAX_LINE >> 20) + " MiB");
      } else {
        text = Arrays.copyOf(text, Math.min(2 * text.length, MAX_LINE + 1 + PADDING));
        length = fill(text, length);
        lines = endOfLines(text, length);
      }
    }
    int taken = ended && obstacle == null ? length : lines;
    rest = Arrays.copyOfRange(text, taken, length);
    text[taken] = '\n';
    return new Chunk(text, taken);
  }

  /** Takes back a chunk that has been parsed. */
  void recycle(Chunk chunk) {
    spare.add(chunk.text());
  }

  /** Why the line behind the last chunk could not be read, if there is one. */
  @Nullable Refusal obstacle() {
    return obstacle;
  }

  private int fill(byte[] text, int from) throws IOException {
    int length = from;
    try {
      while (!ended && length < text.length - PADDING) {
        int count = bytes.read(text, length, text.length - PADDING - length);
        ended = count < 0;
        length += Math.max(0, count);
      }
    } catch (ZipException damage) {
      stop(ErrorCode.INVALID_RECORD, "its gzip data is damaged: " + damage.getMessage());
    }
    return length;
  }

  private void stop(ErrorCode code, String reason) {
    ended = true;
    obstacle = new Refusal(code, null, reason);
  }

  private static int endOfLines(byte[] text, int length) {
    int end = length;
    while (end > 0 && text[end - 1] != '\n') {
      end--;
    }
    return end;
  }
}
