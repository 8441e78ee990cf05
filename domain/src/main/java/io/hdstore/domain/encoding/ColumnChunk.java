package io.hdstore.domain.encoding;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Kind;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One column of one block, read in place.
 *
 * <pre>
 * coding:1  section: the coding's details  section: nulls, or empty  codes
 * </pre>
 *
 * A section is a length and that many bytes. Codes and nulls (1 for null) are {@link PackedLongs}.
 * The details of real codes are their form; those of a dictionary are its entries.
 */
public final class ColumnChunk {
  static final int INTEGERS = 0;
  private static final int REALS = 1;
  private static final int LONG_DICTIONARY = 2;
  private static final int REAL_DICTIONARY = 3;
  private static final int WIDE_DICTIONARY = 4;
  private static final int BYTES_DICTIONARY = 5;
  static final int DUAL_STACK = 6;

  private final Function<Page, Coding> readCoding;
  private final @Nullable PackedLongs nulls;
  private final PackedLongs codes;
  private @Nullable Coding coding;

  /** Opens the chunk for one thread. */
  public ColumnChunk(MemorySegment bytes, Kind kind) {
    ByteSource source = new ByteSource(bytes);
    int tag = source.readByte();
    MemorySegment details = source.readSection();
    readCoding = scratch -> coding(tag, details, kind, scratch);
    MemorySegment nullBytes = source.readSection();
    nulls = nullBytes.byteSize() == 0 ? null : new PackedLongs(nullBytes);
    codes = new PackedLongs(source.rest());
  }

  private ColumnChunk(Coding coding, PackedLongs codes, @Nullable PackedLongs nulls) {
    this.readCoding = _ -> coding;
    this.codes = codes;
    this.nulls = nulls;
  }

  /** A column that is in no block. A null row must have a code too. */
  public static ColumnChunk of(Coding coding, long[] codes, boolean @Nullable [] nulls) {
    return new ColumnChunk(
        coding,
        new PackedLongs(MemorySegment.ofArray(PagePacker.pack(codes, codes.length))),
        nulls == null
            ? null
            : new PackedLongs(MemorySegment.ofArray(PagePacker.pack(nulls, codes.length))));
  }

  public static byte[] write(CodedColumn column) {
    return write(column.coding(), column.packedCodes(), column.size(), column.nulls());
  }

  public static byte[] write(Coding coding, byte[] packed, int size, boolean @Nullable [] nulls) {
    ByteSink details = new ByteSink(16);
    int tag =
        switch (coding) {
          case IntegerCoding _ -> INTEGERS;
          case RealCoding reals -> {
            details.writeByte(reals.form());
            yield REALS;
          }
          case DualStackCoding addresses -> {
            byte[] listed = addresses.details();
            details.writeBytes(listed, 0, listed.length);
            yield DUAL_STACK;
          }
          case DictionaryCoding dictionary -> writeEntries(dictionary.entries(), details);
        };

    byte[] marks = nulls == null ? new byte[0] : PagePacker.pack(nulls, size);
    return join(tag, details.toBytes(), marks, packed);
  }

  static byte[] join(int tag, byte[] details, byte[] nulls, byte[] codes) {
    ByteSink sink =
        new ByteSink(
            1 + ByteSink.sectionSize(details) + ByteSink.sectionSize(nulls) + codes.length);
    sink.writeByte(tag);
    sink.writeSection(details);
    sink.writeSection(nulls);
    sink.writeBytes(codes, 0, codes.length);
    return sink.toBytes();
  }

  private static int writeEntries(Column entries, ByteSink sink) {
    int size = entries.size();
    return switch (entries) {
      case Column.Longs longs -> {
        sink.writeSection(PagePacker.pack(longs.values(), size));
        yield LONG_DICTIONARY;
      }
      case Column.Doubles doubles -> {
        sink.writeSection(pack(size, i -> RealCoding.orderedBits(doubles.values()[i])));
        yield REAL_DICTIONARY;
      }
      case Column.Wides wides -> {
        sink.writeSection(PagePacker.pack(wides.high(), size));
        sink.writeSection(PagePacker.pack(wides.low(), size));
        yield WIDE_DICTIONARY;
      }
      case Column.Bytes bytes -> {
        sink.writeSection(pack(size, i -> (long) bytes.ends()[i] - bytes.starts()[i]));
        sink.reserve(Math.toIntExact(Columns.length(bytes, 0, size)));
        for (int i = 0; i < size; i++) {
          sink.writeBytes(bytes.data(), bytes.starts()[i], bytes.ends()[i]);
        }
        yield BYTES_DICTIONARY;
      }
      case Column.Lists _ -> throw new IllegalArgumentException("Lists cannot be stored");
    };
  }

  private static byte[] pack(int size, IntToLongFunction value) {
    long[] values = new long[size];
    Arrays.setAll(values, value);
    return PagePacker.pack(values, size);
  }

  public PackedLongs codes() {
    return codes;
  }

  public @Nullable PackedLongs nulls() {
    return nulls;
  }

  /** The coding. A dictionary is read on the first call. */
  public Coding coding(Page scratch) {
    if (coding == null) {
      coding = readCoding.apply(scratch);
    }
    return coding;
  }

  static Coding coding(int tag, MemorySegment details, Kind kind, Page scratch) {
    ByteSource source = new ByteSource(details);
    return switch (tag) {
      case INTEGERS -> IntegerCoding.of(kind);
      case REALS -> new RealCoding(source.readByte());
      case DUAL_STACK -> new DualStackCoding(details);
      default -> new DictionaryCoding(kind, readEntries(tag, source, scratch));
    };
  }

  /** Every row's value. */
  public Column decode(Page scratch) {
    return decode(codes.toArray(scratch), nulls == null ? null : nulls.toArray(scratch), scratch);
  }

  /** The values of some rows, from what was read of their codes and null marks. */
  public Column decode(long[] rowCodes, long @Nullable [] marks, Page scratch) {
    boolean[] flags = null;
    if (marks != null) {
      flags = new boolean[marks.length];
      for (int row = 0; row < marks.length; row++) {
        flags[row] = marks[row] != 0;
      }
    }
    return coding(scratch).decode(rowCodes, rowCodes.length, flags);
  }

  private static Column readEntries(int tag, ByteSource source, Page scratch) {
    PackedLongs packed = new PackedLongs(source.readSection());
    if (tag == BYTES_DICTIONARY) {
      return readStrings(packed, source.rest().toArray(ValueLayout.JAVA_BYTE), scratch);
    }
    long[] first = packed.toArray(scratch);
    int size = first.length;
    return switch (tag) {
      case LONG_DICTIONARY -> Column.Longs.of(first);
      case REAL_DICTIONARY -> RealCoding.DOUBLES.decode(first, size, null);
      case WIDE_DICTIONARY ->
          new Column.Wides(
              size, first, new PackedLongs(source.readSection()).toArray(scratch), null);
      default ->
          throw new HdException(ErrorCode.DAMAGED_FILE, "Unknown coding of a column: " + tag);
    };
  }

  private static Column readStrings(PackedLongs lengths, byte[] data, Page scratch) {
    int[] starts = new int[lengths.size()];
    int[] ends = new int[starts.length];
    int end = 0;
    for (int from = 0; from < starts.length; from += Page.ROWS) {
      lengths.readPage(from / Page.ROWS, scratch.codes, 0, scratch);
      for (int i = 0, count = Math.min(Page.ROWS, starts.length - from); i < count; i++) {
        starts[from + i] = end;
        end += ByteSource.checkStored(scratch.codes[i], data.length - end, "a value's length");
        ends[from + i] = end;
      }
    }
    return new Column.Bytes(starts.length, data, starts, ends, null);
  }
}
