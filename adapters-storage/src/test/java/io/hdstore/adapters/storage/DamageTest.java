package io.hdstore.adapters.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.OpenFile;
import io.hdstore.adapters.storage.file.Quarantine;
import io.hdstore.application.write.Move;
import io.hdstore.contract.Events;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Cuts each file short, and flips a bit in it, at a seeded sample of its bytes. With {@code
 * -Dfaults=1} it does so at every byte.
 */
class DamageTest {
  @RegisterExtension static final QuietLog QUIET = new QuietLog();

  private static final List<Schema> DATASETS = List.of(Events.named("a"), Events.named("b"));
  private static final List<Act> ACTS =
      List.of(
          Act.write("a", 1, 40),
          Act.write("b", 1, 40),
          Act.move("a", Move.START, 2, 2),
          Act.write("b", 2, 2),
          Act.move("a", "2", 3, 2),
          Act.write("a", 4, 2),
          Act.STOP);

  private static final double SHARE = Double.parseDouble(System.getProperty("faults", "0.005"));

  @TempDir Path scratch;
  private final Random random = new Random(CrashTest.SEED);
  private final Map<String, Object> model = new TreeMap<>();

  /** What a test expects after one file has been harmed. */
  private interface Check {
    void run(Machine machine, Path file, boolean isCut);
  }

  @ParameterizedTest
  @ValueSource(strings = {".catalog", ".ledger", ".log", ".seg", ".side"})
  void aDatasetGivesTheRightAnswerOrNamesTheFileAndTheOtherGoesOn(String ending) {
    harm(
        filled(false),
        "data",
        ending,
        (machine, file, isCut) -> {
          assertThat(machine.backups.verify(machine.data).damage())
              .singleElement()
              .asString()
              .contains(file.toString());
          long working = working(machine, file);
          if (ending.equals(".side") || (ending.equals(".catalog") && !isCut)) {
            assertThat(working).isEqualTo(2);
          } else if (ending.equals(".seg") || !isCut) {
            assertThat(working).isPositive();
          }
          if (ending.equals(".log") || ending.equals(".ledger")) {
            assertThatTheLossCanBeAccepted(machine, file, working);
          }
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {".stub", ".bucket"})
  void soItIsWithABucket(String ending) {
    harm(
        filled(true),
        "data",
        ending,
        (machine, file, _) -> {
          long working = working(machine, file);
          if (ending.equals(".stub")) {
            assertThat(working).isPositive();
            machine.stop();
            Disk.delete(file);
            assertThat(Facts.of(machine)).as("once the stub is deleted").isEqualTo(model);
          }
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {".backup", ".seg", ".side"})
  void aBackupIsRestoredWholeOrNamesTheFileAndTheNextMendsIt(String ending) {
    harm(
        filled(false),
        Facts.BACKUP,
        ending,
        (machine, file, _) -> {
          Path backup = machine.disk.path(Facts.BACKUP);
          Path restored = machine.disk.path(Facts.RESTORED);
          assertThat(machine.backups.verify(backup).damage())
              .singleElement()
              .asString()
              .contains(file.toString());
          boolean isRestored = works(file, () -> machine.backups.restore(backup, restored));
          assertThat(isRestored).isEqualTo(ending.equals(".side"));
          if (isRestored) {
            try (FolderStore store = machine.open(restored, null)) {
              assertThat(Facts.of(store)).isEqualTo(model);
            }
          }
          if (ending.equals(".backup")) {
            Disk.delete(file);
          }
          machine.backups.backUp(machine.data, backup);
          assertThat(machine.backups.verify(backup).damage()).isEmpty();
        });
  }

  @Test
  void aCrashWhileALogIsSetAsideHidesNoLoss() {
    List<Machine.Remains> moments = new ArrayList<>();
    try (Machine machine = new Machine(scratch, filled(false))) {
      Path log = first(machine, "data", ".log");
      edit(log, file -> file.truncate(log.toFile().length() - 1));
      machine.disk.fates =
          _ -> {
            moments.add(machine.remains());
            return SimulatedDisk.Fate.DONE;
          };
      machine.store();
    }
    for (Machine.Remains moment : moments) {
      for (Crash crash : Crash.values()) {
        try (Machine machine = new Machine(scratch, moment.after(crash, random))) {
          assertThat(working(machine, first(machine, "data", ".log"))).isOne();
        }
      }
    }
    assertThat(moments).hasSizeGreaterThan(8);
  }

  /** The refusal outlasts a flush and a restart, and ends when the user deletes the file. */
  private void assertThatTheLossCanBeAccepted(Machine machine, Path file, long working) {

    machine.store().settle();
    machine.stop();
    assertThat(working(machine, file)).isEqualTo(working);
    assertThat(machine.store().status().problems().isEmpty()).isEqualTo(working == 2);
    assertThat(works(file, () -> machine.backups.backUp(machine.data, machine.disk.path("new"))))
        .isEqualTo(working == 2);
    machine.stop();

    new Quarantine(machine.data).losses().forEach(loss -> Disk.delete(loss.file()));
    assertThat(model).containsAllEntriesOf(Facts.records(machine.store(), DATASETS.getFirst()));
    if (file.toString().endsWith(".log")) {
      ACTS.forEach(act -> act.action().accept(machine));
      Simulation.expect(Facts.of(machine.store()), List.of(model));
    }
    assertThat(Facts.of(machine.store())).containsKeys("a records 4", "b records 2");
    assertThat(machine.backups.verify(machine.data).damage()).isEmpty();
  }

  /** How many datasets answer everything. No answer may be wrong. */
  private long working(Machine machine, Path file) {
    return DATASETS.stream()
        .filter(
            dataset -> {
              boolean records =
                  works(
                      file,
                      () ->
                          assertThat(Facts.records(machine.store(), dataset))
                              .isEqualTo(expected(dataset, "records")));
              boolean ledger =
                  works(
                      file,
                      () ->
                          assertThat(Facts.ledger(machine.store(), dataset))
                              .isEqualTo(expected(dataset, "ID|mark")));
              return records && ledger;
            })
        .count();
  }

  private Map<String, Object> expected(Schema dataset, String kinds) {
    Map<String, Object> facts = new TreeMap<>(model);
    facts.keySet().removeIf(name -> !name.matches(dataset.id() + " (" + kinds + ").*"));
    return facts;
  }

  private static boolean works(Path file, Runnable action) {
    try {
      action.run();
      return true;
    } catch (HdException e) {
      assertThat(e.code()).as("%s", e).isEqualTo(ErrorCode.DAMAGED_FILE);
      assertThat(e).hasMessageContaining(file.getFileName().toString());
      return false;
    }
  }

  private Machine.Remains filled(boolean withBucket) {
    try (Machine machine = new Machine(scratch, Machine.Remains.none(withBucket))) {
      for (Act act : ACTS) {
        act.action().accept(machine);
        act.model().accept(model);
      }
      if (!withBucket) {
        Act.BACK_UP.action().accept(machine);
      }
      return machine.remains();
    }
  }

  private void harm(Machine.Remains remains, String folder, String ending, Check check) {
    byte[] sound;
    try (Machine machine = new Machine(scratch, remains)) {
      sound = Disk.read(first(machine, folder, ending)).toArray(ValueLayout.JAVA_BYTE);
    }
    int[] places =
        IntStream.range(0, sound.length)
            .filter(at -> at == 0 || at == sound.length - 1 || random.nextDouble() < SHARE)
            .toArray();
    for (int at : places) {
      byte[] flipped = {(byte) (sound[at] ^ (1 << random.nextInt(8)))};
      for (boolean isCut : List.of(true, false)) {
        try (Machine machine = new Machine(scratch, remains)) {
          Path file = first(machine, folder, ending);
          edit(file, isCut ? open -> open.truncate(at) : open -> open.write(at, flipped));
          check.run(machine, file, isCut);
        } catch (AssertionError | RuntimeException e) {
          throw new AssertionError(
              "%s %s at byte %d: %s".formatted(ending, isCut ? "cut" : "flipped", at, e), e);
        }
      }
    }
    System.out.printf(
        "%s in %s: cut and flipped at %d of %d bytes%n",
        ending, folder, places.length, sound.length);
  }

  private static Path first(Machine machine, String folder, String ending) {
    Path root = WrappingProvider.real(machine.disk.path(folder));
    return machine
        .disk
        .path(folder)
        .resolve(root.relativize(Folders.files(root, ending).getFirst()));
  }

  private static void edit(Path file, ThrowingConsumer<OpenFile> change) {
    Disk.attempt(
        "harm",
        file,
        () -> {
          try (OpenFile open = OpenFile.of(file)) {
            change.accept(open);
            open.sync();
          }
        });
  }
}
