package io.hdstore.interchange.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.RecordLayout;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaJsonTest {
  private static final String TIME = "{'name': 't', 'type': 'timestamp'}";

  @Test
  void whatIsWrittenReadsBackEqual() {
    Schema schema =
        read(
            """
            {'id': 'events', 'name': 'Fire \\"wall\\"', 'time_index_field': 'T', 'time_index_interval': 5,
             'batch_id_field': {'name': 'site'}, 'record_len': 32, 'fields': [
              {'name': 't', 'type': 'datetime', 'purpose': 'when'},
              {'name': 'site', 'type': 'string', 'first_byte_position': 10, 'last_byte_position': 20},
              {'name': 'port', 'type': 'uint16', 'nullable': true, 'field_id': 7}]}\
            """);
    assertThat(schema.timeField().name()).isEqualTo("t");
    assertThat(schema.batchField().name()).isEqualTo("site");
    assertThat(schema.fields().getLast()).isEqualTo(new Field(7, "port", ValueType.UINT16, true));
    assertThat(SchemaJson.read(SchemaJson.write(schema))).isEqualTo(schema);
    RecordLayout layout = RecordLayout.of(schema).orElseThrow();
    assertThat(layout.ranges()).extracting(Field.ByteRange::first).containsExactly(0, 10, 20);
    assertThat(layout.length()).isEqualTo(32);
  }

  @Test
  void aStringWithNoByteRangeLeavesNoFixedLayout() {
    assertThat(RecordLayout.of(read(withField("{'name': 's', 'type': 'string'}")))).isEmpty();
  }

  @Test
  void aSchemaOfTheReferenceSystemLoads() {
    Schema schema =
        read(
            """
            {'id': 'ipflow', 'dataset_type': 'flow', 'storage_query_targets': [{'host': 'a'}],
             'time_index_interval': 300, 'enums': {},
             'batch_id_field': {'name': 'ts', 'type': 'uint64', 'first_byte_position': 0, 'last_byte_position': 8},
             'fields': [{'name': 'ts', 'type': 'uint64'}]}\
            """);
    assertThat(schema.isBatchedByTime()).isTrue();
    assertThat(schema.batchWidth()).isEqualTo(300);
  }

  @Test
  void aNumberWithNoIntervalIsNoTimeIndex() {
    Schema schema =
        read("{'id': 'j', 'batch_id_field': 'job', 'fields': [{'name': 'job', 'type': 'int32'}]}");
    assertThat(schema.timeField()).isNull();
    assertThat(SchemaJson.read(SchemaJson.write(schema))).isEqualTo(schema);
  }

  @Test
  void aFileMayHoldSeveralDatasets() {
    String one = withField("{'name': 'x', 'type': 'ipv6'}").replace('\'', '"');
    String two = "{\"datasets\": [" + one + ", " + one.replace("\"d\"", "\"e\"") + "]}";
    assertThat(SchemaJson.readAll("\uFEFF" + two)).extracting(Schema::id).containsExactly("d", "e");
    assertThatThrownBy(() -> SchemaJson.read(two)).hasMessageContaining("2 datasets");
    assertThatThrownBy(() -> SchemaJson.readAll(two.replace("\"e\"", "\"D\"")))
        .hasMessageContaining("two datasets have the ID D");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'name': 'x', 'type': 'int8', 'nulable': true} | field x in the schema of "d": "nulable" is not a known key
          {'name': 'x', 'type': 'uint512'}               | no type "uint512"
          {'name': 'x', 'type': 'uint8', 'enum': 'e'}    | "enums" has no "e"
          {'name': 'x', 'type': 'numeric(39,0)'}         | a precision of 1 to 38
          {'name': 'x', 'type': 'numeric'}               | "precision" is missing
          {'name': 'x', 'type': 'bytes', 'array': {'type': 'bytes'}} | cannot be bytes or arrays
          {'name': 'x', 'type': 'string', 'array': {'type': 'int8'}} | needs the type "bytes"
          {'name': 'x', 'type': 'bytes', 'array': {'type': 'int8', 'max_length': 0}} | max_length must be 1 to
          {'name': 'x', 'type': 'int8', 'time_reference': {'field': 'x'}} | x is not a timestamp
          {'name': 'x', 'type': 'float', 'time_reference': {'field': 't'}} | needs an integer type
          {'name': 'x', 'type': 'int8', 'time_reference': {'field': 't', 'unit': 'days'}} | "unit" must be seconds
          {'type': 'int8'}                               | field 2 in the schema of "d": "name" is missing
          {'name': 'x', 'type': 'int8', 'nullable': 'y'} | must be true or false
          {'name': 'T', 'type': 'int8'}                  | two fields are named T
          {'name': 'x', 'name': 'y', 'type': 'int8'}     | line 1, column
          {'name': 'x', 'type': 'int8', 'first_byte_position': 8} | "last_byte_position" is missing
          {'name': 'x', 'type': 'int8', 'first_byte_position': 7, 'last_byte_position': 8} | t and x overlap
          {'name': 'x', 'type': 'int32', 'first_byte_position': 8, 'last_byte_position': 11} | has 3 bytes
          7                                              | must be a JSON object
          """)
  void aBadFieldIsNamed(String field, String message) {
    assertThatThrownBy(() -> read(withField(field))).hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'name': 'n'                                         | name a "time_index_field"
          'time_index_field': 'when'                          | names when, which is not a field
          'time_index_field': 't', 'interval': 5              | "interval" is not a known key
          'time_index_field': 't', 'time_index_interval': 1.5 | must be a whole number
          'time_index_field': 't', 'record_len': 4            | record_len must be 8 to
          'time_index_field': 't', 'enums': {'e': {}}         | "values" is missing
          'time_index_field': 't', 'enums': {'e': {'values': {'-1': 'a'}}} | "-1" is not a code
          'time_index_field': 't', 'enums': {'e': {'values': {'1': '2'}}} | would be taken for a code
          'time_index_field': 't', 'enums': {'e': {'values': {'1': 'a', '2': 'a'}}} | two codes have the label "a"
          """)
  void aBadDatasetIsNamed(String keys, String message) {
    assertThatThrownBy(() -> read("{'id': 'd', " + keys + ", 'fields': [" + TIME + "]}"))
        .hasMessageContainingAll("\"d\"", message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[]", "null", "{", "{} {}"})
  void whatIsNoSchemaIsRefused(String json) {
    assertThatThrownBy(() -> SchemaJson.read(json))
        .isInstanceOfSatisfying(
            HdException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.INVALID_SCHEMA));
  }

  private static String withField(String field) {
    return "{'id': 'd', 'time_index_field': 't', 'fields': [" + TIME + ", " + field + "]}";
  }

  private static Schema read(String json) {
    return SchemaJson.read(json.replace('\'', '"'));
  }
}
