package io.hdstore.interchange.wire;

import io.hdstore.application.filter.BlockCopy;
import io.hdstore.application.filter.IndexSource;
import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import io.hdstore.interchange.schema.SchemaJson;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the filter node is asked, and what it asks of storage nodes, as bytes. */
public final class FilterWire {
  private FilterWire() {}

  /** The blocks of a dataset that the filter node has copied. */
  public record Known(Schema dataset, Set<Long> blocks) {}

  /** The scan's dataset by its ID, and the scan. */
  public static byte[] write(Scan scan) {
    WireWriter out = new WireWriter();
    out.text(scan.dataset().id());
    out.value(new Value.Bytes(ScanWire.write(scan)));
    return out.toBytes();
  }

  public static Scan readScan(List<Schema> datasets, byte[] bytes) {
    return WireReader.read(
        bytes,
        in -> {
          Schema dataset =
              Schema.find(datasets, in.text())
                  .orElseThrow(() -> WireReader.invalid("its dataset is not known here"));
          return ScanWire.read(dataset, bytes(in));
        });
  }

  public static byte[] write(Known known) {
    WireWriter out = new WireWriter();
    out.text(SchemaJson.write(known.dataset));
    out.list(List.copyOf(known.blocks), out::number);
    return out.toBytes();
  }

  public static Known readKnown(byte[] bytes) {
    return WireReader.read(
        bytes, in -> new Known(SchemaJson.read(in.text()), Set.copyOf(in.list(in::number))));
  }

  public static byte[] write(IndexSource.Page page) {
    WireWriter out = new WireWriter();
    out.list(List.copyOf(page.current()), out::number);
    out.list(
        page.added(),
        block -> {
          out.number(block.id());
          out.value(new Value.Bytes(block.header().toBytes()));
          out.list(
              List.copyOf(block.indexes().entrySet()),
              index -> {
                out.count(index.getKey());
                out.value(new Value.Bytes(index.getValue()));
              });
        });
    return out.toBytes();
  }

  public static IndexSource.Page readPage(byte[] bytes) {
    return WireReader.read(
        bytes,
        in -> new IndexSource.Page(Set.copyOf(in.list(in::number)), in.list(() -> block(in))));
  }

  private static BlockCopy block(WireReader in) {
    long id = in.number();
    BlockHeader header = BlockHeader.read(MemorySegment.ofArray(bytes(in)));
    Map<Integer, byte[]> indexes = new HashMap<>();
    in.list(() -> Map.entry(in.count(), bytes(in)))
        .forEach(index -> indexes.put(index.getKey(), index.getValue()));
    return new BlockCopy(id, header, indexes);
  }

  private static byte[] bytes(WireReader in) {
    return ((Value.Bytes) in.value(Kind.BYTES)).bytes();
  }
}
