package io.hdstore.adapters.duckdb.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.load.Loader;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadingTest extends LoadFixture {
  private static final Schema SCHEMA = schema("t timestamp, port uint16");

  @Test
  void addsNothingForTheSameContent() {
    assertThat(load(csv("t,port\n1,2\n"), SCHEMA).duplicate()).isFalse();
    Loader.Outcome again = load(file("copy.csv", "t,port\n1,2\n"), null);
    assertThat(again)
        .extracting(Loader.Outcome::records, Loader.Outcome::duplicate)
        .containsExactly(1L, true);
    assertThat(proxy.appends).isOne();
    assertThat(load(csv("t,port\n1,3\n"), SCHEMA).duplicate()).isFalse();
    assertThat(records()).containsExactly("1|2", "1|3");
  }

  @Test
  void recognisesARepeatByItsKeyOrNotAtAll() {
    Loader.Repeat key = new Loader.Repeat.ByKey("k");
    load(request(csv("t,port\n1,2\n"), SCHEMA, null, key));
    assertThat(load(request(csv("not even a table"), SCHEMA, null, key)).duplicate()).isTrue();
    for (int i = 0; i < 2; i++) {
      load(request(csv("t,port\n1,3\n"), SCHEMA, null, new Loader.Repeat.Never()));
    }
    assertThat(records()).containsExactly("1|2", "1|3", "1|3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t,port,extra~1,2,3 | line 1: "extra" is not a field of d, whose fields are t, port
          t~1 | line 1: port (uint16) is missing, and is not nullable
          port~1 | line 1: the time field t is missing
          t,port~1,2~1,~x,2 | line 3: port (uint16) is missing, and is not nullable
          t,port~1,\u001b[0m1 | line 2: "\\u001b[0m1" does not fit port (uint16)
          """)
  void namesTheFirstFault(String content, String message) {
    assertThat(refusal(csv(content.replace('~', '\n')), SCHEMA))
        .isEqualTo("Cannot load f.csv, " + message);
  }

  @Test
  void refusesABatchIdThatIsTooLong() {
    Field site = new Field(0, "site", ValueType.STRING, false);
    Schema bySite = new Schema("d", "d", List.of(site), null, site, 60);
    assertThat(refusal(csv("site\n" + "a".repeat(64) + "\n" + "é".repeat(33)), bySite))
        .contains("line 3", "site", "at most 64");
  }

  @Test
  void createsTheDatasetUnderTheNameAskedFor() {
    Schema other = Schema.byTime("other", SCHEMA.fields(), SCHEMA.timeField());
    assertThat(load(csv("t,port\n"), other))
        .usingRecursiveComparison()
        .ignoringFields("reached")
        .isEqualTo(new Loader.Outcome(SCHEMA, false, 0, false));
  }

  @Test
  void requiresTheRequestToAgreeWithTheDataset() {
    proxy.createDataset(Identity.LOCAL, SCHEMA);
    Path file = csv("t,port\n1,2\n");
    assertThatThrownBy(() -> load(file, schema("t timestamp, port uint32")))
        .hasMessageEndingWith(
            "only the schema has port (uint32); only the dataset has port (uint16)");
    assertThatThrownBy(() -> load(request(file, null, "port", new Loader.Repeat.Never())))
        .hasMessageEndingWith("the time field of d is t, and not \"port\"");
    assertThat(load(file, schema("T timestamp, PORT uint16")).schema()).isEqualTo(SCHEMA);
  }

  @Test
  void reportsProgressToTheEnd() {
    List<Long> records = new ArrayList<>();
    List<Double> fractions = new ArrayList<>();
    loader.load(
        Identity.LOCAL,
        request(csv("t,port\n" + "1,2\n".repeat(200_000)), SCHEMA, null, new Loader.Repeat.Never()),
        (count, fraction) -> {
          records.add(count);
          fractions.add(fraction);
        });
    assertThat(records).hasSizeGreaterThan(2).isSorted().endsWith(200_000L);
    assertThat(fractions).isSorted().endsWith(1.0);
  }

  @Test
  void refusesAFileThatChangesWhileItIsReadUnderAKey() {
    Loader.Request request =
        request(csv("t,port\n1,2\n"), SCHEMA, null, new Loader.Repeat.ByKey("k"));
    assertThatThrownBy(
            () -> loader.load(Identity.LOCAL, request, (_, _) -> csv("t,port\n1,2\n3,4\n")))
        .hasMessageContaining("changed while it was read");
    assertThat(proxy.datasets(Identity.LOCAL)).isEmpty();
  }

  @Test
  void namesAPathThatIsNotThere() {
    Path absent = folder.resolve("absent");
    assertThatThrownBy(() -> load(absent, SCHEMA))
        .isInstanceOf(HdException.class)
        .hasMessage("Cannot load absent: there is no such file or folder");
  }
}
