package io.hdstore.adapters.storage.bucket;

import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;

/** The numbered states under a prefix. */
final class States {
  private static final String FOLDER = "state/";
  private static final Pattern KEY = Pattern.compile(FOLDER + "[0-9a-f]{16}");
  private static final int LOOKS = 5;

  private final Requests requests;

  States(Requests requests) {
    this.requests = requests;
  }

  /** The size of each, by its number. */
  NavigableMap<Long, Long> list() {
    NavigableMap<Long, Long> sizes = new TreeMap<>();
    requests
        .list(FOLDER)
        .forEach(
            (key, size) -> {
              if (KEY.matcher(key).matches()) {
                sizes.put(HexFormat.fromHexDigitsToLong(key.substring(FOLDER.length())), size);
              }
            });
    return sizes;
  }

  State latest() {
    for (int look = 1; ; look++) {
      Map.Entry<Long, Long> last = list().lastEntry();
      try {
        return last == null
            ? State.NONE
            : requests.retrying(() -> read(last.getKey(), last.getValue()));
      } catch (HdException e) {
        // Its owner may have replaced it since the listing.
        if (e.code() != ErrorCode.DAMAGED_FILE || look == LOOKS) {
          throw e;
        }
      }
    }
  }

  boolean create(State state) {
    ByteSink payload = new ByteSink(4096);
    state.write(payload);
    ByteSink object = new ByteSink(payload.size());
    for (byte[] bytes : List.of(FileKind.STATE.header(state.number()), Frames.frame(payload))) {
      object.writeBytes(bytes, 0, bytes.length);
    }
    return requests.create(key(state.number()), MemorySegment.ofArray(object.toBytes()));
  }

  void delete(long number) {
    requests.delete(key(number));
  }

  /** Refuses a server that would let two owners write one state. */
  void requireConditionalWrites() {
    MemorySegment noise =
        MemorySegment.ofArray(UUID.randomUUID().toString().getBytes(StandardCharsets.UTF_8));
    String key = Part.of(0, noise).key();
    var _ = requests.create(key, noise);
    boolean overwritten = requests.create(key, MemorySegment.ofArray(new byte[1]));
    Long size = requests.list(key).get(key);
    requests.delete(key);
    if (overwritten || size == null || size != noise.byteSize()) {
      throw new HdException(
          ErrorCode.STORAGE_FAILED,
          "Cannot use %s: the server %s, so two nodes could own the prefix. Use one that does not"
              .formatted(
                  requests.url(),
                  size == null
                      ? "leaves new objects out of its listings"
                      : "ignores If-None-Match on writes"));
    }
  }

  private State read(long number, long size) {
    String key = key(number);
    var content = MemorySegment.ofArray(requests.attemptRead(key, 0, Math.toIntExact(size)));
    MemorySegment payload = Frames.payloadAt(content, FileKind.HEADER_BYTES);
    if (payload == null) {
      throw new Requests.Garbled(requests.url() + key);
    }
    FileKind.STATE.checkHeader(Path.of(key), content, number);
    return State.read(new ByteSource(payload));
  }

  private static String key(long number) {
    return FOLDER + HexFormat.of().toHexDigits(number);
  }
}
