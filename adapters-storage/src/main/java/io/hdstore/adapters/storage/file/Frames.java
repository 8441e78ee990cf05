package io.hdstore.adapters.storage.file;

import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A frame is the CRC32C of the rest of it, the length of its payload, and the payload. */
public final class Frames {
  public static final int OVERHEAD = 8;

  private Frames() {}

  public static byte[] frame(ByteSink payload) {
    return frame(MemorySegment.ofArray(payload.toBytes()));
  }

  public static byte[] frame(MemorySegment payload) {
    byte[] frame = new byte[Math.toIntExact(OVERHEAD + payload.byteSize())];
    payloadOf(frame).copyFrom(payload);
    MemorySegment bytes = MemorySegment.ofArray(frame);
    bytes.set(ByteSource.INT, 4, frame.length - OVERHEAD);
    bytes.set(ByteSource.INT, 0, checksum(bytes.asSlice(4)));
    return frame;
  }

  public static MemorySegment payloadOf(byte[] frame) {
    return MemorySegment.ofArray(frame).asSlice(OVERHEAD);
  }

  /** The bytes that the frames of these payloads take. */
  public static long lengthOf(List<MemorySegment> payloads) {
    return payloads.stream().mapToLong(payload -> OVERHEAD + payload.byteSize()).sum();
  }

  /** The payloads of all sound frames in a stretch that is damaged or cut short. */
  public static List<MemorySegment> salvage(MemorySegment content, long from, long to) {
    MemorySegment stretch = content.asSlice(0, Math.min(to, content.byteSize()));
    List<MemorySegment> payloads = new ArrayList<>();
    for (long position = from; position < stretch.byteSize(); ) {
      MemorySegment payload = payloadAt(stretch, position);
      if (payload == null) {
        position++;
      } else {
        payloads.add(payload);
        position += OVERHEAD + payload.byteSize();
      }
    }
    return payloads;
  }

  /** The payload of the frame that starts here, or null if no whole and sound one does. */
  public static @Nullable MemorySegment payloadAt(MemorySegment content, long position) {
    if (position < 0 || position > content.byteSize() - OVERHEAD) {
      return null;
    }
    long length = content.get(ByteSource.INT, position + 4);
    return length >= 0
            && length <= content.byteSize() - OVERHEAD - position
            && checksum(content.asSlice(position + 4, length + 4))
                == content.get(ByteSource.INT, position)
        ? content.asSlice(position + OVERHEAD, length)
        : null;
  }

  /** The payload of a frame that is known to have been written whole. */
  public static MemorySegment requirePayload(Path file, MemorySegment content, long position) {
    MemorySegment payload = payloadAt(content, position);
    if (payload == null) {
      throw Disk.damaged(file, "it is damaged or cut short at byte " + position);
    }
    return payload;
  }

  public static int checksum(MemorySegment bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes.asByteBuffer());
    return (int) crc.getValue();
  }

  public static void writeText(ByteSink sink, String text) {
    sink.writeSection(text.getBytes(StandardCharsets.UTF_8));
  }

  public static String readText(ByteSource source) {
    return new String(source.readSection().toArray(ValueLayout.JAVA_BYTE), StandardCharsets.UTF_8);
  }

  @SuppressWarnings("EnumOrdinal") // The order of roles is part of the file format.
  public static void writeKey(ByteSink sink, ChunkKey key) {
    sink.writeByte(key.role().ordinal());
    sink.writeInt(key.fieldId());
  }

  @SuppressWarnings("EnumOrdinal")
  public static ChunkKey readKey(ByteSource source) {
    return new ChunkKey(ChunkKey.Role.values()[source.readByte()], source.readInt());
  }
}
