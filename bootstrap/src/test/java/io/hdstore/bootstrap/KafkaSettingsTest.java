package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.bootstrap.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaSettingsTest {
  @TempDir Path scratch;

  @Test
  void aDatasetIsIpflowForFlowsAndOtherwiseTheTopic() {
    assertThat(Settings.defaults().kafka()).isEmpty();
    var settings =
        Settings.of(variables("HD_KAFKA_TOPICS", "a:goflow2-protobuf, b:json,c:arrow:d"))
            .kafka()
            .orElseThrow();
    assertThat(settings.feeds()).extracting("dataset").containsExactly("ipflow", "b", "d");
    assertThat(settings.deadLetterTopic()).isEqualTo("g.dead-letters");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          HD_KAFKA_GROUP             | ''                | without HD_KAFKA_GROUP
          HD_KAFKA_TOPICS            | ''                | without HD_KAFKA_TOPICS
          HD_KAFKA_BROKERS           | localhost         | HOST:PORT
          HD_KAFKA_TOPICS            | a                 | TOPIC:FORMAT
          HD_KAFKA_TOPICS            | a:avro            | json, arrow, goflow2-json, goflow2-protobuf
          HD_KAFKA_TOPICS            | a:json,a:arrow    | each topic once
          HD_KAFKA_TOPICS            | a:json:no/dataset | an ID is
          HD_KAFKA_DEAD_LETTER_TOPIC | a                 | a topic that is not read
          HD_KAFKA_PROPERTIES_FILE   | missing           | can be read
          """)
  void aBadSettingStopsTheStart(String name, String value, String message) {
    assertRefused(variables(name, value), message);
  }

  @ParameterizedTest
  @CsvSource({
    "enable.auto.commit=true, enable.auto.commit cannot be chosen",
    "'\ufeffacks=0', acks cannot be chosen",
    "group.id=other, group.id cannot be chosen",
    "session.timeout.ms=soon, session.timeout.ms"
  })
  void soDoesAPropertyThatCannotBeUsed(String property, String message) throws IOException {
    Path file = Files.writeString(scratch.resolve("kafka.properties"), property + "\r\n");
    assertRefused(variables("HD_KAFKA_PROPERTIES_FILE", file.toString()), message);
  }

  private void assertRefused(Map<String, String> variables, String message) {
    Outcome outcome = Outcome.with(variables, "", "serve", "--data", scratch.resolve("data"));
    assertThat(outcome.status()).isNotZero();
    assertThat(outcome.err()).contains(message);
  }

  private static Map<String, String> variables(String name, String value) {
    return Fixtures.freePorts(
        "HD_KAFKA_BROKERS",
        "127.0.0.1:9092",
        "HD_KAFKA_GROUP",
        "g",
        "HD_KAFKA_TOPICS",
        "a:json",
        name,
        value);
  }
}
