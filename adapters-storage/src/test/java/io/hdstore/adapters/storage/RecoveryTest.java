package io.hdstore.adapters.storage;

import static io.hdstore.contract.Events.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.store.Snapshot;
import io.hdstore.contract.Events;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockEncoder;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.schema.Schema;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A folder with every kind of file, harmed in one way at a time. */
class RecoveryTest {
  private static final Schema OTHER = Events.named("other");
  private static final Map<Integer, Integer> WRITTEN = Map.of(1, 300, 2, 5, 3, 7);

  @TempDir Path folder;

  @BeforeEach
  void fill() {
    try (FolderStore store = Folders.openWithLongLog(folder)) {
      new TreeMap<>(WRITTEN).forEach((write, count) -> Events.write(store, write, count));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {".catalog", ".ledger", ".log", ".seg"})
  void aMissingFileIsNamedAndNothingElseIsDeleted(String ending) throws IOException {
    Path file = only(ending);
    byte[] sound = Files.readAllBytes(file);
    Files.delete(file);
    assertThatThrownBy(this::assertEverythingIsThere)
        .hasMessageContainingAll(file.toString(), "missing");
    Files.write(file, sound);
    assertEverythingIsThere();
  }

  @Test
  void aHarmedOrMissingSideFileIsBuiltAgain() throws IOException {
    Path file = only(".side");
    byte[] sound = Files.readAllBytes(file);
    List<String> expected = derivedChunks();
    assertThat(expected).isNotEmpty();
    List<byte[]> variants = harmed(sound);
    for (int i = 0; i < variants.size(); i += 9) {
      Files.write(file, variants.get(i));
      assertThat(derivedChunks()).isEqualTo(expected);
    }
    Files.delete(file);
    assertThat(derivedChunks()).isEqualTo(expected);
    assertThat(file).hasBinaryContent(sound);
  }

  @Test
  void queriesGoOnWhenASideFileCannotBeWritten() throws IOException {
    Path file = only(".side");
    List<String> expected = derivedChunks();
    Files.delete(file);
    Files.createDirectories(file.resolve("in-the-way"));
    assertThat(derivedChunks()).isEqualTo(expected);
  }

  @Test
  void aTornTailIsCutOffWhereverItEnds() throws IOException {
    Path log = only(".log");
    byte[] before = Files.readAllBytes(log);
    try (FolderStore store = Folders.openWithLongLog(folder)) {
      Events.write(store, 4, 2);
    }
    byte[] unacknowledged = Files.readAllBytes(log);
    System.arraycopy(before, 0, unacknowledged, 0, before.length);
    for (int end = before.length; end < unacknowledged.length; end += 5) {
      byte[] cut = Arrays.copyOf(unacknowledged, end);
      for (byte[] torn : List.of(cut, Arrays.copyOf(cut, end + 4096))) {
        if (Arrays.mismatch(torn, unacknowledged) < unacknowledged.length) {
          Files.write(log, torn);
          assertEverythingIsThere();
          assertThat(log).hasBinaryContent(before);
        }
      }
    }
    Files.write(log, unacknowledged);
    try (FolderStore store = Folders.openWithLongLog(folder)) {
      assertThat(Events.write(store, 4, 2).duplicate()).as("a whole record counts").isTrue();
    }
  }

  @Test
  void aWriteWhoseCatalogChangeWasLostIsAbsentAndCanBeRetried() throws IOException {
    Path catalog = only(".catalog");
    byte[] before = Files.readAllBytes(catalog);
    try (FolderStore store = Folders.openWithLongLog(folder)) {
      Events.write(store, 4, 3000);
    }
    Files.move(catalog, folder.resolve("hdstore.catalog.tmp"));
    Files.write(catalog, before);
    Path foreign = Files.writeString(folder.resolve("segments/notes.txt"), "not ours");
    assertEverythingIsThere();
    assertThat(Folders.files(folder, ".seg")).hasSize(1);
    assertThat(Folders.files(folder, ".tmp")).isEmpty();
    assertThat(foreign).exists();
    try (FolderStore store = Folders.openWithLongLog(folder)) {
      assertThat(Events.write(store, 4, 3000).duplicate()).isFalse();
    }
  }

  @Test
  void aLogThatWasFlushedButNotDeletedIsNotReplayed() throws IOException {
    Path log = only(".log");
    byte[] content = Files.readAllBytes(log);
    try (FolderStore store = Folders.openWithLongLog(folder)) {
      store.settle();
    }
    Files.write(log, content);
    assertEverythingIsThere();
    assertThat(log).doesNotExist();
  }

  @Test
  void aCatalogThatCannotBeWrittenFailsTheWriteAndTheFlushAndLosesNothing() throws IOException {
    try (FolderStore store = Folders.openWithLongLog(folder)) {
      Path obstacle = Files.createDirectories(folder.resolve("hdstore.catalog.tmp/in-the-way"));
      Events.assertFails(ErrorCode.STORAGE_FAILED, () -> Events.write(store, 4, 3000));
      Events.assertFails(ErrorCode.STORAGE_FAILED, store::settle);
      assertThat(Events.census(store)).isEqualTo(WRITTEN);
      assertThat(Folders.files(folder, ".seg")).hasSize(1);
      Files.delete(obstacle);
      Files.delete(obstacle.getParent());
      assertThat(Events.write(store, 4, 3000).duplicate()).isFalse();
    }
    try (FolderStore store = Folders.openWithLongLog(folder)) {
      assertThat(Events.census(store)).containsAllEntriesOf(WRITTEN).containsEntry(4, 3000);
    }
  }

  @Test
  void aDamagedSegmentLeavesOtherDatasetsWorking() throws IOException {
    Files.write(only(".seg"), new byte[100]);
    try (FolderStore store = Folders.openWithLongLog(folder)) {
      Events.write(store, OTHER, null, Events.rows(9, 100));
      assertThat(Events.census(store, OTHER)).isEqualTo(Map.of(9, 100));
      Events.assertFails(ErrorCode.DAMAGED_FILE, () -> Events.census(store));
    }
  }

  private void assertEverythingIsThere() {
    try (FolderStore store = Folders.openWithLongLog(folder)) {
      assertThat(Events.census(store)).isEqualTo(WRITTEN);
      WRITTEN.forEach(
          (write, count) ->
              assertThat(store.committedRecords(SCHEMA, "write-" + write)).hasValue(count));
    }
  }

  private List<String> derivedChunks() {
    List<String> chunks = new ArrayList<>();
    try (FolderStore store = Folders.openWithLongLog(folder);
        Snapshot snapshot = store.snapshot()) {
      Block block = snapshot.blocks(SCHEMA).getFirst();
      for (ChunkKey key : BlockEncoder.derive(SCHEMA, block).keySet()) {
        chunks.add(key + HexFormat.of().formatHex(block.chunk(key).toArray(ValueLayout.JAVA_BYTE)));
      }
    }
    Collections.sort(chunks);
    return chunks;
  }

  /** The content cut at, or with a bit flipped at, each of its first, last and some other bytes. */
  private static List<byte[]> harmed(byte[] sound) {
    Random random = new Random(7);
    List<byte[]> variants = new ArrayList<>();
    for (int at = 0; at < sound.length; at++) {
      if (at < 40 || at >= sound.length - 16 || random.nextInt(sound.length) < 60) {
        byte[] flipped = sound.clone();
        flipped[at] ^= (byte) (1 << random.nextInt(8));
        variants.add(flipped);
        variants.add(Arrays.copyOf(sound, at));
      }
    }
    return variants;
  }

  private Path only(String ending) {
    List<Path> files = Folders.files(folder, ending);
    assertThat(files).hasSize(1);
    return files.getFirst();
  }
}
