package io.hdstore.adapters.storage.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** A file that one thread at a time writes. */
public interface OpenFile extends Closeable {
  /** Opens the file as it is, or else a new one. */
  static OpenFile of(Path file) throws IOException {
    return Device.of(file).open(file, /* emptied= */ false);
  }

  static OpenFile empty(Path file) throws IOException {
    return Device.of(file).open(file, /* emptied= */ true);
  }

  void write(long position, byte[] bytes, int offset, int length) throws IOException;

  void truncate(long length) throws IOException;

  void sync() throws IOException;

  /** Returns the position after the bytes. */
  default long write(long position, byte[] bytes) throws IOException {
    write(position, bytes, 0, bytes.length);
    return position + bytes.length;
  }

  /** Writes from the file's start on, with no buffer. */
  default OutputStream stream() {
    return new OutputStream() {
      private long position;

      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value});
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        OpenFile.this.write(position, bytes, offset, length);
        position += length;
      }
    };
  }
}
