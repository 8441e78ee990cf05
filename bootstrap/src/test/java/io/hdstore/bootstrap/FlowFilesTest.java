package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.bootstrap.settings.Door;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The flow files of other tools, through the command and over HTTP. */
class FlowFilesTest {
  private static final String ZEEK =
      """
      #separator \\x09
      #fields\tts\tid.orig_h\tid.orig_p\tid.resp_h\tid.resp_p\tproto\tduration\thistory\torig_ip_bytes\tresp_ip_bytes
      #types\ttime\taddr\tport\taddr\tport\tenum\tinterval\tstring\tcount\tcount
      1700000000.250999\t10.0.0.1\t5000\t10.0.0.2\t80\ttcp\t1.500000\tShADr\t300\t900
      1700000001.000000\t2001:db8::1\t128\t2001:db8::2\t129\ticmp\t-\t-\t64\t0
      #close\t2023-11-14-22-13-22
      """;

  @TempDir static Path folder;
  private static Product product;
  private static int datasets;

  @BeforeAll
  static void start() throws IOException {
    product = new Product(folder.resolve("data"));
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @Test
  void everyFileGivesItsAnswerHoweverItComes() throws Exception {
    List<FlowCase> files = FlowCase.all().stream().filter(each -> !each.isDatagrams()).toList();
    for (FlowCase file : files) {
      Path path = file.files().getFirst();
      String format = file.format().replaceFirst("-(tsv|csv|json|eve|parquet)$", "");
      file.check(product.api(), loaded(path) + " WHERE true");
      file.check(product.api(), loaded(path, "--format", format) + " WHERE true");

      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      try (OutputStream out = new GZIPOutputStream(packed)) {
        Files.copy(path, out);
      }
      String records = "/v1/datasets/" + file.name() + "/records?time_zone=UTC";
      assertThat(
              product.api().post(records + "&format=" + format, packed.toByteArray()).statusCode())
          .isEqualTo(200);
      file.check(product.api(), file.name() + " WHERE true");
      long once = product.api().count(file.name());
      product.api().post(records, packed.toByteArray());
      assertThat(product.api().count(file.name())).isEqualTo(2 * once);
    }
    assertThat(files).hasSizeGreaterThan(10);
  }

  @Test
  void zeekGivesBothWaysWithTheirFlagsAlsoFromJoinedLogs() throws Exception {
    assertThat(
            rows(
                ZEEK + ZEEK,
                "DISTINCT start_ms, duration_ms, ip_src, port_dst, proto, tcp_flags, icmp_type,"
                    + " bytes, reversed"))
        .containsExactlyInAnyOrder(
            "1700000000250,1500,10.0.0.1,80,tcp,18,,300,false",
            "1700000000250,1500,10.0.0.2,5000,tcp,22,,900,true",
            "1700000001000,0,2001:db8::1,129,ipv6-icmp,,128,64,false");
  }

  @Test
  void zeeksFolderGivesItsConnectionsAndNoneOfItsOtherLogs(@TempDir Path logs) throws Exception {
    Files.writeString(logs.resolve("capture_loss.log"), Growing.ZEEKS_OTHER_LOG);
    Files.writeString(logs.resolve("conn-summary.00:00:00-01:00:00.log"), ">== Total ===\n");
    Files.writeString(logs.resolve("conn.00:00:00-01:00:00.log"), ZEEK);
    Files.writeString(logs.resolve("dns.log"), "{\"ts\":1700000000.5,\"query\":\"a\"}\n");
    Files.writeString(logs.resolve("sensor-2.log"), ZEEK.replace("170000000", "170000009"));

    assertThat(product.api().lines("SELECT sum(bytes) FROM " + loaded(logs)))
        .containsExactly("2528");
    assertThat(load(logs, "--format", "zeek").err()).contains("capture_loss.log, are left out");
    assertThat(load(logs.resolve("dns.log"), "--format", "zeek").err())
        .contains("does not have the columns");
  }

  @Test
  void nfdumpsNewerCsvHasIcmpInThePort() throws Exception {
    String text =
        """
        firstSeen,duration,proto,srcAddr,srcPort,dstAddr,dstPort,packets,bytes,flows
        2024-05-01 10:00:00.125,2.250,1,10.0.0.1,0,10.0.0.2,3.13,1,84,1
        2024-05-01 10:00:01.000,0.000,6,10.0.0.1,999,10.0.0.2,443,2,120,1
        """;
    assertThat(rows(text, "start_ms, duration_ms, proto, port_dst, icmp_type, icmp_code, bytes"))
        .containsExactlyInAnyOrder(
            "1714557600125,2250,icmp,781,3,13,84", "1714557601000,0,tcp,443,,,120");
  }

  @Test
  void nfdumpsOwnWordsAreReadAndAFlowWithNoTimeGetsItsArrival() throws Exception {
    String text =
        """
        ts,te,td,sa,da,pr,flg,ipkt,ibyt,nh,tr
        1970-01-01 00:00:00,1970-01-01 00:00:00,0.000,::1,::2,ICMP6,........,1,2,0.0.0.0,2024-05-01 10:00:00.500
        2024-05-01 09:00:00,2024-05-01 09:00:01,1.100,10.0.0.1,10.0.0.2,TCP,C..AP.SF,1,2,10.0.0.9,2024-05-01 10:00:00.500
        Summary
        flows,bytes,packets,avg_bps,avg_pps,avg_bpp
        2,4,2,0,0,0
        """;
    assertThat(rows(text, "timestamp, received, proto, tcp_flags, next_hop"))
        .containsExactlyInAnyOrder(
            "1714557600,1714557600,ipv6-icmp,0,", "1714554000,1714557600,tcp,155,10.0.0.9");
  }

  @Test
  void nfdumpsSummaryIsLeftOutAfterColumnsWereMovedAndAdded() throws Exception {
    String text =
        """
        ibyt,sa,ts,te,td,da,ipkt,note
        70,10.0.0.1,2024-05-01 09:00:00,2024-05-01 09:00:01,1.100,10.0.0.2,1,x
        ,,Summary,,,,,x
        ,avg_bps,flows,bytes,packets,avg_pps,avg_bpp,x
        ,0,1,70,1,0,0,x
        """;
    assertThat(rows(text, "ip_src, bytes")).containsExactly("10.0.0.1,70");
  }

  @Test
  void goflow2IsScaledAndKeepsItsNanosecondsExact() throws Exception {
    String text =
        """
        {"time_received_ns":1767324720999999999,"time_flow_start_ns":1767324719999999999,"time_flow_end_ns":0,"sampling_rate":512,"sampler_address":"192.0.2.1","src_addr":"10.0.0.1","proto":"ICMPv6","bytes":100,"packets":1,"src_net":"10.0.0.0/8"}
        """;
    assertThat(
            rows(text, "start_ms, received, bytes, packets, raw_bytes, proto, mask_src, exporter"))
        .containsExactly("1767324719999,1767324720,51200,512,100,ipv6-icmp,8,192.0.2.1");
  }

  @Test
  void suricatasAlertsDoNotCountTheirFlowAgain() throws Exception {
    String event =
        """
        {"timestamp":"2024-05-01T12:00:09.000000+0200","flow_id":1,"event_type":"%s","vlan":[30,40],"src_ip":"10.0.0.1","dest_ip":"10.0.0.2","proto":"TCP","flow":{"bytes_toserver":5,"bytes_toclient":7,"start":"2024-05-01T12:00:00.000000+0200","action":"drop"},"tcp":{"tcp_flags_ts":"1a","tcp_flags_tc":"12"}}
        """;
    assertThat(
            rows(
                event.formatted("alert") + event.formatted("flow"),
                "timestamp, bytes, tcp_flags, vlan_in, action"))
        .containsExactlyInAnyOrder("1714557600,5,26,30,deny", "1714557600,7,18,,deny");
  }

  @Test
  void aFaultNamesItsLineAndTheFilesColumn() throws Exception {
    assertThat(load(file(ZEEK.replace("5000", "70000"))).err())
        .contains("line 4: \"70000\" does not fit id.orig_p");
    assertThat(load(file(ZEEK + ZEEK.replace("history", "uid"))).err())
        .contains("line 8: the fields change");
    assertThat(load(Fixtures.EVENTS, "--format", "zeek").err())
        .contains("does not have the columns of Zeek's conn.log");
  }

  @Test
  void aPlainFormatLoadsTheColumnsAsTheyAre() throws Exception {
    String dataset = loaded(file(ZEEK), "--format", "tsv");
    assertThat(product.api().lines("SELECT max(history) FROM " + dataset)).containsExactly("ShADr");
    assertThat(
            Outcome.of(
                    "load",
                    dataset,
                    file(ZEEK + "\n"),
                    "--format",
                    "zeek",
                    "--url",
                    product.url(Door.HTTP))
                .err())
        .contains("does not have the flow schema");
  }

  private static List<String> rows(String text, String columns) throws Exception {
    return product.api().lines("SELECT " + columns + " FROM " + loaded(file(text)));
  }

  private static Path file(String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "flows", ".log"), text);
  }

  private static String loaded(Path file, Object... options) {
    Outcome outcome = load(file, options);
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return "flows" + datasets;
  }

  private static Outcome load(Path file, Object... options) {
    Stream<Object> words =
        Stream.of(
            "load", "flows" + ++datasets, file, "--time-zone=UTC", "--url", product.url(Door.HTTP));
    return Outcome.of(Stream.concat(words, Stream.of(options)).toArray());
  }
}
