package io.hdstore.adapters.storage.file;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The operating system's files. */
enum SystemDevice implements Device {
  INSTANCE;

  @Override
  public OpenFile open(Path path, boolean emptied) throws IOException {
    RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
    try {
      if (emptied && file.length() > 0) {
        file.setLength(0);
      }
      return new Opened(file);
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  @Override
  public void syncFolder(Path folder) throws IOException {
    try (var channel = AsynchronousFileChannel.open(folder, StandardOpenOption.READ)) {
      channel.force(true);
    }
  }

  private record Opened(RandomAccessFile file) implements OpenFile {
    @Override
    public void write(long position, byte[] bytes, int offset, int length) throws IOException {
      file.seek(position);
      file.write(bytes, offset, length);
    }

    @Override
    public void truncate(long length) throws IOException {
      file.setLength(length);
    }

    @Override
    public void sync() throws IOException {
      file.getFD().sync();
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
