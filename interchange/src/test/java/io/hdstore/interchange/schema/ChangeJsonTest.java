package io.hdstore.interchange.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dataset.IndexReport;
import io.hdstore.application.dataset.Retention;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.StatisticsChoice;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ChangeJsonTest {
  private static final Field TIME = new Field(0, "time", ValueType.TIMESTAMP, false);

  @Test
  void everyChangeAndItsReportSurviveTheirText() {
    Value huge = Value.Whole.of(BigInteger.TWO.pow(64).subtract(BigInteger.ONE));
    for (DatasetChange change :
        List.of(
            new DatasetChange.Extend("a", Schema.byTime("b", List.of(TIME), TIME)),
            new DatasetChange.DeleteRange("a", "time", new Range(Value.of(-5), false, huge, true)),
            new DatasetChange.DeleteRange("a", "key", Range.above(Value.of("17"), true)),
            new DatasetChange.DeleteRange("a", "key", Range.below(Value.of(""), false)),
            new DatasetChange.SetIndexes("a", IndexSettings.DEFAULT),
            new DatasetChange.SetIndexes(
                "a",
                new IndexSettings(
                    List.of(),
                    0.001,
                    0,
                    List.of(new StatisticsChoice("b", "c"), new StatisticsChoice("a", "c")),
                    3)),
            new DatasetChange.BuildIndexes("a"),
            new DatasetChange.Drop("a"),
            new DatasetChange.Retain("a", new Retention(60, 1L << 50)),
            new DatasetChange.Expire("a"))) {
      for (DatasetChange each : List.of(change, new DatasetChange.DryRun(change))) {
        assertThat(ChangeJson.readChange(throughText(ChangeJson.toTree(each)))).isEqualTo(each);
      }
    }
    var report =
        new ChangeReport(true, 1, 2, 3, 1L << 40, new Retention(5, 6))
            .with(new IndexReport(7, 8, 9, 10, new IndexReport.Work(11, 12, 13)));
    assertThat(ChangeJson.readReport(throughText(ChangeJson.toTree(report)))).isEqualTo(report);
  }

  private static JsonNode throughText(JsonNode tree) {
    return JsonMapper.shared().readTree(tree.toString());
  }
}
