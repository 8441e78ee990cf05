package io.hdstore.adapters.storage.log;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.adapters.storage.file.Quarantine;
import io.hdstore.adapters.storage.file.Tally;
import io.hdstore.domain.error.HdException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Sets damaged log files aside, and leaves in their place the records that are still sound. */
final class LogSalvage {
  private final Quarantine quarantine;

  /** The slots of the datasets that have lost a record so far. */
  private long lost;

  private LogSalvage(Quarantine quarantine) {
    this.quarantine = quarantine;
  }

  /** The last file is written first, so that after a crash the damage is met again. */
  static void run(List<Path> files, Quarantine quarantine) {
    LogSalvage salvage = new LogSalvage(quarantine);
    List<List<MemorySegment>> kept = files.stream().map(salvage::recordsOf).toList();
    for (int i = files.size() - 1; i >= 0; i--) {
      LogFile.write(files.get(i), kept.get(i));
    }
  }

  private List<MemorySegment> recordsOf(Path file) {
    MemorySegment content = Disk.read(file);
    long number = WriteLog.numberOf(file);
    List<MemorySegment> sound = new ArrayList<>();
    try {
      var _ = LogFile.parse(file, content, number, sound::add);
      return withoutGaps(sound);
    } catch (HdException damage) {
      List<MemorySegment> found = new ArrayList<>();
      long slots = search(content, number, found);
      quarantine.add(file, content, slots);
      List<MemorySegment> kept = new ArrayList<>(withoutGaps(found.subList(0, sound.size())));
      lost |= slots;
      kept.addAll(withoutGaps(found.subList(sound.size(), found.size())));
      return kept;
    }
  }

  /** Collects the sound records, and returns the slots of the datasets that lack one. */
  private static long search(MemorySegment content, long number, List<MemorySegment> found) {
    MemorySegment payload = Frames.payloadAt(content, FileKind.HEADER_BYTES);
    if (payload == null) {
      found.addAll(Frames.salvage(content, Mark.END, content.byteSize()));
      return Mark.END + Frames.lengthOf(found) == content.byteSize() ? 0 : Tally.ALL_SLOTS;
    }
    Mark mark = payload.byteSize() < Tally.BYTES ? null : Mark.read(payload);
    if (mark == null || mark.number() != number) {
      return Tally.ALL_SLOTS;
    }
    found.addAll(Frames.salvage(content, Mark.END, mark.length()));
    long slots = mark.tally().differences(Tally.EMPTY.plus(found));
    found.addAll(LogFile.tail(content, mark.length()));
    return slots;
  }

  /** A source must not move past records that are lost, or it would never send them again. */
  private List<MemorySegment> withoutGaps(List<MemorySegment> payloads) {
    return payloads.stream()
        .filter(payload -> !LogRecord.movesSource(payload, id -> Tally.isAmong(id, lost)))
        .toList();
  }
}
