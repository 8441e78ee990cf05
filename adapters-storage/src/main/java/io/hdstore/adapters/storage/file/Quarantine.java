package io.hdstore.adapters.storage.file;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The damaged log and ledger files of a folder. Each is set aside under a name that says which
 * datasets lost something with it, and those are refused until the user deletes it.
 */
public final class Quarantine {
  public static final String FOLDER = "damaged";

  private static final Pattern NAME = Pattern.compile("[0-9a-f]{16}\\.(log|ledger)-([0-9a-f]{16})");
  private static final System.Logger LOG = System.getLogger(Quarantine.class.getName());

  private final Path folder;
  private volatile List<Loss> losses;

  /**
   * @param slots those of a {@link Tally}
   */
  public record Loss(Path file, boolean ofRecords, long slots) {
    public HdException refusal(String subject) {
      return new HdException(
          ErrorCode.DAMAGED_FILE,
          ofRecords
              ? ("The latest writes to %s may have been lost with the damaged log %s. Restore a"
                      + " backup, or delete that file and restart to go on without them")
                  .formatted(subject, file)
              : ("Write IDs and positions of %s were lost with the damaged ledger %s. Restore a"
                      + " backup, or delete that file and restart. Records that are sent again may"
                      + " then be stored twice")
                  .formatted(subject, file));
    }
  }

  public Quarantine(Path dataFolder) {
    folder = dataFolder.resolve(FOLDER);
    losses = list();
  }

  public List<Loss> losses() {
    return losses;
  }

  /** Sets a copy aside durably, before the file is replaced by what is left of it. */
  public synchronized void add(Path file, MemorySegment content, long slots) {
    if (slots == 0) {
      LOG.log(
          System.Logger.Level.WARNING, file + " is damaged, but lost nothing. Writing it again");
      return;
    }
    Path copy = folder.resolve(file.getFileName() + "-" + HexFormat.of().toHexDigits(slots));
    Disk.createFolder(folder);
    Disk.replace(copy, content);
    Disk.syncFolder(folder);
    losses = list();
    LOG.log(System.Logger.Level.ERROR, file + " is damaged, and has been set aside as " + copy);
  }

  /** Throws if the dataset may lack records. */
  public void checkRecords(String datasetId) {
    check(datasetId, Loss::ofRecords);
  }

  /** Throws if the dataset may lack write IDs or positions, which the log holds too. */
  public void checkLedger(String datasetId) {
    check(datasetId, _ -> true);
  }

  private void check(String datasetId, Predicate<Loss> matters) {
    for (Loss loss : losses) {
      if (matters.test(loss) && Tally.isAmong(datasetId, loss.slots())) {
        throw loss.refusal(datasetId);
      }
    }
  }

  private List<Loss> list() {
    List<Loss> found = new ArrayList<>();
    for (Path file : Files.isDirectory(folder) ? Disk.list(folder) : List.<Path>of()) {
      Matcher name = NAME.matcher(file.getFileName().toString());
      if (name.matches()) {
        found.add(
            new Loss(
                file, name.group(1).equals("log"), HexFormat.fromHexDigitsToLong(name.group(2))));
      }
    }
    return List.copyOf(found);
  }
}
