package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.catalog.Catalog;
import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dataset.Retention;
import io.hdstore.application.store.Draft;
import io.hdstore.application.store.StoreStatus;
import io.hdstore.application.write.Move;
import io.hdstore.contract.Events;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * One thing that a user does, and may do again after a failure.
 *
 * @param model makes the same change to the {@link Facts}
 */
record Act(String name, Consumer<Machine> action, Consumer<Map<String, Object>> model) {
  static final Act START = unseen("start", Machine::store);
  static final Act STOP = unseen("stop", Machine::stop);
  static final Act SETTLE = unseen("flush and merge", machine -> machine.store().settle());

  static final Act UPLOAD =
      unseen(
          "upload",
          machine -> {
            machine.store().upload();
            if (machine.store().status().problems().contains(StoreStatus.Problem.UPLOAD_FAILED)) {
              throw new HdException(ErrorCode.UPSTREAM_UNAVAILABLE, "The upload failed");
            }
          });

  static final Act BACK_UP =
      new Act(
          "back up",
          machine -> machine.backups.backUp(machine.data, machine.disk.path(Facts.BACKUP)),
          facts -> {
            facts.remove(Facts.BACKUP);
            facts.put(Facts.BACKUP, new TreeMap<>(facts));
          });

  static final Act RESTORE =
      new Act("restore", Act::restore, facts -> facts.put(Facts.RESTORED, facts.get(Facts.BACKUP)));

  /** The write has the ID of its number, and its times begin at 1,000 times that. */
  static Act write(String id, int write, int count) {
    return new Act(
        "write " + write,
        machine -> Events.write(machine.store(), Events.named(id), "" + write, rows(write, count)),
        facts -> {
          add(facts, id, write, count);
          facts.put(id + " ID " + write, (long) count);
        });
  }

  /** Moves the source from one mark to the write's number. */
  static Act move(String id, String from, int write, int count) {
    return new Act(
        "move to " + write,
        machine -> {
          try (Draft draft =
              machine.store().moving(Events.named(id), new Move(Facts.SOURCE, from))) {
            draft.append(rows(write, count));
            draft.moveTo("" + write);
            draft.commit();
          } catch (HdException e) {
            if (e.code() != ErrorCode.POSITION_CONFLICT) {
              throw e;
            }
          }
        },
        facts -> {
          add(facts, id, write, count);
          facts.put(id + " mark", "" + write);
        });
  }

  static Act delete(String id, long from, long through) {
    return change(
        new DatasetChange.DeleteRange(id, "time", Range.closed(Value.of(from), Value.of(through))),
        (facts, part) -> remove(facts, part, time -> time >= from && time <= through));
  }

  static Act drop(String id) {
    return change(
        new DatasetChange.Drop(id),
        (facts, part) -> facts.keySet().removeIf(it -> it.startsWith(part + " ")));
  }

  /** For a dataset that has no record before the time yet. */
  static Act retainFrom(String id, long time) {
    Retention retention = new Retention(Machine.NOW - time, 0);
    return change(
        new DatasetChange.Retain(id, retention),
        (facts, part) -> facts.put(part + " retention", retention));
  }

  static Act expire(String id) {
    return change(
        new DatasetChange.Expire(id),
        (facts, part) -> {
          long age = ((Retention) facts.get(part + " retention")).maxAgeSeconds();
          remove(facts, part, time -> time < Machine.NOW - age);
        });
  }

  static Act setIndexes(String id, IndexSettings settings) {
    return change(
        new DatasetChange.SetIndexes(id, settings),
        (facts, part) -> facts.put(part + " indexes", settings));
  }

  static Act buildIndexes(String id) {
    return change(new DatasetChange.BuildIndexes(id), (_, _) -> {});
  }

  private static Act unseen(String name, Consumer<Machine> action) {
    return new Act(name, action, _ -> {});
  }

  /** The model is applied to the dataset, and to its broadcast writes. */
  private static Act change(DatasetChange change, BiConsumer<Map<String, Object>, String> model) {
    return new Act(
        change.getClass().getSimpleName(),
        machine -> machine.store().change(change),
        facts ->
            Stream.of(change.datasetId(), Schema.broadcastsOf(change.datasetId()))
                .filter(part -> facts.containsKey(part + " indexes"))
                .forEach(part -> model.accept(facts, part)));
  }

  /** A restore that failed at its very end is whole, and then refuses to run again. */
  private static void restore(Machine machine) {
    Path target = machine.disk.path(Facts.RESTORED);
    if (Files.exists(Catalog.fileIn(target))
        && Files.notExists(target.resolve("hdstore.restoring"))) {
      Disk.syncFolder(target);
    } else {
      machine.backups.restore(machine.disk.path(Facts.BACKUP), target);
    }
  }

  private static Rows rows(int write, int count) {
    return Events.rows(write, 0, count, row -> 1000L * write + row);
  }

  private static void add(Map<String, Object> facts, String id, int write, int count) {
    facts.putIfAbsent(id + " indexes", Events.SCHEMA.indexes());
    facts.putIfAbsent(id + " retention", Retention.OFF);
    if (count > 0) {
      facts.put(
          id + " records " + write,
          LongStream.range(0, count).map(row -> 1000L * write + row).boxed().toList());
    }
  }

  private static void remove(Map<String, Object> facts, String id, LongPredicate deleted) {
    for (String name : List.copyOf(facts.keySet())) {
      if (name.startsWith(id + " records ") && facts.get(name) instanceof List<?> times) {
        List<?> left = times.stream().filter(time -> !deleted.test((Long) time)).toList();
        facts.compute(name, (_, _) -> left.isEmpty() ? null : left);
        if (left.size() < times.size()) {
          facts.remove(name.replace("records", "ID"));
        }
      }
    }
  }
}
