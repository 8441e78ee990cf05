package io.hdstore.adapters.fhdwp.writes;

import io.hdstore.adapters.fhdwp.frame.Failures;
import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.application.load.Literals;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.write.InvalidRecord;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.record.RecordCodec;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Value;
import io.hdstore.fuzz.Pieces;
import io.hdstore.interchange.arrow.ArrowResults;
import io.hdstore.interchange.schema.SchemaJson;
import io.hdstore.interchange.text.ListedResult;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes of records with every kind of type, in each of the three frames that carry them. */
final class WriteSeeds {
  /** Each has few fields, so that a changed byte often leaves the others valid. */
  static final List<Schema> SCHEMAS = new ArrayList<>();

  private static final String PLACE = ", 'first_byte_position': 8, 'last_byte_position': 40";

  /** A field's keys, and a value for it. */
  private static final String[][] FIELDS = {
    {"'type': 'int8'", "-7"},
    {"'type': 'uint64'", "18446744073709551615"},
    {"'type': 'int128'", "-99999999999999999999999"},
    {"'type': 'uint128'", "99999999999999999999999"},
    {"'type': 'int256'", "-5"},
    {"'type': 'numeric(20,2)'", "12.34"},
    {"'type': 'float'", "1.5"},
    {"'type': 'double'", "0.1"},
    {"'type': 'boolean'", "true"},
    {"'type': 'datetime'", "2027-01-15T08:00:00Z"},
    {"'type': 'ipv4'", "10.0.0.1"},
    {"'type': 'ipv6'", "2001:db8::1"},
    {"'type': 'uint8', 'enum': 'e'", "deny"},
    {"'type': 'int16', 'time_reference': {'field': 't', 'unit': 'milliseconds'}", "1800000000500"},
    {"'type': 'string'" + PLACE, "né"},
    {"'type': 'network'" + PLACE, "10.0.0.0/8"},
    {"'type': 'bytes', 'array': {'type': 'uint16', 'max_length': 4}" + PLACE, "[80, 443]"},
    {"'type': 'bytes', 'array': {'type': 'string'}" + PLACE, "[\"a\", \"bc\"]"},
    {"'type': 'chess_move'", "exd8=Q#"},
    {"'type': 'chess_fen'", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1"}
  };

  private static final long NOW = 1_800_000_000;

  static {
    for (String[] field : FIELDS) {
      SCHEMAS.add(
          SchemaJson.read(
              """
              {"id": "d", "time_index_field": "t", "enums": {"e": {"values": {"0": "allow", "1": "deny"}}},
               "fields": [{"name": "t", "type": "timestamp"}, {"name": "v", "nullable": true, %s}]}\
              """
                  .formatted(field[0].replace('\'', '"'))));
    }
  }

  private WriteSeeds() {}

  static List<byte[]> all() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    Column times = Column.Longs.of(NOW, NOW + 1);
    for (int i = 0; i < FIELDS.length; i++) {
      Schema schema = SCHEMAS.get(i);
      Field field = schema.fields().getLast();
      Value value = Literals.read(field, FIELDS[i][1]);
      Rows rows = Rows.of(times, Columns.of(field.kind(), Arrays.asList(value, null)));
      Frame columns = Chunk.ofColumns(BatchId.ofTime(NOW, NOW + 2, 60), rows).getFirst().frame;
      byte[] records = RecordCodec.of(schema).encode(rows);
      seeds.add(seed(i, columns));
      seeds.add(seed(i, Chunk.ofRecords(null, records, 0, records.length).frame));
      if (i % 3 == 0) {
        Column texts = ListedResult.texts(FIELDS[i][1], null);
        seeds.add(seed(i, arrow(SqlType.of(SqlType.Name.TEXT), Rows.of(times, texts))));
      }
      if (i % 4 == 0) {
        WriteRequest request =
            i == 0
                ? WriteRequest.moving(schema, new Move("s", "1"))
                : WriteRequest.of(schema, "id");
        seeds.add(
            seed(i, new Beginnings().frame(Target.PROXY, Map.of("a", "b"), request), columns));
      }
    }
    seeds.add(
        seed(
            7,
            arrow(
                SqlType.of(SqlType.Name.DOUBLE),
                Rows.of(times, new Column.Doubles(2, new double[] {1, 2}, null)))));
    Column lists = new Column.Lists(2, new int[] {0, 1, 2}, Column.Longs.of(80, 443), null);
    seeds.add(
        seed(16, arrow(SqlType.listOf(SqlType.of(SqlType.Name.INTEGER)), Rows.of(times, lists))));
    seeds.add(seed(5, arrow(SqlType.decimal(20, 2), Rows.of(times, times))));
    seeds.add(
        seed(
            0,
            Failures.frame(1, new InvalidRecord(1, "v", "no")),
            Receipts.frame(1, Optional.of(new Write.Receipt(2, true)))));
    var raw = new ByteArrayOutputStream();
    for (ByteBuffer part : Receipts.frame(1, Optional.empty()).bytes()) {
      raw.writeBytes(bytes(part));
    }
    seeds.add(Pieces.after(raw.toByteArray(), FhdwpTarget.UNSEALED));
    return seeds;
  }

  private static Frame arrow(SqlType type, Rows rows) throws IOException {
    var stream = new ByteArrayOutputStream();
    var columns =
        List.of(
            new ResultColumn("t", SqlType.of(SqlType.Name.BIGINT)), new ResultColumn("v", type));
    ArrowResults.write(ListedResult.of(columns, rows), ZoneOffset.UTC, stream);
    return Chunk.ofArrow(null, stream.toByteArray()).frame;
  }

  private static byte[] seed(int schema, Frame... frames) {
    return Pieces.after(
        Pieces.join(
            Stream.of(frames)
                .map(
                    frame ->
                        Pieces.after(
                            bytes(frame.payload()), FhdwpTarget.TYPES.indexOf(frame.type())))
                .toArray(byte[][]::new)),
        schema);
  }

  private static byte[] bytes(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }
}
