package io.hdstore.application.load;

import io.hdstore.application.write.InvalidRecord;
import io.hdstore.application.write.RecordCheck;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Turns messages into a dataset's rows, by the value rules of a load. A message gives all its
 * records or none, and a bad one leaves the others alone. No message shows how to read another, so
 * a date such as 01/02/2024 is refused wherever it stands.
 */
public final class MessageDecoder {
  /** The most memory that the rows of one message may take. */
  public static final int MAX_DECODED_BYTES = 128 << 20;

  /** Into how many groups messages are cut when one of them is bad. */
  private static final int GROUPS = 16;

  private final MessageReader reader;
  private final Schema dataset;
  private final Converter converter;
  private final Predicate<String> wanted;

  /** Hears what became of the messages, in their order. */
  public interface Listener {
    /** Rows that the dataset can hold. */
    void accepted(Rows rows);

    /**
     * @param message its position in the list
     */
    void refused(int message, String reason);
  }

  private MessageDecoder(
      MessageReader reader, Schema dataset, Converter converter, Predicate<String> wanted) {
    this.reader = reader;
    this.dataset = dataset;
    this.converter = converter;
    this.wanted = wanted;
  }

  /** For messages whose columns are the dataset's fields. */
  public static MessageDecoder ofRecords(MessageReader reader, Schema dataset) {
    if (dataset.isLookup()) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          dataset.id() + " is a lookup table, which is replaced by loading a file");
    }
    return new MessageDecoder(
        reader, dataset, new Conversion(dataset, Literals.AS_PROGRAMS_WRITE), _ -> true);
  }

  /** For messages with goflow2's columns. */
  public static MessageDecoder ofGoflow2(MessageReader reader, Schema dataset) {
    if (!FlowFormats.takesFlows(dataset)) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, dataset.id() + " does not have the flow schema");
    }
    FlowFormat format = new Goflow2Format();
    Set<String> asked = FlowRecords.columnsAskedBy(format);
    return new MessageDecoder(
        reader,
        dataset,
        new FlowConversion(format, dataset, Literals.AS_PROGRAMS_WRITE),
        name -> asked.contains(FieldNames.looseKey(name)));
  }

  public void decode(List<byte[]> messages, Listener listener) {
    decode(messages, 0, messages.size(), listener);
  }

  private void decode(List<byte[]> messages, int from, int to, Listener listener) {
    Gathering gathering = new Gathering();
    try {
      reader.read(messages.subList(from, to), wanted, gathering);
    } catch (RuntimeException fault) {
      // Nothing here reaches outside the messages, so any failure would come again on a retry.
      if (to - from == 1) {
        listener.refused(from, reason(fault));
        return;
      }
      int step = Math.ceilDiv(to - from, GROUPS);
      for (int start = from; start < to; start += step) {
        decode(messages, start, Math.min(to, start + step), listener);
      }
      return;
    }
    gathering.pieces.forEach(listener::accepted);
  }

  private static String reason(RuntimeException fault) {
    Refusal refusal =
        fault instanceof Refusal known ? known : new Refusal(null, "it cannot be read: " + fault);
    return refusal.naming("the message").getMessage();
  }

  private final class Gathering implements Consumer<SourceRows> {
    final List<Rows> pieces = new ArrayList<>();
    private long bytes;

    @Override
    public void accept(SourceRows records) {
      if (records.size() == 0) {
        return;
      }
      switch (converter.convert(records, records.columns().stream().map(Cells::new).toList())) {
        case Conversion.Failed failed -> throw failed.refusal();
        case Conversion.Converted converted -> converted.rows().forEach(rows -> add(rows, records));
      }
    }

    private void add(Rows rows, SourceRows source) {
      try {
        RecordCheck.check(dataset, rows, 0);
      } catch (InvalidRecord invalid) {
        throw new Refusal(source.place((int) invalid.position()), invalid.reason());
      }
      bytes += rows.bytes();
      if (bytes > MAX_DECODED_BYTES) {
        throw new Refusal(
            ErrorCode.LIMIT_EXCEEDED,
            null,
            "its records take more than "
                + (MAX_DECODED_BYTES >> 20)
                + " MiB; send smaller messages");
      }
      pieces.add(rows);
    }
  }
}
