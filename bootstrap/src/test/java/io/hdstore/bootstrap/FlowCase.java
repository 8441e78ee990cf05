package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.value.Addresses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A capture or a file from another product, with the answers that expected.tsv has for it. */
record FlowCase(
    String name,
    String format,
    String totals,
    String firstSource,
    String sampling,
    List<Path> files) {
  private static final Path FOLDER = Path.of("../../shared/flows");

  static List<FlowCase> all() throws IOException {
    Clients.need(Files.exists(FOLDER), FOLDER.toString());
    return Files.readAllLines(FOLDER.resolve("expected.tsv")).stream()
        .skip(1)
        .map(line -> line.split("\t", -1))
        .map(
            cells ->
                new FlowCase(
                    cells[0],
                    cells[1],
                    String.join(",", cells[2], cells[3], cells[4], cells[6]),
                    cells[5],
                    cells[7],
                    Stream.of(cells[8].split(" ")).map(FOLDER::resolve).toList()))
        .toList();
  }

  boolean isDatagrams() {
    return format.matches("netflow.|ipfix|sflow5");
  }

  /** Checks the rows of a table, such as a dataset with a condition. */
  void check(Web api, String table) throws Exception {
    assertThat(
            api.lines(
"""
                SELECT count(*) FILTER (NOT reversed), coalesce(sum(raw_bytes) FILTER (NOT reversed), 0),
                       coalesce(sum(raw_packets) FILTER (NOT reversed), 0),
                       coalesce(sum(raw_bytes) FILTER (reversed), 0)
                FROM %s
"""
                    .formatted(table)))
        .as(name)
        .containsExactly(totals);
    String source = Addresses.parse(firstSource).map(Object::toString).orElse("");
    List<String> sources = api.lines("SELECT ip_src FROM " + table + " AND NOT reversed");
    assertThat(totals.startsWith("0,") || sources.contains(source))
        .as(name + " has " + source)
        .isTrue();
    if (sampling.startsWith("record:IE34=")) {
      assertThat(api.lines("SELECT DISTINCT sampling_rate, bytes // raw_bytes FROM " + table))
          .as(name)
          .containsExactly(sampling.replaceFirst(".*=(.*)", "$1,$1"));
    }
  }
}
