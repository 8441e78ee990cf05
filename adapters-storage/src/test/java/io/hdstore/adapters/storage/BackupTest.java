package io.hdstore.adapters.storage;

import static io.hdstore.contract.Events.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.adapters.storage.backup.Backups;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.contract.Events;
import io.hdstore.domain.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupTest {
  private static final Map<Integer, Integer> WRITTEN = Map.of(1, 300, 2, 5, 3, 400);

  @TempDir Path root;

  private final List<String> notices = new ArrayList<>();
  private final Backups backups = new Backups(() -> {}, notices::add);
  private Path data;
  private Path backup;
  private int restores;

  @BeforeEach
  void fill() {
    data = root.resolve("data");
    backup = root.resolve("backup");
    try (FolderStore store = Folders.openWithLongLog(data)) {
      new TreeMap<>(WRITTEN).forEach((write, count) -> Events.write(store, write, count));
    }
  }

  @Test
  void aBackupUnderWritesAndMergesHoldsEveryWriteThatCameBeforeIt() throws Exception {
    AtomicInteger acknowledged = new AtomicInteger(3);
    AtomicBoolean done = new AtomicBoolean();
    try (FolderStore store = Folders.open(data, Duration.ofMillis(1), 1 << 30)) {
      var writer =
          CompletableFuture.runAsync(
              () -> {
                for (int write = 4; !done.get(); write++) {
                  Events.write(store, write, sizeOf(write));
                  acknowledged.set(write);
                }
              },
              task -> new Thread(task).start());
      try {
        for (int round = 0; round < 8; round++) {
          int before = acknowledged.get();
          backups.backUp(data, backup);
          assertThat(backups.verify(backup).damage()).isEmpty();
          assertThat(backups.verify(data).damage()).isEmpty();
          try (FolderStore restored = Folders.open(restore())) {
            Map<Integer, Integer> census = Events.census(restored);
            assertThat(census.size()).isGreaterThanOrEqualTo(before);
            for (int write = 4; write <= census.size(); write++) {
              assertThat(census).containsEntry(write, sizeOf(write));
              assertThat(restored.committedRecords(SCHEMA, "write-" + write)).isPresent();
            }
            assertThat(restored.committedRecords(SCHEMA, "write-" + (census.size() + 1))).isEmpty();
          }
        }
      } finally {
        done.set(true);
        writer.join();
      }
    }
    assertThat(acknowledged).hasValueGreaterThan(20);
    assertThat(notices).isEmpty();
  }

  @Test
  void aSecondBackupCopiesOnlyWhatIsNewAndKeepsTheOtherState() throws IOException {
    Files.writeString(Files.createDirectory(data.resolve("hdstore.keys")).resolve("key"), "secret");
    Files.writeString(data.resolve("notes.txt"), "not ours");
    Backups.Copy first = backups.backUp(data, backup);
    long segments =
        Folders.files(data.resolve("segments"), "").stream()
            .mapToLong(file -> file.toFile().length())
            .sum();

    assertThat(backups.backUp(data, backup).copiedBytes()).isEqualTo(first.bytes() - segments);
    Path restored = restore();
    assertThat(restored.resolve("hdstore.keys/key")).hasContent("secret");
    assertThat(restored.resolve("notes.txt")).doesNotExist();
    for (Path file :
        List.of(backup.resolve("hdstore.backup"), restored.resolve("hdstore.keys/key"))) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
    }
  }

  @Test
  void aBackupThatIsCutShortNeverPassesForWholeAndSparesTheOneBefore() {
    assertThatThrownBy(() -> stoppingAtFile(2).backUp(data, backup)).hasMessage("stopped");
    assertThat(backups.verify(backup).damage())
        .singleElement()
        .asString()
        .contains("hdstore.backup");
    Events.assertFails(ErrorCode.INVALID_REQUEST, this::restore);

    backups.backUp(data, backup);
    try (FolderStore store = Folders.open(data)) {
      store.change(new DatasetChange.Drop("events"));
      Events.write(store, 4, 5000);
    }
    assertThatThrownBy(() -> stoppingAtFile(3).backUp(data, backup)).hasMessage("stopped");
    assertThat(census(restore())).isEqualTo(WRITTEN);

    backups.backUp(data, backup);
    assertThat(census(restore())).isEqualTo(Map.of(4, 5000));
    assertThat(Folders.files(backup, ".seg")).hasSameSizeAs(Folders.files(data, ".seg"));
  }

  @Test
  void aFolderWithStateAndNoStoreIsBackedUpButNotOverAStore() throws IOException {
    Path keys = Files.createDirectory(root.resolve("keys"));
    Files.writeString(keys.resolve("hdstore.key"), "secret");
    backups.backUp(keys, backup);
    Path restored = restore();
    assertThat(restored.resolve("hdstore.key")).hasContent("secret");
    assertThat(backups.verify(restored)).isEqualTo(new Backups.Findings(1, List.of()));

    backups.backUp(data, root.resolve("second"));
    Events.assertFails(
        ErrorCode.INVALID_REQUEST, () -> backups.backUp(keys, root.resolve("second")));
  }

  @Test
  void aRestoreThatIsCutShortDoesNotOpenAndCanBeRunAgain() {
    backups.backUp(data, backup);
    Path target = root.resolve("target");
    assertThatThrownBy(() -> stoppingAtFile(1).restore(backup, target)).hasMessage("stopped");
    assertThatThrownBy(() -> Folders.open(target)).hasMessageContaining("did not finish");
    backups.restore(backup, target);
    assertThat(census(target)).isEqualTo(WRITTEN);
  }

  @Test
  void nothingIsOverwrittenByAMistakenPath() {
    Path other = root.resolve("other");
    Folders.open(other).close();
    backups.backUp(data, backup);
    for (Runnable mistake :
        List.<Runnable>of(
            () -> backups.backUp(other, backup),
            () -> backups.backUp(data, other),
            () -> backups.backUp(data, data),
            () -> backups.backUp(backup, data),
            () -> backups.backUp(root.resolve("missing"), backup),
            () -> backups.restore(backup, data),
            () -> backups.restore(data, backup),
            () -> Folders.open(backup))) {
      Events.assertFails(ErrorCode.INVALID_REQUEST, mistake);
    }
    assertThat(census(data)).isEqualTo(census(restore())).isEqualTo(WRITTEN);
  }

  @Test
  void verifyNamesExactlyTheFilesThatAreHarmed() throws IOException {
    backups.backUp(data, backup);
    Random random = new Random(3);
    for (Path folder : List.of(data, backup)) {
      List<Path> files =
          Folders.files(folder, "").stream()
              .filter(file -> !file.toString().matches(".*\\.(lock|reserve)"))
              .toList();
      assertThat(backups.verify(folder)).isEqualTo(new Backups.Findings(files.size(), List.of()));
      for (Path file : files) {
        byte[] sound = Files.readAllBytes(file);
        for (int i = 0; i < 30; i++) {
          byte[] harmed = sound.clone();
          harmed[random.nextInt(sound.length)] ^= 4;
          Files.write(
              file, i % 5 == 0 ? Arrays.copyOf(sound, random.nextInt(sound.length)) : harmed);
          assertThat(backups.verify(folder).damage())
              .singleElement()
              .asString()
              .contains(file.toString());
        }
        Files.delete(file);
        assertThat(backups.verify(folder).damage())
            .singleElement()
            .asString()
            .contains(file + ": it is missing");
        Files.write(file, sound);
      }
      for (Path file : files) {
        Files.write(file, new byte[64]);
      }
      assertThat(String.join("\n", backups.verify(folder).damage()))
          .contains(files.stream().map(Path::toString).toList());
    }
  }

  @Test
  void aBackupMendsTheSegmentsOfTheOneBefore() throws IOException {
    backups.backUp(data, backup);
    Path copy = Folders.files(backup, ".seg").getFirst();
    byte[] harmed = Files.readAllBytes(copy);
    harmed[20] ^= 1;
    Files.write(copy, harmed);

    backups.backUp(data, backup);

    assertThat(notices).singleElement().asString().contains(copy.toString(), "copied again");
    assertThat(census(restore())).isEqualTo(WRITTEN);
  }

  @Test
  void aDamagedSegmentFailsABackupAndADamagedSideFileDoesNot() throws IOException {
    Files.write(Folders.files(data, ".side").getFirst(), new byte[64]);
    backups.backUp(data, backup);
    assertThat(notices).singleElement().asString().contains(".side");
    assertThat(census(restore())).isEqualTo(WRITTEN);

    Files.write(Folders.files(data, ".seg").getFirst(), new byte[64]);
    Events.assertFails(ErrorCode.DAMAGED_FILE, () -> backups.backUp(data, backup));
    assertThat(census(restore())).isEqualTo(WRITTEN);
  }

  private Path restore() {
    Path target = root.resolve("restored-" + restores++);
    backups.restore(backup, target);
    return target;
  }

  private static Backups stoppingAtFile(int file) {
    AtomicInteger left = new AtomicInteger(file);
    return new Backups(
        () -> {
          if (left.decrementAndGet() == 0) {
            throw new IllegalStateException("stopped");
          }
        },
        _ -> {});
  }

  private static Map<Integer, Integer> census(Path folder) {
    try (FolderStore store = Folders.openWithLongLog(folder)) {
      return Events.census(store);
    }
  }

  private static int sizeOf(int write) {
    return write % 10 == 0 ? 200 : 1 + write % 20;
  }
}
