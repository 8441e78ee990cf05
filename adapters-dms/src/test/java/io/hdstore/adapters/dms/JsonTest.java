package io.hdstore.adapters.dms;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.error.ErrorCode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
  record Sample(String name, int count) {}

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"count\": 1} | \"name\" is missing or wrong",
        "{\"name\": \"a\", \"count\": []} | \"count\" is missing or wrong",
        "[ | it is not the JSON object that is expected"
      })
  void aFaultNamesItsKeyAndNoClass(String text, String reason) {
    assertThatThrownBy(() -> Json.read(text, Sample.class, ErrorCode.INVALID_REQUEST, "it"))
        .hasMessage("Cannot read it: " + reason);
  }
}
