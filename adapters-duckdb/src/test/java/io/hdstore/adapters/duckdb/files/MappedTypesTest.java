package io.hdstore.adapters.duckdb.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import io.hdstore.interchange.text.ValueText;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Loads values of the types that are stored as something else, and reads what users would see. */
class MappedTypesTest extends LoadFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'type': 'uint8', 'enum': 'open' | tcp | tcp
          'type': 'uint8', 'enum': 'open' | ` TCP` | tcp
          'type': 'uint8', 'enum': 'open' | 6 | tcp
          'type': 'uint8', 'enum': 'open' | none | none
          'type': 'uint8', 'enum': 'open' | other | other
          'type': 'uint64', 'enum': 'open' | 18446744073709551615 | other
          'type': 'int128' | -170141183460469231731687303715884105728 | -170141183460469231731687303715884105728
          'type': 'int128' | -5 | -5
          'type': 'numeric(5,2)' | -999.99 | -999.99
          'type': 'numeric(5,2)' | 1.5e1 | 15.00
          'type': 'numeric', 'precision': 2, 'scale': 2 | 0.5000 | 0.50
          'type': 'numeric(2,2)' | 0 | 0.00
          'type': 'blob' | a/b | a/b
          'type': 'bytes', 'array': {'type': 'int8'} | [ -128,127 ] | [-128,127]
          'type': 'bytes', 'array': {'type': 'uint64'} | {18446744073709551615} | [18446744073709551615]
          'type': 'bytes', 'array': {'type': 'boolean'} | [] | []
          'type': 'bytes', 'array': {'type': 'string'} | ["a,]\\"", 'b', "", "\\u00e9\\n", c d] | ["a,]\\"","b","","é\\n","c d"]
          'type': 'bytes', 'array': {'type': 'ipv4'} | ["10.0.0.1"] | ["10.0.0.1"]
          'type': 'bytes', 'array': {'type': 'numeric(20,1)'} | [-1.5] | [-1.5]
          'type': 'bytes', 'array': {'type': 'uint8'}, 'enum': 'open' | ["tcp", 0, 9] | ["tcp","none","other"]
          'type': 'uint128' | 0xffffffffffffffffffffffffffffffff | 340282366920938463463374607431768211455
          'type': 'int256' | -1e40 | -10000000000000000000000000000000000000000
          'type': 'chess_move' | R1a3+ | R1a3+
          'type': 'chess_fen' | 8/8/8/8/8/8/8/k6K w Kq h6 0 0 | 8/8/8/8/8/8/8/k6K w Kq h6 0 0
          'type': 'int16', 'time_reference': {'field': 't', 'unit': 'milliseconds'} | 1699999967232 | 1699999967232
          'type': 'uint16', 'time_reference': {'field': 't', 'unit': 'milliseconds'} | 2023-11-14 22:13:20.25 | 1700000000250
          'type': 'uint8', 'time_reference': {'field': 't'} | 1700000255 | 1700000255
          """)
  void aValueIsShownAsItWasMeant(String type, String cell, String shown) {
    Schema schema = schemaWith(type);
    load(csv(row(cell)), schema);

    assertThat(shown(schema)).isEqualTo(shown);
    assertThat(SchemaJson.read(SchemaJson.write(schema))).isEqualTo(schema);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'type': 'uint8', 'enum': 'open' | tpc | "tpc" does not fit v (uint8): give a code, or one of none, tcp, other
          'type': 'uint8', 'enum': 'open' | 256 | "256" does not fit v
          'type': 'uint8', 'enum': 'closed' | 2 | no label for 2, and its enum closed has no default
          'type': 'int128' | 170141183460469231731687303715884105728 | does not fit v (int128)
          'type': 'numeric(5,2)' | 1000 | "1000" does not fit v (numeric(5,2))
          'type': 'numeric(5,2)' | 0.125 | it has more than 2 decimals
          'type': 'bytes', 'array': {'type': 'uint8'} | [256] | "256" does not fit an element of v (uint8)
          'type': 'bytes', 'array': {'type': 'uint8', 'max_length': 1} | [1, 2] | more than 1 elements
          'type': 'bytes', 'array': {'type': 'uint8'} | [1, null] | an element cannot be null
          'type': 'bytes', 'array': {'type': 'uint8'} | [1,] | write an array as
          'type': 'bytes', 'array': {'type': 'uint8'} | [[1]] | write an array as
          'type': 'bytes', 'array': {'type': 'string'} | ["a\\"] | write an array as
          'type': 'bytes', 'array': {'type': 'string'} | ["a\\] | write an array as
          'type': 'bytes', 'array': {'type': 'string'} | ["\\ud800"] | write an array as
          'type': 'uint128' | -1 | does not fit v (uint128)
          'type': 'uint128' | 340282366920938463463374607431768211456 | does not fit v (uint128)
          'type': 'chess_move' | e8 | not a move
          'type': 'chess_move' | Ne9 | not a move
          'type': 'chess_fen' | 8/8/8/8/8/8/8/k7K w - - 0 1 | not a position
          'type': 'chess_fen' | 8/8/8/8/8/8/8/k6K w - - 0 65536 | not a position
          'type': 'uint8', 'time_reference': {'field': 't'} | 1700000256 | give the whole time, in Unix seconds
          'type': 'uint8', 'time_reference': {'field': 't'} | 5 | where t is 1700000000
          'type': 'uint8', 'time_reference': {'field': 't'} | 2023-11-14 22:13:20.5 | no whole number of seconds
          """)
  void aValueThatDoesNotFitIsRefusedWithItsLine(String type, String cell, String message) {
    assertThat(refusal(csv(row(cell)), schemaWith(type))).contains("line 2", message);
  }

  @Test
  void aSchemaWithOtherLabelsIsNotThatOfTheDataset() {
    load(csv(row("1")), schemaWith("'type': 'uint8', 'enum': 'open'"));

    assertThatThrownBy(() -> load(csv(row("01")), schemaWith("'type': 'uint8', 'enum': 'closed'")))
        .hasMessageContaining("the schema differs");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "JSONL", "ARROW_FILE"})
  void listsLoadFromTheFormatsThatHaveThem(Fixtures.Form form) throws Exception {
    Schema numbers = schemaWith("'type': 'bytes', 'array': {'type': 'uint32'}");
    load(
        Fixtures.write(folder, form, "SELECT 1700000000 t, [4294967295, 0]::UINTEGER[] v"),
        numbers);

    assertThat(shown(numbers)).isEqualTo("[4294967295,0]");
  }

  @Test
  void arrowListsKeepEveryCharacter() throws Exception {
    Schema texts = schemaWith("'type': 'bytes', 'array': {'type': 'string'}");
    load(
        Fixtures.write(
            folder, Fixtures.Form.ARROW_FILE, "SELECT 1700000000 t, ['null', ' \"\\' || chr(9)] v"),
        texts);

    assertThat(shown(texts)).isEqualTo("[\"null\",\" \\\"\\\\\\t\"]");
  }

  private static Schema schemaWith(String type) {
    String json =
        """
        {'id': 'd', 'time_index_field': 't',
         'enums': {'open': {'values': {'0': 'none', '6': 'tcp'}, 'default': 'other'}, 'closed': {'values': {'1': 'on'}}},
         'fields': [{'name': 't', 'type': 'timestamp'}, {'name': 'v', 'nullable': true, %s}]}
        """
            .formatted(type);
    return SchemaJson.read(json.replace('\'', '"'));
  }

  private static String row(String cell) {
    return "t,v\n1700000000,\"" + cell.replace("\"", "\"\"") + "\"\n";
  }

  private String shown(Schema schema) {
    Field field = schema.fields().getLast();
    Column stored = proxy.rows("d").getFirst().column(1);
    return ValueText.of(field.sqlType(), field.show(stored), 0, ZoneOffset.UTC);
  }
}
