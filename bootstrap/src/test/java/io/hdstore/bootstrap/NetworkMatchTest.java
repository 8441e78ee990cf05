package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Matches against nested networks of both families, compared with trying each network in turn. */
class NetworkMatchTest {
  private static final Random RANDOM = new Random(6);
  private static final List<Listed> LIST = new ArrayList<>();
  private static final List<String> ADDRESSES = new ArrayList<>();

  private static final Map<String, byte[]> BYTES = new HashMap<>();

  @TempDir static Path folder;
  private static Loaded store;

  private record Listed(String address, int length, int owner) {
    boolean holds(String other) {
      byte[] ours = bytes(address);
      byte[] theirs = other.isEmpty() ? new byte[0] : bytes(other);
      return ours.length == theirs.length
          && new BigInteger(1, ours).xor(new BigInteger(1, theirs)).bitLength()
              <= 8 * ours.length - length;
    }

    @Override
    public String toString() {
      return address + "/" + length + "," + owner;
    }
  }

  @BeforeAll
  static void load() throws IOException {
    LIST.addAll(
        List.of(
            new Listed("::", 8, 1),
            new Listed("255.255.255.255", 32, 2),
            new Listed("0.0.0.0", 31, 3),
            new Listed("ffff::", 16, 4)));
    ADDRESSES.addAll(
        List.of(
            "",
            "::",
            "0.0.0.0",
            "0.0.0.2",
            "255.255.255.255",
            "::1:0:0:0",
            "ffff:".repeat(7) + "ffff"));
    for (int i = 0; i < 300; i++) {
      String address = randomAddress();
      int length = (address.contains(":") ? 128 : 32) - RANDOM.nextInt(6);
      LIST.add(new Listed(address, length, 1 + RANDOM.nextInt(9)));
      ADDRESSES.addAll(List.of(randomAddress(), randomAddress()));
    }
    store = new Loaded(folder);
    store.load(
        "listed",
        LIST.stream().map(it -> it + "\n").collect(Collectors.joining("", "net,owner\n", "")),
        "--lookup");
    store.load(
        "flows",
        IntStream.range(0, ADDRESSES.size())
            .mapToObj(id -> "1700000000," + id + "," + ADDRESSES.get(id) + ",192.0.2.1\n")
            .collect(Collectors.joining("", "time,id,ip,peer\n", "")));
  }

  @AfterAll
  static void stop() {
    store.close();
  }

  @Test
  void anAddressGetsTheValueOfItsLongestNetwork() throws Exception {
    assertThat(store.rows("SELECT lookup(ip, 'listed', 'owner') + 0 FROM flows ORDER BY id"))
        .map(cell -> cell.replace("\"", ""))
        .isEqualTo(ADDRESSES.stream().map(NetworkMatchTest::owner).toList());
  }

  @Test
  void groupsAreLabelledAfterTheScanHasGroupedByAddress() throws Exception {
    String sql =
        "SELECT lookup(ip, 'listed', 'owner'), count(*) FROM flows GROUP BY 1 ORDER BY 1 NULLS"
            + " FIRST";
    Map<String, Long> counts =
        ADDRESSES.stream()
            .collect(
                Collectors.groupingBy(
                    NetworkMatchTest::owner, TreeMap::new, Collectors.counting()));

    assertThat(store.rows(sql))
        .isEqualTo(
            counts.entrySet().stream().map(it -> it.getKey() + "," + it.getValue()).toList());
    assertThat(store.plan(sql)).contains("Group by: ip");
  }

  @Test
  void searchesBecomeRangesInTheScan() throws Exception {
    String exists = "EXISTS (SELECT 1 FROM listed l WHERE owner < 5 AND (%s))";
    Predicate<String> listed = ip -> LIST.stream().anyMatch(it -> it.owner() < 5 && it.holds(ip));

    assertSearch("lookup(ip, 'listed') IS NOT NULL", ip -> !owner(ip).isEmpty());
    assertSearch("lookup(ip, 'listed') IS NULL", ip -> owner(ip).isEmpty());
    assertSearch("lookup(ip, 'listed', 'owner') IN (1, 4)", ip -> owner(ip).matches("[14]"));
    assertSearch("lookup(ip, 'listed', 'owner') <> 2", ip -> !owner(ip).matches("2?"));
    assertSearch(exists.formatted("in_network(ip, net)"), listed);
    assertSearch(exists.formatted("f.peer <<= l.net OR f.ip <<= l.net"), listed);
    assertSearch("NOT " + exists.formatted("ip <<= net"), listed.negate());
  }

  @Test
  void existsMayStandAnywhere() throws Exception {
    String sql =
        "SELECT EXISTS (FROM listed WHERE a <<= net) AS hit, count(*) FROM (SELECT ip AS a FROM"
            + " flows LIMIT 9999) GROUP BY 1 ORDER BY 1";
    long hits = ADDRESSES.stream().filter(ip -> !owner(ip).isEmpty()).count();

    assertThat(store.rows(sql))
        .containsExactly("false," + (ADDRESSES.size() - hits), "true," + hits);
  }

  @Test
  void aNameOfTheSubqueryIsNotTakenForTheOuterTables() throws Exception {
    String inner = "(SELECT net, '0.0.0.1'::INET AS ip FROM listed)";

    assertThat(
            store.rows(
                "SELECT count(*) FROM flows WHERE EXISTS (FROM " + inner + " WHERE ip <<= net)"))
        .containsExactly("" + ADDRESSES.size());
  }

  @Test
  void aJoinPairsAnAddressWithEveryNetworkThatHoldsIt() throws Exception {
    long[] matches =
        ADDRESSES.stream()
            .mapToLong(ip -> LIST.stream().filter(it -> it.holds(ip)).count())
            .toArray();
    String join = "SELECT count(*) FROM flows %s JOIN listed ON in_network(ip, net)";

    assertThat(store.rows(join.formatted(""))).containsExactly("" + LongStream.of(matches).sum());
    assertThat(store.rows(join.formatted("LEFT")))
        .containsExactly("" + LongStream.of(matches).map(n -> Math.max(n, 1)).sum());
    assertThat(store.rows(join.formatted("ANTI")))
        .containsExactly("" + LongStream.of(matches).filter(n -> n == 0).count());
    assertThat(store.plan(join.formatted(""))).contains("ip IN {");
  }

  @Test
  void aJoinOnEitherEndPairsEachFlowWithEachNetworkOnce() throws Exception {
    StringBuilder pairs = new StringBuilder("time,src,dst\n");
    long matches = 0;
    for (int i = 0; i < ADDRESSES.size(); i++) {
      String src = ADDRESSES.get(i);
      String dst = ADDRESSES.get(i % 3 == 0 ? i : i * 7 % ADDRESSES.size());
      pairs.append("1700000000,%s,%s\n".formatted(src, dst));
      matches += LIST.stream().filter(it -> it.holds(src) || it.holds(dst)).count();
    }
    store.load("pairs", pairs.toString());
    String either = "(src <<= net OR dst <<= net)";

    assertThat(store.rows("SELECT count(*) FROM pairs JOIN listed ON " + either))
        .containsExactly("" + matches);
    for (String form :
        List.of(
            "SELECT * FROM pairs JOIN listed ON %s",
            "SELECT p.*, l.* FROM pairs p, listed l WHERE %s AND owner < 7",
            "SELECT * EXCLUDE (time) FROM pairs JOIN listed ON %s",
            "SELECT COLUMNS(*) FROM pairs JOIN listed ON %s",
            "SELECT count(COLUMNS(*)) FROM pairs JOIN listed ON %s",
            "SELECT p.to_json() FROM pairs p JOIN listed ON %s",
            "SELECT p::VARCHAR, #4 FROM pairs p JOIN listed ON %s",
            "SELECT net, count(src) FROM listed LEFT JOIN pairs ON %s GROUP BY 1",
            "SELECT src, net FROM pairs LEFT JOIN listed ON %s",
            "SELECT src, dst FROM pairs SEMI JOIN listed ON %s",
            "SELECT net FROM listed ANTI JOIN pairs ON %s")) {
      String sql = form + " ORDER BY ALL";
      assertThat(store.rows(sql.formatted(either)))
          .as(form)
          .isEqualTo(store.rows(sql.formatted("coalesce(" + either + ", false)")));
    }
  }

  @Test
  void everyColumnOfAJoinIncludesNoPartialResult() throws Exception {
    assertThat(
            store.rows(
                "SELECT COLUMNS(*), count(*) FROM listed JOIN (VALUES ('::/8')) v(k) ON k = net"
                    + " GROUP BY ALL"))
        .containsExactly("::/8,1,::/8,1");
  }

  @Test
  void aHundredThousandNetworksAreNotTriedOneByOne() throws Exception {
    String tables =
        """
        SET statement_timeout = '60s';
        WITH nets AS (SELECT (512 * n)::INET::VARCHAR || '/24' AS net FROM range(100000) r(n)),
          hosts AS (SELECT (256 * n + 1)::INET AS ip FROM range(200000) r(n))
        SELECT count(*) FROM hosts
        """;

    for (String match :
        List.of(
            "JOIN nets ON in_network(ip, net)",
            "WHERE EXISTS (FROM nets WHERE network(ip, 30) <<= net)")) {
      assertThat(Web.json(store.api().query(tables + match)).toString()).contains("[[100000]]");
    }
  }

  @Test
  void aListOfOtherAddressesReadsNoRow() throws Exception {
    store.load("elsewhere", "198.51.100.0/24\n2001:db8:5::/48\n", "--lookup");

    var answer =
        Web.json(
            store.api().query("SELECT id FROM flows WHERE lookup(peer, 'elsewhere') IS NOT NULL"));
    assertThat(answer.at("/rows")).isEmpty();
    assertThat(answer.at("/stats/rows_scanned").asLong()).as("only those of the list").isEqualTo(2);
  }

  @Test
  void aMistakenCallSaysWhatIsWrong() throws Exception {
    assertThat(store.error("SELECT lookup(ip, 'absent') FROM flows"))
        .contains("no dataset \"absent\"");
    assertThat(store.error("SELECT lookup(ip, 'listed', 'hd_version') FROM flows"))
        .contains("has no field");
    assertThat(store.error("SELECT lookup(ip, listed) FROM flows"))
        .contains("Write lookup(address, 'table')");
    assertThat(store.error("FROM flows WHERE ip IN (SELECT net FROM listed)"))
        .contains("use in_network");
  }

  private static void assertSearch(String condition, Predicate<String> test) throws Exception {
    String sql = "SELECT id FROM flows f WHERE " + condition + " ORDER BY id";

    assertThat(store.rows(sql))
        .as(condition)
        .isNotEmpty()
        .isEqualTo(
            IntStream.range(0, ADDRESSES.size())
                .filter(id -> test.test(ADDRESSES.get(id)))
                .mapToObj(Integer::toString)
                .toList());
    assertThat(store.plan(sql)).contains("Answered by the scan alone");
  }

  private static String owner(String address) {
    return LIST.stream()
        .filter(listed -> listed.holds(address))
        .min(
            Comparator.comparingInt((Listed listed) -> -listed.length())
                .thenComparingInt(Listed::owner))
        .map(listed -> "" + listed.owner())
        .orElse("");
  }

  private static byte[] bytes(String address) {
    return BYTES.computeIfAbsent(address, _ -> InetAddress.ofLiteral(address).getAddress());
  }

  private static String randomAddress() {
    return RANDOM.nextBoolean()
        ? "10.0." + RANDOM.nextInt(6) + "." + RANDOM.nextInt(256)
        : "2001:db8::" + Integer.toHexString(RANDOM.nextInt(1500));
  }
}
