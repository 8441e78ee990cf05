package io.hdstore.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.fhdwp.columns.RecordHash;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.adapters.storage.segment.BufferBudget;
import io.hdstore.adapters.storage.segment.Segment;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.adapters.storage.segment.SegmentWriter;
import io.hdstore.application.scan.SampleScans;
import io.hdstore.domain.block.BlockDecoder;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;

/**
 * A segment file. After an even first byte, the input is damage: bytes to flip, and a place to cut.
 * That must give the same rows, or the error that names the file. After an odd one it is a footer,
 * which gets a right checksum. Then any exception will do, but the limits hold.
 */
final class SegmentTarget implements Target {
  private static final Schema SCHEMA = SampleScans.SCHEMA;

  private final SegmentFolder folder;
  private final SegmentInfo info;
  private final Path file;
  private final byte[] sound;
  private final int footerStart;
  private final long hash;

  SegmentTarget(Path path) throws IOException {
    folder = new SegmentFolder(path, 0, InstantSource.system(), null);
    var settings = new SegmentWriter.Settings(folder, new BufferBudget(1 << 20), 1 << 20, 0);
    try (SegmentWriter writer = SegmentWriter.forWrite(settings, SCHEMA, Runnable::run)) {
      writer.append(SampleScans.ROWS.slice(1000, 1040));
      info = writer.finish().getFirst();
    }
    file = path.resolve(SegmentFolder.namesOf(info).getFirst());
    sound = Files.readAllBytes(file);
    footerStart = (int) MemorySegment.ofArray(sound).get(ByteSource.LONG, sound.length - 8L);
    hash = read(sound);
  }

  @Override
  public List<byte[]> seeds() {
    byte[] footer = Arrays.copyOfRange(sound, footerStart + Frames.OVERHEAD, sound.length - 8);
    return List.of(new byte[] {0, 0, 20, 0, 1, 0, 0}, Pieces.after(footer, 1));
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    if (input.length == 0) {
      return false;
    }
    boolean sealed = input[0] % 2 != 0;
    try {
      long found = read(sealed ? withFooter(input) : damagedBy(ByteBuffer.wrap(input).position(1)));
      assertThat(sealed || found == hash).as("the rows are the same").isTrue();
      return true;
    } catch (RuntimeException failure) {
      if (sealed
          || (failure instanceof HdException known
              && known.code() == ErrorCode.DAMAGED_FILE
              && known.getMessage().contains(file.toString()))) {
        return false;
      }
      throw failure;
    }
  }

  @Override
  public int allowanceMib() {
    return 64;
  }

  /** At most three bytes change, which are too few for the fuzzer to forge a checksum. */
  private byte[] damagedBy(ByteBuffer damage) {
    byte[] bytes = sound.clone();
    for (int flips = 0; flips < 3 && damage.remaining() >= 3; flips++) {
      int at = damage.getChar() % bytes.length;
      bytes[at] ^= damage.get();
    }
    return damage.remaining() == 2 ? Arrays.copyOf(bytes, damage.getChar()) : bytes;
  }

  private byte[] withFooter(byte[] input) {
    ByteSink payload = new ByteSink(input.length);
    payload.writeBytes(input, 1, input.length);
    var bytes = new ByteArrayOutputStream();
    bytes.write(sound, 0, footerStart);
    bytes.writeBytes(Frames.frame(payload));
    bytes.write(sound, sound.length - 8, 8);
    return bytes.toByteArray();
  }

  private long read(byte[] content) throws IOException {
    Files.write(file, content);
    Segment segment = new Segment(folder, SCHEMA, info);
    Runnable release = segment.hold();
    try {
      RecordHash rows = new RecordHash();
      segment.blocks().forEach(block -> rows.add(BlockDecoder.rows(SCHEMA, block)));
      return rows.value();
    } finally {
      release.run();
    }
  }
}
