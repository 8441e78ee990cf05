package io.hdstore.adapters.storage.catalog;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.Quarantine;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.domain.error.HdException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The IDs of committed writes, and the positions of sources. The entry of a write that is still in
 * the log is durable there, and reaches the file with the flush. One thread at a time may {@link
 * #prepare} a change.
 */
public final class Ledger {
  /** An ID expires once it is this old and enough newer ones are kept. */
  private static final long LEAST_SECONDS = 3600;

  /** The file may hold this many outdated entries, and as many as it has current ones. */
  private static final int SLACK = 1024;

  private final Path folder;
  private final int idsKept;
  private final Quarantine quarantine;
  private final Runnable commit;
  private final NavigableMap<LedgerEntry.Key, LedgerEntry> entries =
      new ConcurrentSkipListMap<>(LedgerEntry.Key.ORDER);
  private final Map<LedgerEntry.Key, CompletableFuture<Boolean>> turns = new ConcurrentHashMap<>();
  private volatile @Nullable LedgerFile unread;

  /** The file is damaged, and the entries are what was left of it. */
  private volatile boolean salvaged;

  /** How many entries the file has, and how many it may have before it is written again. */
  private long written;

  private long limit;

  /** Gives an entry as it is after a change, or null to forget it. */
  public interface Revision {
    @Nullable LedgerEntry of(LedgerEntry entry);
  }

  /**
   * @param file durable, and ready for the catalog to name
   * @param apply to be run once the catalog does
   */
  public record Update(LedgerFile file, Runnable apply) {}

  /**
   * The file is read when an ID is first looked up, so a process that only queries never does.
   *
   * @param commit makes a change that adds nothing
   */
  public Ledger(Path folder, LedgerFile file, int idsKept, Quarantine quarantine, Runnable commit) {
    this.quarantine = quarantine;
    this.commit = commit;
    this.folder = folder;
    this.idsKept = idsKept;
    this.limit = idsKept;
    this.unread = file.length() == 0 ? null : file;
  }

  public @Nullable LedgerEntry find(LedgerEntry.Key key) {
    requireKnown(key.datasetId());
    return entries.get(key);
  }

  /** The positions of a dataset's sources whose names begin so, ordered by name. */
  public List<Position> positions(String datasetId, String prefix) {
    requireKnown(datasetId);
    return entries.tailMap(LedgerEntry.Key.ofSource(datasetId, prefix)).values().stream()
        .takeWhile(
            entry ->
                entry.key().datasetId().equals(datasetId) && entry.key().name().startsWith(prefix))
        .map(LedgerEntry::position)
        .toList();
  }

  /** Notes a write that is durable and visible. */
  public void remember(LedgerEntry entry) {
    entries.merge(entry.key(), entry, LedgerEntry::newer);
  }

  /** Runs a commit while any rival with the same key waits. */
  public <T> T inTurn(LedgerEntry.Key key, Supplier<T> commit) {
    CompletableFuture<Boolean> turn = new CompletableFuture<>();
    for (var rival = turns.putIfAbsent(key, turn);
        rival != null;
        rival = turns.putIfAbsent(key, turn)) {
      rival.join();
    }
    try {
      return commit.get();
    } finally {
      turns.remove(key);
      turn.complete(true);
    }
  }

  /**
   * @param added entries that the file lacks
   * @param revision if there is one, no write may commit until the update is applied
   */
  public synchronized Update prepare(
      LedgerFile file, List<LedgerEntry> added, @Nullable Revision revision, long now) {
    if (revision != null) {
      readFile();
      if (salvaged
          || entries.values().stream().anyMatch(entry -> !entry.equals(revision.of(entry)))) {
        return rewrite(file, added, revision, now);
      }
    }
    // A change that adds no ID may be making room on a full disk.
    if (salvaged
        || (unread == null
            && written > Math.min(limit, 2L * entries.size() + SLACK)
            && !added.isEmpty())) {
      return rewrite(file, added, entry -> entry, now);
    }
    written += added.size();
    return new Update(file.append(folder, added), () -> {});
  }

  private Update rewrite(LedgerFile file, List<LedgerEntry> added, Revision revision, long now) {
    Map<LedgerEntry.Key, LedgerEntry> before = Map.copyOf(entries);
    Map<LedgerEntry.Key, LedgerEntry> after = new HashMap<>();
    Stream.concat(before.values().stream(), added.stream())
        .map(revision::of)
        .filter(Objects::nonNull)
        .forEach(entry -> after.merge(entry.key(), entry, LedgerEntry::newer));
    expired(after.values(), now).forEach(after::remove);
    LedgerFile next = file.next().append(folder, after.values());
    return new Update(next, () -> switchTo(before, after));
  }

  /** Writes that reached the log in the meantime keep their entries. */
  private synchronized void switchTo(
      Map<LedgerEntry.Key, LedgerEntry> before, Map<LedgerEntry.Key, LedgerEntry> after) {
    before.forEach(
        (key, old) ->
            entries.computeIfPresent(key, (_, now) -> now.equals(old) ? after.get(key) : now));
    written = after.size();
    salvaged = false;
    limit = Math.max(idsKept, 2 * written);
  }

  /** Callers' keys are counted apart, so that a busy collector does not push them out. */
  private List<LedgerEntry.Key> expired(Collection<LedgerEntry> all, long now) {
    return all.stream()
        .filter(entry -> !entry.key().isSource())
        .collect(
            Collectors.groupingBy(
                entry ->
                    List.of(
                        entry.key().datasetId(),
                        entry.key().name().startsWith(Write.KEY_ID_PREFIX))))
        .values()
        .stream()
        .flatMap(
            kind ->
                kind.stream()
                    .sorted(Comparator.comparingLong(LedgerEntry::time).reversed())
                    .skip(idsKept))
        .filter(entry -> entry.time() < now - LEAST_SECONDS)
        .map(LedgerEntry::key)
        .toList();
  }

  private void requireKnown(String datasetId) {
    if (unread != null) {
      readFile();
    }
    if (salvaged) {
      commit.run();
    }
    quarantine.checkLedger(datasetId);
  }

  private synchronized void readFile() {
    LedgerFile file = unread;
    if (file != null) {
      List<LedgerEntry> found = new ArrayList<>();
      Path path = file.in(folder);
      MemorySegment content = Disk.read(path);
      try {
        file.parse(path, content, found::add);
      } catch (HdException damage) {
        found.clear();
        quarantine.add(path, content, file.salvage(content, found::add));
        salvaged = true;
      }
      found.forEach(this::remember);
      written += found.size();
      unread = null;
    }
  }
}
