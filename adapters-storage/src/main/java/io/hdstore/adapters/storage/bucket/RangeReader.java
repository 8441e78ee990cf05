package io.hdstore.adapters.storage.bucket;

import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.adapters.storage.segment.ColdStore;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.application.dispatch.Replies;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads pieces of uploaded segments. Neighbours share a request, and requests run side by side. */
public final class RangeReader implements ColdStore {
  /** Fetching this much for nothing is cheaper than another request. */
  private static final int MOST_GAP = 4096;

  private static final int MOST_JOINED = 8 << 20;

  private final Requests requests;
  private final PieceCache cache;

  /** The files of the last state, and the segments of earlier ones that a snapshot may read. */
  private final Map<String, List<Part>> files = new ConcurrentHashMap<>();

  public RangeReader(Requests requests, PieceCache cache) {
    this.requests = requests;
    this.cache = cache;
  }

  public void learn(State state) {
    files.putAll(state.files());
  }

  public boolean has(long segment) {
    return files.containsKey(SegmentFolder.pathOf(segment));
  }

  /** Forgets all other files, and returns the parts of those that are left. */
  public Stream<Part> keepOnly(Predicate<String> path) {
    if (files.keySet().removeIf(path.negate())) {
      cache.keepOnly(this::has);
    }
    return files.values().stream().flatMap(List::stream);
  }

  @Override
  public CompletableFuture<List<MemorySegment>> read(
      long segment, List<Piece> pieces, QueryLifecycle lifecycle) {
    Map<Piece, MemorySegment> found = new ConcurrentHashMap<>();
    Predicate<Piece> missing =
        piece -> {
          lifecycle.checkRunning();
          MemorySegment cached = cache.get(segment, piece);
          return cached == null || found.put(piece, cached) != null;
        };
    return requests
        .start(() -> pieces.stream().filter(missing).toList())
        .thenCompose(wanted -> fetch(segment, wanted, lifecycle))
        .thenApply(
            fetched -> {
              fetched.forEach((piece, content) -> cache.put(segment, piece, content));
              found.putAll(fetched);
              return inOrder(pieces, found);
            });
  }

  @Override
  public List<MemorySegment> readOnce(long segment, List<Piece> pieces) {
    return inOrder(pieces, Requests.await(fetch(segment, pieces, new QueryLifecycle())));
  }

  @Override
  public boolean isCached(long segment, Piece piece) {
    return cache.has(segment, piece);
  }

  @Override
  public void restore(Path file) {
    new Downloads(requests).save(partsOf(SegmentFolder.FOLDER + "/" + file.getFileName()), file);
  }

  private CompletableFuture<Map<Piece, MemorySegment>> fetch(
      long segment, List<Piece> pieces, QueryLifecycle lifecycle) {
    List<CompletableFuture<Map<Piece, MemorySegment>>> runs = new ArrayList<>();
    for (List<Piece> run : runsOf(pieces)) {
      runs.add(requests.startRead(lifecycle, () -> attempt(SegmentFolder.pathOf(segment), run)));
    }
    return Replies.all(runs)
        .thenApply(
            all -> {
              Map<Piece, MemorySegment> joined = new HashMap<>();
              all.forEach(joined::putAll);
              return joined;
            });
  }

  private static List<List<Piece>> runsOf(List<Piece> pieces) {
    List<List<Piece>> runs = new ArrayList<>();
    for (Piece piece : pieces.stream().sorted(Comparator.comparingLong(Piece::position)).toList()) {
      if (runs.isEmpty()
          || piece.position() - endOf(runs.getLast()) > MOST_GAP
          || piece.position() - runs.getLast().getFirst().position() > MOST_JOINED) {
        runs.add(new ArrayList<>());
      }
      runs.getLast().add(piece);
    }
    return runs;
  }

  private Map<Piece, MemorySegment> attempt(String path, List<Piece> run) {
    long start = run.getFirst().position();
    MemorySegment bytes = range(partsOf(path), start, endOf(run));
    Map<Piece, MemorySegment> pieces = new HashMap<>();
    for (Piece piece : run) {
      MemorySegment content = bytes.asSlice(piece.position() - start, piece.length());
      if (Frames.checksum(content) != piece.checksum()) {
        throw new Requests.Garbled(
            "byte %d of %s in %s".formatted(piece.position(), path, requests.url()));
      }
      pieces.put(piece, content);
    }
    return pieces;
  }

  private MemorySegment range(List<Part> parts, long start, long end) {
    ByteSink joined = null;
    long partStart = 0;
    for (Part part : parts) {
      long from = Math.max(start, partStart);
      long to = Math.min(end, partStart + part.length());
      if (from < to) {
        byte[] bytes = requests.attemptRead(part.key(), from - partStart, (int) (to - from));
        if (bytes.length == end - start) {
          return MemorySegment.ofArray(bytes);
        }
        joined = joined == null ? new ByteSink((int) (end - start)) : joined;
        joined.writeBytes(bytes, 0, bytes.length);
      }
      partStart += part.length();
    }
    return MemorySegment.ofArray(Objects.requireNonNull(joined).toBytes());
  }

  private List<Part> partsOf(String path) {
    List<Part> parts = files.get(path);
    if (parts == null) {
      throw new HdException(
          ErrorCode.DAMAGED_FILE,
          "Cannot read %s: it is neither in the data folder nor in %s"
              .formatted(path, requests.url()));
    }
    return parts;
  }

  private static long endOf(List<Piece> run) {
    return run.getLast().position() + run.getLast().length();
  }

  private static List<MemorySegment> inOrder(List<Piece> pieces, Map<Piece, MemorySegment> found) {
    return pieces.stream().map(piece -> Objects.requireNonNull(found.get(piece))).toList();
  }
}
