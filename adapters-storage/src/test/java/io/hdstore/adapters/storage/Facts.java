package io.hdstore.adapters.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.storage.backup.Takeover;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.store.Snapshot;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockDecoder;
import io.hdstore.domain.block.BlockEncoder;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Assertions;

/**
 * All that a user can find out about a machine, by name: as a model says it, or as it is read back.
 * A write's records are their times, one second apart.
 */
final class Facts {
  static final String BACKUP = "backup";
  static final String RESTORED = "restored";
  static final String SOURCE = "source";

  /** Writes have numbers below this. */
  private static final int WRITES = 10;

  private Facts() {}

  static Map<String, Object> of(Machine machine) {
    Map<String, Object> facts = of(machine.store());
    if (Files.exists(machine.disk.path(BACKUP + "/hdstore.backup"))) {
      try (Machine twin = machine.twin()) {
        assertThat(twin.backups.verify(twin.disk.path(BACKUP)).damage()).isEmpty();
        twin.backups.restore(twin.disk.path(BACKUP), twin.disk.path("look"));
        facts.put(BACKUP, of(twin, "look"));
      }
    }
    if (Files.exists(machine.disk.path(RESTORED))) {
      try (Machine twin = machine.twin()) {
        Map<String, Object> restored = of(twin, RESTORED);
        if (!restored.isEmpty()) {
          facts.put(RESTORED, restored);
        }
      } catch (HdException unfinished) {
        assertThat(unfinished).hasMessageContaining("did not finish");
      }
    }
    return facts;
  }

  /** What a rebuild from the bucket gives. */
  static Map<String, Object> ofBucket(Machine machine) {
    try (Machine twin = machine.twin()) {
      Path folder = twin.disk.path("look");
      try {
        var _ = Takeover.rebuild(folder, twin.options(), () -> {}, Assertions::fail);
      } catch (HdException none) {
        assertThat(none).hasMessageContaining("no finished upload");
        return Map.of();
      }
      try (FolderStore store = twin.open(folder, twin.options())) {
        return of(store);
      }
    }
  }

  static Map<String, Object> of(FolderStore store) {
    Map<String, Object> facts = new TreeMap<>();
    for (Schema dataset : store.datasets()) {
      facts.putAll(records(store, dataset));
      facts.putAll(ledger(store, dataset));
      facts.put(dataset.id() + " indexes", dataset.indexes());
      var look = new DatasetChange.DryRun(new DatasetChange.Extend(dataset.id(), dataset));
      facts.put(dataset.id() + " retention", store.change(look).retention());
    }
    return facts;
  }

  /** It also checks that the indexes and summaries are those of the records. */
  static Map<String, Object> records(FolderStore store, Schema dataset) {
    Map<String, List<Long>> times = new TreeMap<>();
    try (Snapshot snapshot = store.snapshot()) {
      for (Block block : snapshot.blocks(dataset)) {
        Rows rows = BlockDecoder.rows(dataset, block);
        for (int row = 0; row < rows.size(); row++) {
          long write = ((Column.Longs) rows.column(1)).values()[row];
          times
              .computeIfAbsent(dataset.id() + " records " + write, _ -> new ArrayList<>())
              .add(((Column.Longs) rows.column(0)).values()[row]);
        }
        BlockEncoder.derive(dataset, block)
            .forEach(
                (key, bytes) -> {
                  MemorySegment stored = block.chunk(key);
                  if (stored != null && stored.mismatch(MemorySegment.ofArray(bytes)) >= 0) {
                    throw new AssertionError(key + " does not fit its block");
                  }
                });
      }
    }
    times.values().forEach(Collections::sort);
    return new TreeMap<>(times);
  }

  static Map<String, Object> ledger(FolderStore store, Schema dataset) {
    Map<String, Object> facts = new TreeMap<>();
    for (int write = 0; write < WRITES; write++) {
      String name = dataset.id() + " ID " + write;
      store.committedRecords(dataset, "" + write).ifPresent(count -> facts.put(name, count));
    }
    store.positions(dataset.id(), "").forEach(at -> facts.put(dataset.id() + " mark", at.mark()));
    return facts;
  }

  private static Map<String, Object> of(Machine machine, String folder) {
    try (FolderStore store = machine.open(machine.disk.path(folder), null)) {
      return of(store);
    }
  }
}
