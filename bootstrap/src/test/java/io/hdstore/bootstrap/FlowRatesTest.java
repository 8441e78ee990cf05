package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class FlowRatesTest {
  private static final long START = 1_700_000_000;
  private static final int WINDOW = 600;
  private static final List<String> PORTS = List.of("", "1", "2");
  private static final List<Flow> FLOWS = new ArrayList<>();

  @TempDir static Path folder;
  private static Loaded store;

  private record Flow(long start, long duration, long bytes, String port) {
    double bytesBetween(long from, long to) {
      long length = Math.max(1, duration);
      return (double) bytes
          * Math.max(0, Math.min(to, start + length) - Math.max(from, start))
          / length;
    }

    @Override
    public String toString() {
      return start / 1000 + "," + start + "," + duration + "," + bytes + ",1," + port + "\n";
    }
  }

  @BeforeAll
  static void load() throws IOException {
    Random random = new Random(4);
    long[] durations = {
      0, 1, 2, 999, 1000, 59_999, 60_000, 60_001, 300_000, 3_600_000, 3_600_001, 86_400_000
    };
    for (int i = 0; i < 2000; i++) {
      long duration = durations[random.nextInt(durations.length)];
      long edge = 1000 * (START + random.nextInt(-2, 12) * 60L) + random.nextInt(-1, 2);
      long start = edge - (random.nextBoolean() ? duration : random.nextLong(duration + 1));
      FLOWS.add(
          new Flow(start, duration, random.nextLong(1L << random.nextInt(36)), PORTS.get(i % 3)));
    }
    store = new Loaded(folder);
    store.load(
        "flows",
        FLOWS.stream()
            .map(Flow::toString)
            .collect(
                Collectors.joining("", "timestamp,start_ms,duration_ms,bytes,packets,port\n", "")));
  }

  @AfterAll
  static void stop() {
    store.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 60, 600})
  void eachBucketHasThePartOfEachFlowThatLiesInIt(int step) throws Exception {
    String sql =
        "SELECT epoch_ms(time), port, bytes, bps FROM flow_rates(flows, %s, %s, %s, port)"
            .formatted(START, START + WINDOW, step);

    for (String pushdown : List.of("on", "off")) {
      JsonNode rows =
          Web.json(store.api().query("SET hd_pushdown = " + pushdown + ";" + sql)).path("rows");
      assertThat(rows).hasSize(PORTS.size() * Math.ceilDiv(WINDOW, step));
      for (JsonNode row : rows) {
        long from = row.get(0).asLong();
        String port = row.get(1).isNull() ? "" : row.get(1).toString();
        double bytes =
            FLOWS.stream()
                .filter(flow -> flow.port().equals(port))
                .mapToDouble(flow -> flow.bytesBetween(from, from + 1000L * step))
                .sum();
        assertThat(row.get(2).asDouble()).as("%s", row).isCloseTo(bytes, within(0.01));
        assertThat(row.get(3).asDouble()).as("%s", row).isCloseTo(8 * bytes / step, within(0.1));
      }
    }
    assertThat(store.plan(sql)).contains("Group by").doesNotContain("Not pushed down");
  }

  @Test
  void aWindowAroundAllFlowsHasTheirTotals() throws Exception {
    assertThat(
            store.rows(
                "SELECT sum(bytes)::BIGINT, sum(packets)::BIGINT FROM flow_rates('flows',"
                    + " '2023-11-13', DATE '2023-11-17', '5 minutes')"))
        .containsExactly(FLOWS.stream().mapToLong(Flow::bytes).sum() + "," + FLOWS.size());
  }

  @Test
  void aWindowWithNoFlowIsZeros() throws Exception {
    assertThat(
            store.rows(
                "WITH none AS (FROM flows WHERE port = 9) FROM flow_rates(none, 0, (SELECT 120),"
                    + " INTERVAL 1 MINUTE)"))
        .containsExactly("1970-01-01 00:00:00+00,0,0,0,0", "1970-01-01 00:01:00+00,0,0,0,0");
  }

  @Test
  void aMistakenCallSaysWhatIsWrong() throws Exception {
    assertThat(store.error("FROM flow_rates(flows, 0, 1000001, 1)"))
        .contains("the limit is 1000000");
    assertThat(store.error("FROM flow_rates(flows, 0, 10, 0)")).contains("at least 1 ms");
    assertThat(store.error("FROM flow_rates(flows, 0, 10, INTERVAL 1 MONTH)"))
        .contains("fixed length");
    assertThat(store.error("FROM flow_rates(flows, 0, NULL, 1)")).contains("must not be null");
    assertThat(store.error("FROM flow_rates(flows, 0, 10)")).contains("Write flow_rates(");
    assertThat(store.error("FROM flow_rates((SELECT timestamp FROM flows), 0, 10, 1)"))
        .contains("start_ms");
  }
}
