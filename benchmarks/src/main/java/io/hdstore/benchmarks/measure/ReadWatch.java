package io.hdstore.benchmarks.measure;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Has Linux's inotify tell which of a folder's files any process reads. */
public final class ReadWatch implements AutoCloseable {
  private static final Linker LINKER = Linker.nativeLinker();
  private static final int IN_NONBLOCK = 0x800;
  private static final int IN_ACCESS = 1;
  private static final int IN_ONESHOT = 0x8000_0000;

  /** A watch's number, a mask, a cookie, and the length of a name, which is 0 for a file's own. */
  private static final int EVENT_BYTES = 16;

  private final Arena arena = Arena.ofConfined();
  private final int descriptor;

  public ReadWatch(Path folder) throws IOException {
    if (LINKER.defaultLookup().find("inotify_init1").isEmpty()) {
      descriptor = -1;
      return;
    }
    descriptor = call("inotify_init1", FunctionDescriptor.of(JAVA_INT, JAVA_INT), IN_NONBLOCK);
    var adding = FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT);
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        MemorySegment name = arena.allocateFrom(file.toString());
        if (call("inotify_add_watch", adding, descriptor, name, IN_ACCESS | IN_ONESHOT) < 0) {
          throw new IOException("Cannot watch " + file);
        }
      }
    }
  }

  /** How many have been read so far, as a table's cell. */
  public String filesRead() {
    if (descriptor < 0) {
      return "unknown";
    }
    MemorySegment event = arena.allocate(EVENT_BYTES, Integer.BYTES);
    var reading = FunctionDescriptor.of(JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG);
    int files = 0;
    while (call("read", reading, descriptor, event, event.byteSize()) > 0) {
      files += event.getAtIndex(JAVA_INT, 1) == IN_ACCESS ? 1 : 0;
    }
    return Integer.toString(files);
  }

  @Override
  public void close() {
    call("close", FunctionDescriptor.of(JAVA_INT, JAVA_INT), descriptor);
    arena.close();
  }

  private static int call(String function, FunctionDescriptor signature, Object... arguments) {
    try {
      MemorySegment address = LINKER.defaultLookup().findOrThrow(function);
      return ((Number) LINKER.downcallHandle(address, signature).invokeWithArguments(arguments))
          .intValue();
    } catch (Throwable failure) {
      throw new IllegalStateException("Cannot call " + function, failure);
    }
  }
}
