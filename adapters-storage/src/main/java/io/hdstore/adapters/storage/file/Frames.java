package io.hdstore.adapters.storage.file;

import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A frame is the CRC32C of the rest of it, the length of its payload, and the payload. */
public final class Frames {
  public static final int OVERHEAD = 8;

  private Frames() {}

  public static byte[] frame(ByteSink payload) {
    ByteSink sink = new ByteSink(OVERHEAD + payload.size());
    sink.writeLong((long) payload.size() << 32);
    sink.writeBytes(payload.toBytes(), 0, payload.size());
    byte[] frame = sink.toBytes();
    MemorySegment bytes = MemorySegment.ofArray(frame);
    bytes.set(ByteSource.INT, 0, checksum(bytes.asSlice(4)));
    return frame;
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
