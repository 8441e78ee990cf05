package io.hdstore.adapters.storage;

import io.hdstore.application.store.Store;
import io.hdstore.contract.Events;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A process that writes until it is killed, while flushes and merges run. It starts from the first
 * write each time, so it retries all that earlier runs sent, and prints each new acknowledgement.
 */
final class DoomedWriter {
  private DoomedWriter() {}

  /** Mostly small writes, some of one segment and some of several. */
  static int sizeOf(int write) {
    return write % 23 == 5 ? 4500 : write % 7 == 0 ? 100 + write % 200 : 1 + write % 30;
  }

  public static void main(String[] arguments) throws IOException {
    FolderStore store = Folders.open(Path.of(arguments[0]), Duration.ofMillis(1), 1 << 30);
    AtomicInteger next = new AtomicInteger();
    for (int thread = 0; thread < 3; thread++) {
      Thread.ofPlatform()
          .daemon()
          .uncaughtExceptionHandler(
              (_, failure) -> {
                System.err.println(failure);
                Runtime.getRuntime().halt(1);
              })
          .start(() -> writeForever(store, next));
    }
    // The input ends if the test dies first.
    var _ = System.in.read();
  }

  private static void writeForever(Store store, AtomicInteger next) {
    while (true) {
      int write = next.getAndIncrement();
      if (!Events.write(store, write, sizeOf(write)).duplicate()) {
        System.out.print(write + "\n");
      }
    }
  }
}
