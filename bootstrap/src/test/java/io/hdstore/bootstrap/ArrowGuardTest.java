package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.arrow.flight.impl.Flight.FlightData;
import org.apache.arrow.flight.impl.Flight.FlightDescriptor;
import org.apache.arrow.flight.impl.Flight.PutResult;
import org.apache.arrow.flight.impl.FlightServiceGrpc;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;

/** Arrow input that claims too much is refused at each door, before Arrow builds it. */
class ArrowGuardTest extends FlightFixture {
  private static final Field NUMBER = Field.nullable("timestamp", new ArrowType.Int(64, true));

  @Test
  void aFlightUploadIsRefusedWithItsFault() throws Exception {
    FlightData schema = message(new Schema(List.of(NUMBER)));
    var stray = UnknownFieldSet.Field.newBuilder().addLengthDelimited(schema.toByteString());
    FlightData smuggled =
        FlightData.newBuilder()
            .setUnknownFields(UnknownFieldSet.newBuilder().addField(9, stray.build()).build())
            .build();
    Map<List<FlightData>, String> faults =
        Map.of(
            List.of(message(nested(65))), "a schema of more than 64 levels",
            List.of(message(new Schema(Collections.nCopies(65_537, NUMBER)))),
                "a schema of more than 65536 fields",
            List.of(schema, batchOf((16 << 20) + 1)), "a batch of more than 16777216 rows",
            List.of(schema, batchOf(-1)), "a damaged Arrow message",
            List.of(schema, schema), "a second schema",
            List.of(schema, header(ByteString.copyFromUtf8("nonsense"))), "a damaged Arrow message",
            List.of(smuggled), "a damaged Flight message");

    for (var fault : faults.entrySet()) {
      Status status = ingest(fault.getKey());
      assertThat(status.getCode()).isEqualTo(Status.Code.INVALID_ARGUMENT);
      assertThat(status.getDescription()).isEqualTo("The upload has " + fault.getValue());
    }
    assertThat(ingest(List.of(message(nested(64)))).getDescription()).doesNotContain("levels");
    assertThat(product.api().get("/v1/datasets").body()).doesNotContain("guarded");
  }

  @Test
  void soIsAFileOrAStreamOverHttp() throws Exception {
    for (boolean file : List.of(true, false)) {
      var response = product.api().post("/v1/datasets/events/records", written(nested(65), file));
      assertThat(response.statusCode()).isEqualTo(400);
      assertThat(response.body()).contains("it has a schema of more than 64 levels");
    }
  }

  private static Schema nested(int levels) {
    Field field = NUMBER;
    for (int level = 1; level < levels; level++) {
      field = new Field("v", FieldType.nullable(new ArrowType.Struct()), List.of(field));
    }
    return new Schema(List.of(field));
  }

  private static byte[] written(Schema schema, boolean asFile) throws IOException {
    var out = new ByteArrayOutputStream();
    try (var root = VectorSchemaRoot.create(schema, Flights.ALLOCATOR);
        var writer =
            asFile
                ? new ArrowFileWriter(root, null, Channels.newChannel(out))
                : new ArrowStreamWriter(root, null, out)) {
      writer.start();
    }
    return out.toByteArray();
  }

  private static FlightData message(Schema schema) {
    return header(
        ByteString.copyFrom(MessageSerializer.serializeMetadata(schema, IpcOption.DEFAULT)));
  }

  private static FlightData batchOf(int rows) {
    try (var batch = new ArrowRecordBatch(rows, List.of(), List.of())) {
      return header(
          ByteString.copyFrom(MessageSerializer.serializeMetadata(batch, IpcOption.DEFAULT)));
    }
  }

  private static FlightData header(ByteString bytes) {
    return FlightData.newBuilder().setDataHeader(bytes).build();
  }

  /** Arrow's own client would not send such messages. */
  private Status ingest(List<FlightData> messages) {
    var command =
        CommandStatementIngest.newBuilder()
            .setTable("guarded")
            .setTableDefinitionOptions(FlightIngestTest.CREATE);
    var descriptor =
        FlightDescriptor.newBuilder()
            .setType(FlightDescriptor.DescriptorType.CMD)
            .setCmd(Any.pack(command.build()).toByteString());
    ManagedChannel channel =
        ManagedChannelBuilder.forTarget(flights.url().getAuthority()).usePlaintext().build();
    try {
      Ending ending = new Ending(new CompletableFuture<>());
      StreamObserver<FlightData> upload = FlightServiceGrpc.newStub(channel).doPut(ending);
      Stream.concat(
              Stream.of(FlightData.newBuilder().setFlightDescriptor(descriptor).build()),
              messages.stream())
          .forEach(upload::onNext);
      upload.onCompleted();
      return ending.status().join();
    } finally {
      channel.shutdownNow();
    }
  }

  private record Ending(CompletableFuture<Status> status) implements StreamObserver<PutResult> {
    @Override
    public void onNext(PutResult result) {}

    @Override
    public void onError(Throwable failure) {
      status.complete(Status.fromThrowable(failure));
    }

    @Override
    public void onCompleted() {
      status.complete(Status.OK);
    }
  }
}
