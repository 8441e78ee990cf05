package io.hdstore.adapters.duckdb.sql.runtime;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/**
 * The file from which this process loaded DuckDB. Workers load it too, and so share its pages and
 * unpack nothing. It is a temporary file, which a cleaner may remove, so it is held open.
 */
final class LibraryFile {
  private final FileChannel content;
  private Path path;
  private Object identity;

  /** The file that holds this code. */
  LibraryFile(MemorySegment code) {
    FunctionDescriptor descriptor =
        FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.ADDRESS, ValueLayout.ADDRESS);
    try (Arena arena = Arena.ofConfined()) {
      // A Dl_info is four pointers, and the first is to the name of the file.
      MemorySegment info = arena.allocate(ValueLayout.JAVA_LONG, 4);
      var _ = (int) NativeLibrary.system("dladdr", descriptor).invokeExact(code, info);
      path = Path.of(NativeLibrary.string(info.get(ValueLayout.JAVA_LONG, 0)));
      content = FileChannel.open(path);
      identity = identityOf(path);
    } catch (Throwable failure) {
      throw NativeLibrary.unchecked(failure);
    }
  }

  /** Someone else may have taken the name of a removed file, so the name alone is not trusted. */
  synchronized Path path() throws IOException {
    if (!Files.exists(path) || !identityOf(path).equals(identity)) {
      Path copy = Files.createTempFile("libduckdb_java", ".so");
      copy.toFile().deleteOnExit();
      try (FileChannel target = FileChannel.open(copy, StandardOpenOption.WRITE)) {
        target.transferFrom(content.position(0), 0, content.size());
      }
      identity = identityOf(copy);
      path = copy;
    }
    return path;
  }

  private static Object identityOf(Path file) throws IOException {
    return List.of(
        Files.readAttributes(file, BasicFileAttributes.class).fileKey(), Files.getOwner(file));
  }
}
