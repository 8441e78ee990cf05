package io.hdstore.adapters.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.contract.Events;
import io.hdstore.domain.error.ErrorCode;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kills a writing process with SIGKILL at seeded moments. {@code -Dkills=N} makes it longer. */
class KillTest {
  @Test
  @Timeout(value = 30, unit = TimeUnit.MINUTES)
  void noAcknowledgedRecordIsLostNoWriteIsPartialAndNoRetryDoubles(@TempDir Path folder)
      throws Exception {
    Random random = new Random(11);
    Set<Integer> stored = new HashSet<>();
    for (int round = 0; round < Integer.getInteger("kills", 8); round++) {
      for (int write : runUntilKilled(folder, 1 + random.nextInt(120), random.nextInt(300_000))) {
        assertThat(stored.add(write)).as("write %d was taken as new again", write).isTrue();
      }
      try (FolderStore store = Folders.open(folder)) {
        Map<Integer, Integer> census = Events.census(store);
        assertThat(census.keySet()).containsAll(stored);
        census.forEach(
            (write, count) -> {
              assertThat(count).as("records of %d", write).isEqualTo(DoomedWriter.sizeOf(write));
              assertThat(store.committedRecords(Events.SCHEMA, "write-" + write)).hasValue(count);
            });
        stored.addAll(census.keySet());
        for (int write = 0; write < Collections.max(stored) + 5; write++) {
          assertThat(store.committedRecords(Events.SCHEMA, "write-" + write).isPresent())
              .as("write %d is in the ledger", write)
              .isEqualTo(stored.contains(write));
        }
        assertThat(Folders.files(folder, ".tmp")).isEmpty();
      }
    }
  }

  private static List<Integer> runUntilKilled(Path folder, int acknowledgements, int spins)
      throws IOException, InterruptedException {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                DoomedWriter.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .start();
    try (BufferedReader output = child.inputReader()) {
      List<Integer> acknowledged = new ArrayList<>();
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        assertThat(line).as("the child's output").containsOnlyDigits();
        acknowledged.add(Integer.valueOf(line));
        if (acknowledged.size() == acknowledgements) {
          Events.assertFails(ErrorCode.FOLDER_IN_USE, () -> Folders.open(folder));
          for (int spin = 0; spin < spins; spin++) {
            Thread.onSpinWait();
          }
          // Unlike the process's own method, this leaves its output open to be read to the end.
          child.toHandle().destroyForcibly();
        }
      }
      assertThat(child.waitFor()).as("the exit status of SIGKILL").isEqualTo(137);
      return acknowledged;
    } finally {
      child.destroyForcibly();
    }
  }
}
