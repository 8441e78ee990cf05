package io.hdstore.adapters.web.api;

import io.hdstore.adapters.web.server.ErrorBody;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.function.Function;

/** Copies an answer that may end in a failure, without letting the error's line through. */
final class AnswerCopier {
  private static final int HELD_BACK = 64 * 1024;

  private AnswerCopier() {}

  /**
   * @param broken explains a connection that broke with no error line
   */
  static void copy(InputStream in, OutputStream out, Function<IOException, HdException> broken)
      throws IOException {
    byte[] buffer = new byte[8 * HELD_BACK];
    int size = 0;
    while (true) {
      if (size == buffer.length) {
        out.write(buffer, 0, size - HELD_BACK);
        System.arraycopy(buffer, size - HELD_BACK, buffer, 0, HELD_BACK);
        size = HELD_BACK;
      }
      int read;
      try {
        read = in.read(buffer, size, buffer.length - size);
      } catch (IOException e) {
        int end = endOfAnswer(buffer, size);
        ErrorBody error =
            ErrorBody.parse(Arrays.copyOfRange(buffer, end, size))
                .orElseThrow(() -> broken.apply(e));
        out.write(buffer, 0, end);
        throw error.toException();
      }
      if (read < 0) {
        out.write(buffer, 0, size);
        return;
      }
      size += read;
    }
  }

  /** The place of the line end that comes before the last line. */
  private static int endOfAnswer(byte[] buffer, int size) {
    int end = Math.max(size - 2, 0);
    while (end > 0 && buffer[end] != '\n') {
      end--;
    }
    return end;
  }
}
