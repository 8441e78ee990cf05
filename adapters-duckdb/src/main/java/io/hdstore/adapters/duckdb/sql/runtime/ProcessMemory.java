package io.hdstore.adapters.duckdb.sql.runtime;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.regex.Pattern;

/** The memory that a process really holds, as the operating system counts it. */
final class ProcessMemory {
  private static final boolean IS_MAC = System.getProperty("os.name").startsWith("Mac");
  private static final Pattern HELD = Pattern.compile("(?:RssAnon|VmSwap):\\s*(\\d+) kB");

  /** A {@code rusage_info_v0} has 12 words, of which this one is {@code ri_phys_footprint}. */
  private static final int FOOTPRINT_WORD = 9;

  private static final class Mac {
    static final MethodHandle USAGE =
        NativeLibrary.system(
            "proc_pid_rusage",
            FunctionDescriptor.of(
                ValueLayout.JAVA_INT,
                ValueLayout.JAVA_INT,
                ValueLayout.JAVA_INT,
                ValueLayout.ADDRESS));
  }

  private ProcessMemory() {}

  /** It is 0 for a process that has ended. */
  static long of(long pid) {
    return IS_MAC ? onMac(pid) : onLinux(pid);
  }

  /** Has Linux end this process first, should the machine run out of memory all the same. */
  static void volunteer() {
    try {
      Files.writeString(Path.of("/proc/self/oom_score_adj"), "1000", StandardOpenOption.WRITE);
    } catch (IOException elsewhere) {
      // Other systems have no such choice.
    }
  }

  private static long onLinux(long pid) {
    try {
      return HELD.matcher(Files.readString(Path.of("/proc/" + pid + "/status")))
          .results()
          .mapToLong(line -> Long.parseLong(line.group(1)) << 10)
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }

  private static long onMac(long pid) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment usage = arena.allocate(ValueLayout.JAVA_LONG, 12);
      int status = (int) Mac.USAGE.invokeExact((int) pid, 0, usage);
      return status == 0 ? usage.getAtIndex(ValueLayout.JAVA_LONG, FOOTPRINT_WORD) : 0;
    } catch (Throwable failure) {
      throw NativeLibrary.unchecked(failure);
    }
  }
}
