package io.hdstore.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hdstore.bootstrap.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What exporters send, and the faults that collectors are known for, through the whole service. */
class CollectorTest {
  private final long now = Instant.now().getEpochSecond();
  private static final int[] BYTES = {1, 4};

  @TempDir static Path folder;
  private static Product product;
  private Router router;

  @BeforeAll
  static void start() throws IOException {
    product =
        new Product(
            folder,
            "HD_COLLECT_ADDRESSES",
            ":0",
            "HD_COLLECT_NETWORKS",
            "127.0.0.1, 127.1.0.0/16, 198.51.254.0/24",
            "HD_COLLECT_SAMPLING_RATES",
            "127.1.200.0/24=7");
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @BeforeEach
  void connect() throws IOException {
    router = new Router(product);
  }

  @AfterEach
  void disconnect() {
    router.close();
  }

  @Test
  void everyCaptureGivesItsAnswer() throws Exception {
    Map<FlowCase, String> senders = new LinkedHashMap<>();
    for (FlowCase capture : FlowCase.all().stream().filter(FlowCase::isDatagrams).toList()) {
      try (Router vendor = new Router(product)) {
        senders.put(capture, vendor.address);
        for (Path file : capture.files()) {
          vendor.send(Files.readAllBytes(file));
        }
      }
    }
    router.send(FlowMessage.of(9, BYTES).template().record(1));
    router.expectFlows("bytes", "1");
    for (Map.Entry<FlowCase, String> sent : senders.entrySet()) {
      sent.getKey().check(product.api(), "ipflow WHERE exporter = '" + sent.getValue() + "'");
    }
    assertThat(senders).hasSizeGreaterThan(50);
    assertThat(product.api().lines("SELECT exporter FROM exporters WHERE bad_datagrams > 0"))
        .doesNotContainAnyElementsOf(senders.values());
  }

  @Test
  void eachSamplerAndDomainHasItsOwnRate() throws IOException {
    var templates =
        Map.of(
            256,
            new int[] {1, 4, 48, 1},
            300,
            new int[] {1, 4, 48, 1, 50, 4},
            301,
            new int[] {1, 4, 34, 4});
    router.send(
        new FlowMessage(9, templates)
            .optionsTemplate(300)
            .recordOf(300, 0, 1, 100)
            .recordOf(300, 0, 2, 2000),
        new FlowMessage(9, templates)
            .domain(1)
            .optionsTemplate(300)
            .recordOf(300, 0, 1, 30)
            .template()
            .record(4, 1),
        new FlowMessage(9, templates)
            .domain(2)
            .optionsTemplate(301)
            .recordOf(301, 0, 50)
            .template()
            .record(5, 1),
        new FlowMessage(9, templates).template().record(1, 1).record(2, 2).record(3, 9),
        new FlowMessage(9, templates).domain(256).template().record(6, 2));
    router.expectFlows(
        "raw_bytes, sampling_rate, bytes",
        "1,100,100",
        "2,2000,4000",
        "3,1,3",
        "4,30,120",
        "5,50,250",
        "6,2000,12000");
  }

  @Test
  void aRateMayBeStatedInManyWaysAndAMissingOneIsOne() throws IOException {
    var templates =
        Map.of(
            256,
            new int[] {1, 4, 34, 4},
            257,
            new int[] {1, 4, 305, 4, 306, 4},
            258,
            new int[] {1, 4, 309, 4, 310, 4},
            259,
            new int[] {1, 4, 10, 4},
            260,
            new int[] {1, 4, 311, 8},
            300,
            new int[] {10, 4, 34, 4});
    router.send(
        new FlowMessage(10, templates)
            .template()
            .template(257)
            .template(258)
            .template(259)
            .template(260)
            .optionsTemplate(300)
            .record(1, 0)
            .record(2, 64)
            .recordOf(257, 3, 2, 198)
            .recordOf(258, 4, 5, 50)
            .recordOf(258, 5, 0, 0)
            .recordOf(300, 8, 512)
            .recordOf(259, 6, 8)
            .recordOf(259, 7, 9)
            .recordOf(260, 8, Double.doubleToLongBits(0.001)));
    router.expectFlows(
        "raw_bytes, sampling_rate",
        "1,1",
        "2,64",
        "3,100",
        "4,10",
        "5,1",
        "6,512",
        "7,1",
        "8,1000");
  }

  @Test
  void aSettingOverridesAnExportersRate() throws IOException {
    try (Router fixed = new Router(product, "127.1.200.1")) {
      fixed.send(FlowMessage.of(9, 1, 4, 34, 4).template().record(10, 1000));
      fixed.expectFlows("raw_bytes, bytes", "10,70");
    }
  }

  @Test
  void templatesAreKeptApartAndReplacedWhenRedefined() throws IOException {
    int[] swapped = {2, 4, 1, 4};
    int[] usual = {1, 4, 2, 4};
    try (Router sameHost = new Router(product, router.address);
        Router other = new Router(product)) {
      router.send(
          FlowMessage.of(9, usual).template().record(7, 7),
          FlowMessage.of(9, swapped).domain(1).template(),
          FlowMessage.of(10, swapped).template());
      sameHost.send(
          FlowMessage.of(9, swapped).record(4, 40), FlowMessage.of(9, swapped).template());
      other.send(FlowMessage.of(9, swapped).template().record(5, 50));
      router.send(
          FlowMessage.of(9, usual).record(10, 1),
          FlowMessage.of(9, swapped).domain(1).record(2, 20),
          FlowMessage.of(10, swapped).record(3, 30),
          FlowMessage.of(9, swapped).template().record(6, 60));
      router.expectFlows("bytes, packets", "7,7", "10,1", "20,2", "30,3", "40,4", "60,6");
      other.expectFlows("bytes, packets", "50,5");
    }
  }

  @Test
  void aPortWithNoFlowsAnnouncesForTheOthers() throws IOException {
    var templates = Map.of(256, BYTES, 300, new int[] {1, 4, 34, 4});
    try (Router announcer = new Router(product, router.address);
        Router late = new Router(product, router.address)) {
      router.send(new FlowMessage(9, templates).record(1));
      announcer.send(
          new FlowMessage(9, templates).template().optionsTemplate(300).recordOf(300, 0, 10));
      late.send(
          new FlowMessage(9, templates).template().record(2),
          new FlowMessage(9, templates).domain(1).template().record(3));
      router.expectFlows("bytes", "10", "20", "3");
    }
  }

  @Test
  void aNewPortThatContinuesTheNumberingKeepsTheRateAndAnotherProgramDoesNot() throws IOException {
    var templates = Map.of(256, BYTES, 300, new int[] {1, 4, 34, 4});
    try (Router moved = new Router(product, router.address);
        Router program = new Router(product, router.address)) {
      router.send(
          new FlowMessage(9, templates)
              .sequence(70)
              .template()
              .optionsTemplate(300)
              .recordOf(300, 0, 10)
              .record(1));
      moved.send(new FlowMessage(9, templates).sequence(71).record(2));
      program.send(new FlowMessage(9, templates).template().record(3));
      router.expectFlows("bytes", "10", "20", "3");
    }
  }

  @Test
  void switchesBehindOneSenderAreToldApartByTheirAgents() throws Exception {
    for (String agent : List.of("7f000001", "c0000263", "00000000")) {
      router.send(sflowFrom(agent));
    }
    router.expectFlows("packets", "4", "4", "4");
    try (Router relay = new Router(product)) {
      for (String agent : List.of("c633fe01", "c633fe02", "c633fe02")) {
        relay.send(sflowFrom(agent));
      }
      String query = "SELECT exporter, flows FROM exporters WHERE exporter <<= '198.51.254.0/24'";
      await()
          .untilAsserted(
              () ->
                  assertThat(product.api().lines(query))
                      .containsExactlyInAnyOrder("198.51.254.1,1", "198.51.254.2,2"));
    }
  }

  private static byte[] sflowFrom(String agent) {
    String sample = "00000001 00000020 00000001 00000001 00000004" + " 00000000".repeat(5);
    String datagram = "00000005 00000001" + agent + "00000000 00000001 00000000 00000001" + sample;
    return HexFormat.of().parseHex(datagram.replace(" ", ""));
  }

  @Test
  void earlyDataWaitsForItsTemplateAndItsRate() throws IOException {
    var templates = Map.of(256, BYTES, 257, BYTES, 300, new int[] {1, 4, 34, 4});
    router.send(
        new FlowMessage(9, templates).record(1).recordOf(300, 0, 10).template(257).recordOf(257, 0),
        new FlowMessage(9, templates).sequence(1).template().optionsTemplate(300));
    router.expectFlows("bytes", "0", "10");
    router.expectStatus("missing_templates, undecoded_sets, flows", "2,0,2");
  }

  @Test
  void uptimesWrapAndMayRunAheadOfTheHeader() throws IOException {
    int[] fields = {1, 4, 22, 4, 21, 4};
    var booted = Map.of(256, fields, 300, new int[] {143, 4, 160, 8});
    router.send(
        FlowMessage.of(9, fields)
            .at(now, 1000)
            .template()
            .record(1, -2500, 500)
            .record(2, 1250, 1300),
        new FlowMessage(10, booted)
            .at(now, 0)
            .template()
            .record(3, 70_000, 74_000)
            .optionsTemplate(300)
            .recordOf(300, 1, now * 1000 - (1L << 32) - 9000)
            .record(4, 1000, 3000));
    router.expectFlows(
        "bytes, start_ms - " + now * 1000 + ", duration_ms",
        "1,-3500,3000",
        "2,250,50",
        "3,-4000,4000",
        "4,-8000,2000");
  }

  @Test
  void aLateFlowKeepsItsTimeAndAnAbsurdOneGetsItsArrival() throws IOException {
    long late = (now - 3 * 86_400) * 1000 + 123;
    long fortyDays = 40 * 86_400_000L;
    long ntp = ((late / 1000 + 2_208_988_800L) << 32) | (123L << 32) / 1000;
    var templates =
        Map.of(
            256,
            new int[] {1, 4, 152, 8, 153, 8},
            257,
            new int[] {1, 4, 154, 8, 161, 4},
            258,
            BYTES);
    router.send(
        new FlowMessage(10, templates)
            .at(now + 7200, 0)
            .template()
            .template(257)
            .template(258)
            .record(1, late, late + 1_800_000)
            .record(2, 5000, 6000)
            .record(3, 4_294_967_295_000L, 0)
            .record(4, 0, 0)
            .recordOf(257, 5, ntp, 9)
            .recordOf(258, 6)
            .record(7, late - fortyDays, late));
    router.expectFlows(
        "bytes, start_ms = %s AND timestamp = %s, timestamp = received, duration_ms"
            .formatted(late, late / 1000),
        "1,true,false,1800000",
        "2,false,true,1000",
        "3,false,true,0",
        "4,false,true,0",
        "5,true,false,9",
        "6,false,true,0",
        "7,false,false," + fortyDays);
    router.expectStatus("retimed_flows, clock_skew BETWEEN 6600 AND 7200", "2,true");
  }

  @Test
  void countersHave64BitsWhateverTheirWidth() throws IOException {
    router.send(
        FlowMessage.of(10, 1, 8, 2, 3, 34, 2)
            .template()
            .record(5_000_000_000L, 70_000, 60_000)
            .record(Long.MIN_VALUE + 5, 1, 1));
    router.expectFlows("bytes, packets", "300000000000000,4200000000", "9223372036854775813,1");
  }

  @Test
  void aTemplateWithBothFamiliesGivesTheOneInUse() throws IOException {
    router.send(
        FlowMessage.of(10, 8, 4, 12, 4, 27, 16, 28, 16, 60, 1)
            .template()
            .record("10.0.0.1", "10.0.0.2", "2001:db8::1", "2001:db8::2", 6)
            .record("10.0.0.3", "10.0.0.4", "2001:db8::1", "2001:db8::2", 4)
            .record(0, 0, 0, "ff02::1", 0)
            .record(0, "255.255.255.255", 0, 0, 0));
    router.expectFlows(
        "ip_src, ip_dst",
        "2001:db8::1,2001:db8::2",
        "10.0.0.3,10.0.0.4",
        "::,ff02::1",
        "0.0.0.0,255.255.255.255");
  }

  @Test
  void aTwoWayRecordGivesASecondRowWithItsEndsSwapped() throws IOException {
    var templates =
        Map.of(
            256,
            new int[] {8, 4, 7, 2, 225, 4, 227, 2, 233, 1, 231, 8, 298, 8, 232, 8, 299, 8},
            257,
            new int[] {8, 4, 1, 4, -1, 4, -2, 4, 34, 1});
    router.send(
        new FlowMessage(10, templates)
            .template()
            .template(257)
            .record("10.0.0.1", 5000, "192.0.2.9", 6000, 2, 100, 1, 900, 9)
            .record("10.0.0.2", 5001, 0, 0, 3, 0, 0, 0, 0)
            .recordOf(257, "10.0.0.3", 1, 2, 3, 10));
    router.expectFlows(
        "reversed, ip_src, port_src, ip_dst, port_dst, nat_ip_src, nat_ip_dst, nat_port_dst,"
            + " action, bytes, packets",
        "false,10.0.0.1,5000,,,192.0.2.9,,,allow,100,1",
        "true,,,10.0.0.1,5000,,192.0.2.9,6000,allow,900,9",
        "false,10.0.0.2,5001,,,,,,deny,0,0",
        "false,10.0.0.3,,,,,,,,10,0",
        "true,,,10.0.0.3,,,,,,20,30");
  }

  @Test
  void otherFieldsArriveAndOneThatDoesNotFitIsNull() throws IOException {
    router.send(
        FlowMessage.of(
                10, 96, 65_535, 4, 1, 11, 4, 6, 2, 243, 2, 62, 16, 61, 1, 89, 1, 230, 1, 361, 2,
                362, 2)
            .template()
            .record(new byte[300], 6, 70_000, 0x112, 12, "fe80::1", 1, 130, 16, 1024, 2047)
            .record(new byte[0], 1, 0x0303, 0, 0, 0, 7, 64, 0, 0, 0));
    router.expectFlows(
        "proto, port_dst, tcp_flags, vlan_in, next_hop, direction, action, nat_event, nat_port_src,"
            + " nat_port_last, icmp_type, icmp_code",
        "tcp,,18,12,fe80::1,egress,deny,create,1024,2047,,",
        "icmp,771,0,,,,allow,,,,3,3");
  }

  @Test
  void anExpandedSflowSampleIsReadThroughItsTagsAndExtensionHeaders() throws IOException {
    String frame =
        "000000000000 000000000000 8100 0064 86dd 6b800000 001c 00 40"
            + "20010db8000000000000000000000001 20010db8000000000000000000000002"
            + "0600000000000000 c350 01bb 00000000 00000000 5012";
    String header = "00000001 00000060 00000001 000005ee 00000004 00000050" + frame;
    String gateway =
        "000003eb 00000030 00000001 c0000201 0000fc00 0000fc01 0000fc01 00000001 00000002 00000002"
            + " 00000007 0000fc02 00000000 00000000";
    String sample =
        "00000003 000000cc 00000001 00000000 00000005 00000400 00000000 00000000 00000000 00100000"
            + " 00000001 00000100 00000002";
    String datagram =
        "00000005 00000001 c0000263 00000000 00000001 00000000 00000001"
            + sample
            + header
            + gateway;
    router.send(HexFormat.of().parseHex(datagram.replace(" ", "")));
    router.expectFlows(
        "ip_src, ip_dst, proto, port_src, port_dst, tcp_flags, tos, vlan_in, if_in, if_out, action,"
            + " next_hop, as_src, as_dst, bytes, packets",
        "2001:db8::1,2001:db8::2,tcp,50000,443,18,184,100,1048576,,deny,192.0.2.1,64513,64514,1554432,1024");
  }

  @Test
  void aSampledPacketWithNoFrameSizeHasTheLengthInItsHeader() throws IOException {
    String packet = "450005dc 00000000 40110000 0a000001 0a000002 0035c350".replace(" ", "");
    String tagsAndLabel = "00".repeat(12) + "88a80007" + "81000009" + "8847" + "00010140";
    byte[] frame = HexFormat.of().parseHex(tagsAndLabel + packet);
    var templates =
        Map.of(
            256,
            new int[] {315, 65_535},
            257,
            new int[] {312, 2, 315, 65_535},
            258,
            new int[] {313, 65_535});
    router.send(
        new FlowMessage(10, templates)
            .template()
            .template(257)
            .template(258)
            .record((Object) frame)
            .recordOf(257, 1526, frame)
            .recordOf(258, (Object) HexFormat.of().parseHex(packet)));
    router.expectFlows(
        "ip_src, port_src, vlan_in, bytes, packets",
        "10.0.0.1,53,7,1500,1",
        "10.0.0.1,53,7,1526,1",
        "10.0.0.1,53,,1500,1");
  }

  @Test
  void lossesAndBadDatagramsShowInSqlAndInMetrics() throws Exception {
    for (long sequence : new long[] {0xffff_fffeL, 0xffff_ffffL, 0, 4}) {
      router.send(FlowMessage.of(9, BYTES).sequence(sequence).template().record(1));
    }
    router.send(
        FlowMessage.of(10, BYTES).sequence(50).template().record(1).record(1),
        FlowMessage.of(10, BYTES).sequence(62).record(1));
    router.send("no flows".getBytes(UTF_8));
    router.expectStatus(
        "datagrams, flows, sequence_gaps, lost_datagrams, lost_flows, bad_datagrams, last_seen >"
            + " now() - INTERVAL 1 MINUTE",
        "7,7,2,3,10,1,true");
    String label = "{exporter=\"" + router.address + "\"}";
    assertThat(product.health().metric("hdstore_exporter_sequence_gaps_total" + label))
        .isEqualTo(2);
    assertThat(product.health().metric("hdstore_exporter_last_seen_seconds" + label))
        .isGreaterThanOrEqualTo((double) now);
  }

  @Test
  void aSenderOutsideTheNetworksIsOnlyCounted() throws Exception {
    try (Router stranger = new Router(product, "127.2.0.1")) {
      stranger.send(FlowMessage.of(9, BYTES).template().record(1));
      await()
          .until(
              () ->
                  product.api().count("exporters WHERE exporter IS NULL AND bad_datagrams = 1")
                      == 1);
      stranger.expectFlows("bytes");
    }
  }

  @Test
  void templatesAndRatesOutliveARestartAndAChangeOfPort(@TempDir Path data) throws IOException {
    var templates = Map.of(256, BYTES, 300, new int[] {149, 4, 34, 4});
    try (Product before = new Product(data, "HD_COLLECT_ADDRESSES", ":0")) {
      router.pointAt(before);
      for (int domain = 1; domain <= 2; domain++) {
        router.send(
            new FlowMessage(10, templates)
                .domain(domain)
                .template()
                .optionsTemplate(300)
                .recordOf(300, domain, 10 * domain)
                .record(1));
      }
    }
    try (Product after = new Product(data, "HD_COLLECT_ADDRESSES", ":0");
        Router moved = new Router(after, router.address)) {
      router.pointAt(after);
      router.send(new FlowMessage(10, templates).domain(1).record(3));
      moved.send(new FlowMessage(10, templates).domain(2).record(4));
      router.expectFlows("bytes", "10", "20", "30", "80");
    }
  }

  @Test
  void anAddressThatOthersCanReachNeedsTheExportersNetworks() {
    Settings settings = Settings.of(Map.of("HD_COLLECT_ADDRESSES", ":2055,0.0.0.0:6343"));
    assertThatThrownBy(() -> settings.collector(folder))
        .hasMessageContaining("HD_COLLECT_NETWORKS");
  }

  @Test
  void theViewYieldsToACteOfItsName() throws Exception {
    assertThat(product.api().lines("WITH exporters AS (SELECT 7) FROM exporters"))
        .containsExactly("7");
    assertThat(product.api().lines("SHOW TABLES"))
        .containsExactly("exporter_history", "exporters", "ipflow");
  }
}
