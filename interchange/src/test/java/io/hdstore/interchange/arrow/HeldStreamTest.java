package io.hdstore.interchange.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.load.SourceColumn;
import io.hdstore.application.load.SourceRows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;

class HeldStreamTest {
  @Test
  void aColumnWithoutANameHasAnEmptyOne() throws IOException {
    assertThat(read(streamOf(Field.nullable(null, new ArrowType.Int(64, true)))))
        .flatExtracting(SourceRows::columns)
        .extracting(SourceColumn::name)
        .containsExactly("");
  }

  private static byte[] streamOf(Field field) throws IOException {
    var out = new ByteArrayOutputStream();
    try (var allocator = new RootAllocator();
        var root = VectorSchemaRoot.create(new Schema(List.of(field)), allocator);
        var writer = new ArrowStreamWriter(root, null, out)) {
      writer.start();
    }
    return out.toByteArray();
  }

  private static List<SourceRows> read(byte[] stream) {
    List<SourceRows> all = new ArrayList<>();
    new HeldStream(1 << 20, NoCompressionCodec.Factory.INSTANCE, IllegalArgumentException::new)
        .read(stream, 0, stream.length, all::add);
    return all;
  }
}
