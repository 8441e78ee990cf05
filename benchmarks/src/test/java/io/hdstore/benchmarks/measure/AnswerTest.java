package io.hdstore.benchmarks.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnswerTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ('192.168.0.1')    | (3232235521)         | true  | true
          ('10.1.2.0/24')    | (167838208)          | true  | true
          ('192.168.0.1')    | (3232235522)         | true  | false
          (0.1::DOUBLE + 0.2)| (0.3::DOUBLE)        | true  | true
          (0.3001::DOUBLE)   | (0.3::DOUBLE)        | true  | false
          (NULL::DOUBLE)     | (NULL::DOUBLE)       | true  | true
          (0)                | (NULL::INTEGER)      | true  | false
          ('')               | (NULL::VARCHAR)      | true  | false
          (1, 2)             | (2, 1)               | false | false
          (1), (2)           | (2), (1)             | true  | false
          (1), (2)           | (2), (1)             | false | true
          (1, 2), (3, 4)     | (1, 4), (3, 2)       | false | false
          """)
  void agreesOnlyWithTheSameValues(String left, String right, boolean ordered, boolean agree)
      throws Exception {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
      Question.Client client = Question.Client.of(connection);
      assertThat(
              client
                  .ask("VALUES " + left, ordered)
                  .agreesWith(client.ask("VALUES " + right, ordered)))
          .isEqualTo(agree);
    }
  }
}
