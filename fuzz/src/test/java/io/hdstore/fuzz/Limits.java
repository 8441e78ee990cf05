package io.hdstore.fuzz;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Optional;

/** Holds a target to its limits of time and memory. Targets work on the calling thread alone. */
final class Limits {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final long BYTES_FOR_EACH_BYTE = 4096;

  /** CPU time, which a busy machine does not stretch. */
  private static final Duration TIME = Duration.ofSeconds(2);

  private Limits() {}

  /** Only a second excess counts: the first may come from loading and instrumenting a class. */
  static void check(Target target, byte[] input) throws IOException {
    if (excess(target, input).isPresent()) {
      Optional<String> excess = excess(target, input);
      if (excess.isPresent()) {
        throw new AssertionError(input.length + " bytes of input " + excess.get());
      }
    }
  }

  private static Optional<String> excess(Target target, byte[] input) throws IOException {
    long bytes = THREADS.getCurrentThreadAllocatedBytes();
    long nanos = THREADS.getCurrentThreadCpuTime();
    target.accepts(input);
    bytes = THREADS.getCurrentThreadAllocatedBytes() - bytes;
    nanos = THREADS.getCurrentThreadCpuTime() - nanos;
    if (bytes > ((long) target.allowanceMib() << 20) + BYTES_FOR_EACH_BYTE * input.length) {
      return Optional.of("allocated " + bytes);
    }
    return nanos > TIME.toNanos()
        ? Optional.of("took " + Duration.ofNanos(nanos))
        : Optional.empty();
  }
}
