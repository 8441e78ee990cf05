package io.hdstore.adapters.storage.bucket;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Reads whole files from their parts, each checked against its digest. It changes no object. */
public final class Downloads {
  private final Requests requests;

  public Downloads(Requests requests) {
    this.requests = requests;
  }

  /** Gives the file this content, whole or not at all. Its folder must be synced afterwards. */
  public void save(List<Part> parts, Path file) {
    Disk.replacePrivately(
        file,
        out -> {
          for (Part part : parts) {
            out.write(read(part));
          }
        });
  }

  /**
   * Reads every part of the highest state, while its owner may go on.
   *
   * @param checkpoint runs before each file, and throws to give up
   * @return by path, why each file is damaged, or nothing for one that is sound
   */
  public Map<String, Optional<String>> verify(Runnable checkpoint) {
    States states = new States(requests);
    Map<String, List<Part>> files = states.latest().files();
    if (files.isEmpty()) {
      throw new HdException(ErrorCode.DAMAGED_FILE, requests.url() + " holds no finished upload");
    }
    Map<Part, HdException> damage = new ConcurrentHashMap<>();
    requests.forEach(
        files.values().stream().flatMap(List::stream).distinct().toList(),
        Part::length,
        part -> {
          checkpoint.run();
          try {
            var _ = read(part);
          } catch (HdException e) {
            if (e.code() != ErrorCode.DAMAGED_FILE) {
              throw e;
            }
            damage.put(part, e);
          }
        });
    if (!damage.isEmpty()) {
      damage.keySet().retainAll(states.latest().parts().collect(Collectors.toSet()));
    }
    Map<String, Optional<String>> findings = new TreeMap<>();
    files.forEach(
        (name, parts) ->
            findings.put(
                name,
                parts.stream()
                    .flatMap(part -> Optional.ofNullable(damage.get(part)).stream())
                    .map(failure -> failure.getMessage() + ". It is a part of " + name)
                    .findFirst()));
    return findings;
  }

  private byte[] read(Part part) {
    return requests.retrying(
        () -> {
          byte[] bytes = requests.attemptRead(part.key(), 0, part.length());
          if (!Part.of(part.state(), MemorySegment.ofArray(bytes)).equals(part)) {
            throw new Requests.Garbled(requests.url() + part.key());
          }
          return bytes;
        });
  }
}
