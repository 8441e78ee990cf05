package io.hdstore.adapters.storage.bucket;

import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The objects under the prefix, for its owner: it adds those of new files and removes the rest. */
public final class Parts {
  /** Requests that were given up may arrive after all, so the bucket is listed now and then. */
  private static final Duration BETWEEN_LISTINGS = Duration.ofHours(1);

  private static final long MAYBE_THERE = -1;

  private final Requests requests;
  private final Map<String, Long> sizes = new ConcurrentHashMap<>();
  private long nextListing = System.nanoTime();

  public Parts(Requests requests) {
    this.requests = requests;
  }

  /** Learns what an earlier process left: parts that need no second upload, and orphans. */
  public void listIfDue() {
    if (System.nanoTime() - nextListing >= 0) {
      sizes.putAll(requests.list(Part.FOLDER));
      nextListing = System.nanoTime() + BETWEEN_LISTINGS.toNanos();
    }
  }

  /** Whether the content is that of these parts of a file that changes. */
  public static boolean match(List<Part> parts, byte[] content) {
    return Part.lengthOf(parts) == content.length
        && digests(parts.stream())
            .equals(
                digests(cut(MemorySegment.ofArray(content), Part.SMALL).map(it -> Part.of(0, it))));
  }

  /** Uploads a file that never changes, for the state after this one. */
  public List<Part> add(MemorySegment content, State last) {
    return cut(content, Part.LARGE).map(stretch -> add(stretch, last, List.of())).toList();
  }

  /** Uploads what is new in a file that changes, for the state after this one. */
  public List<Part> update(String name, byte[] content, State last) {
    List<Part> earlier = last.files().getOrDefault(name, List.of());
    return cut(MemorySegment.ofArray(content), Part.SMALL)
        .map(stretch -> add(stretch, last, earlier))
        .toList();
  }

  /**
   * Deletes the parts that neither the state nor a reader needs. The state must have been seen to
   * be the highest. Whoever writes the next one then starts from it, and uploads under later
   * numbers, so this is safe even if the folder has lost the prefix since.
   */
  public void deleteAllBut(State state, Stream<Part> stillRead) {
    Set<String> needed =
        Stream.concat(state.parts(), stillRead).map(Part::key).collect(Collectors.toSet());
    List<String> unused =
        sizes.keySet().stream()
            .filter(key -> !needed.contains(key))
            .filter(key -> Part.stateOf(key).orElse(Long.MAX_VALUE) <= state.number())
            .toList();
    requests.forEach(
        unused,
        _ -> 0,
        key -> {
          requests.delete(key);
          sizes.remove(key);
        });
  }

  private Part add(MemorySegment stretch, State last, List<Part> earlier) {
    Part part = Part.of(last.number() + 1, stretch);
    Optional<Part> same =
        earlier.stream().filter(it -> it.digest().equals(part.digest())).findAny();
    if (same.isEmpty() && sizes.getOrDefault(part.key(), MAYBE_THERE) != part.length()) {
      sizes.put(part.key(), MAYBE_THERE);
      var _ = requests.create(part.key(), stretch);
      sizes.put(part.key(), (long) part.length());
    }
    return same.orElse(part);
  }

  private static Stream<MemorySegment> cut(MemorySegment content, int size) {
    long length = content.byteSize();
    return LongStream.iterate(0, at -> at < length, at -> at + size)
        .mapToObj(at -> content.asSlice(at, Math.min(size, length - at)));
  }

  private static List<String> digests(Stream<Part> parts) {
    return parts.map(Part::digest).toList();
  }
}
