package io.hdstore.adapters.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.storage.bucket.Parts;
import io.hdstore.adapters.storage.bucket.PieceCache;
import io.hdstore.adapters.storage.bucket.RangeReader;
import io.hdstore.adapters.storage.bucket.Requests;
import io.hdstore.adapters.storage.bucket.State;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.adapters.storage.segment.ColdStore;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file of several parts. */
class PartsTest {
  private static final int MEGABYTE = 1 << 20;
  private static final String PATH = SegmentFolder.pathOf(7);

  private final byte[] content = new byte[5 * MEGABYTE / 2];
  private final Requests requests = new Requests(new MemoryBucket().client().options());
  private final Parts parts = new Parts(requests);
  private State state;

  @BeforeEach
  void upload() {
    new Random(1).nextBytes(content);
    state =
        new State(1, 0, 0, Map.of(PATH, parts.update(PATH, content, new State(0, 0, 0, Map.of()))));
  }

  @Test
  void onlyTheEndOfAFileThatGrewIsUploadedAgain() {
    long before = requests.uploadedBytes();
    parts.update(PATH, Arrays.copyOf(content, content.length + 10), state);

    assertThat(requests.uploadedBytes() - before).isEqualTo(MEGABYTE / 2 + 10);
  }

  @Test
  void neighboursShareARequestAndAPieceMaySpanParts(@TempDir Path folder) {
    RangeReader reader = new RangeReader(requests, new PieceCache(folder));
    reader.learn(state);
    long before = requests.count();

    List<ColdStore.Piece> pieces =
        List.of(piece(MEGABYTE - 5, MEGABYTE + 10), piece(100, 50), piece(0, 96));
    List<MemorySegment> found = reader.readOnce(7, pieces);

    assertThat(found)
        .zipSatisfy(
            pieces,
            (bytes, piece) ->
                assertThat(bytes.mismatch(bytesOf(piece.position(), piece.length())))
                    .isEqualTo(-1));
    assertThat(requests.count() - before)
        .as("one for two neighbours, and three parts")
        .isEqualTo(4);
  }

  private ColdStore.Piece piece(int position, int length) {
    return new ColdStore.Piece(position, length, Frames.checksum(bytesOf(position, length)));
  }

  private MemorySegment bytesOf(long position, int length) {
    return MemorySegment.ofArray(content).asSlice(position, length);
  }
}
