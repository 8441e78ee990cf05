package io.hdstore.interchange.arrow;

import static org.apache.arrow.flatbuf.Field.createField;
import static org.apache.arrow.flatbuf.Message.createMessage;
import static org.apache.arrow.flatbuf.Schema.createSchema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.flatbuffers.FlatBufferBuilder;
import io.hdstore.application.load.SourceColumn;
import io.hdstore.application.load.SourceRows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Struct_;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;

class HeldStreamTest {
  @Test
  void aColumnWithoutANameHasAnEmptyOne() throws IOException {
    assertThat(read(streamOf(Field.nullable(null, new ArrowType.Int(64, true)), _ -> {})))
        .flatExtracting(SourceRows::columns)
        .extracting(SourceColumn::name)
        .containsExactly("");
  }

  @Test
  void aSchemaWhoseFieldsShareTheirChildrenIsRefusedBeforeItIsBuilt() {
    var out = new FlatBufferBuilder();
    int children = out.createVectorOfTables(new int[0]);
    for (int depth = 0; depth < 40; depth++) {
      Struct_.startStruct_(out);
      int field = field(out, Type.Struct_, Struct_.endStruct_(out), children);
      children = out.createVectorOfTables(new int[] {field, field});
    }
    byte[] stream = schemaMessage(out, children);
    assertThatThrownBy(() -> read(stream)).hasMessage("claims more than it holds");
  }

  @Test
  void aUnionThatClaimsMillionsOfTypesIsRefusedBeforeItIsBuilt() {
    var out = new FlatBufferBuilder();
    out.addInt(200_000_000);
    int field = field(out, Type.Union, Union.createUnion(out, UnionMode.Sparse, out.offset()), 0);
    byte[] stream = schemaMessage(out, out.createVectorOfTables(new int[] {field}));
    assertThatThrownBy(() -> read(stream)).hasMessage("claims more than it holds");
  }

  @Test
  void aListOfBillionsOfNullsIsRefused() throws IOException {
    var element = Field.nullable("item", new ArrowType.Null());
    byte[] stream =
        streamOf(
            new Field("v", FieldType.nullable(new ArrowType.List()), List.of(element)),
            vector -> {
              ListVector lists = (ListVector) vector;
              lists.startNewValue(0);
              lists.endValue(0, 2_000_000_000);
            });
    assertThatThrownBy(() -> read(stream)).hasMessageContaining("more elements than a value can");
  }

  private static int field(FlatBufferBuilder out, byte kind, int type, int children) {
    return createField(out, 0, true, kind, type, 0, children, 0);
  }

  private static byte[] schemaMessage(FlatBufferBuilder out, int fields) {
    int schema = createSchema(out, Endianness.Little, fields, 0, 0);
    out.finish(createMessage(out, MetadataVersion.V5, MessageHeader.Schema, schema, 0, 0));
    byte[] message = out.sizedByteArray();
    return ByteBuffer.allocate(8 + message.length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(-1)
        .putInt(message.length)
        .put(message)
        .array();
  }

  /** A stream of one row. */
  private static byte[] streamOf(Field field, Consumer<FieldVector> filler) throws IOException {
    var out = new ByteArrayOutputStream();
    try (var allocator = new RootAllocator();
        var root = VectorSchemaRoot.create(new Schema(List.of(field)), allocator);
        var writer = new ArrowStreamWriter(root, null, out)) {
      root.allocateNew();
      filler.accept(root.getVector(0));
      root.setRowCount(1);
      writer.writeBatch();
    }
    return out.toByteArray();
  }

  private static List<SourceRows> read(byte[] stream) {
    List<SourceRows> all = new ArrayList<>();
    new HeldStream(1 << 20, NoCompressionCodec.Factory.INSTANCE, IllegalStateException::new)
        .read(stream, 0, stream.length, all::add);
    return all;
  }
}
