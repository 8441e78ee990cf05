package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatsCommandTest {
  @TempDir Path files;

  /** Ten minutes, in each second of which "read" takes 3 and "write" takes -0.5 or 1000. */
  @BeforeEach
  void load() throws IOException {
    String records =
        IntStream.range(0, 600)
            .mapToObj(
                t ->
                    "%d,read,3\n%d,write,%s\n"
                        .formatted(1_700_000_400 + t, 1_700_000_400 + t, t < 100 ? "-0.5" : "1000"))
            .collect(Collectors.joining("", "time,name,took\n", ""));
    run("load", "calls", Files.writeString(files.resolve("calls.csv"), records));
  }

  @Test
  void figuresAndBarsComeFromTheStatisticsAlone() {
    run("index", "calls", "--statistics", "took:name");

    Outcome outcome = run("stats", "calls");

    assertThat(outcome.err()).isEmpty();
    assertThat(lines(outcome))
        .containsSubsequence(
            "took (blocks: 1 from statistics, 0 read)",
            "1200 | 501750 | 418.125 | 491.98 | -0.5 | 3.01563 | 1000 | 1000 | 1000",
            "(-1..-0.5] | 100 | ██████▊",
            "[2..4) | 600 | " + "█".repeat(40),
            "took by name (blocks: 1 from statistics, 0 read)",
            "read | 600 | 1800 | 3 | 0 | 3 | 3 | 3 | 3 | 3 | ██████████",
            "Records over time (blocks: 1 from statistics, 0 read)",
            "2023-11-14 22:20:00 | 60 | " + "█".repeat(40));
  }

  @Test
  void aBlockThatTheWindowCutsIsReadAndSaidToBe() {
    run("index", "calls", "--statistics", "took:name");

    Outcome outcome =
        run(
            "stats",
            "calls",
            "--before",
            "2023-11-14 22:20:07",
            "--by",
            "name",
            "--value",
            "write");

    assertThat(outcome.err()).contains("A block is read if the window cuts it");
    assertThat(lines(outcome))
        .containsSubsequence(
            "took (blocks: 0 from statistics, 1 read)",
            "7 | -3.5 | -0.5 | 0 | -0.5 | -0.5 | -0.5 | -0.5 | -0.5");
    assertThat(lines(run("stats", "calls", "--before", "2020-01-01")))
        .containsExactly("took has no values");
  }

  @Test
  void withoutStatisticsItSaysHowToGetThemOrReadsWhenTold() {
    assertThat(run("stats", "calls").err()).contains("keeps no statistics", "hdstore index calls");
    assertThat(run("stats", "calls", "--measure", "name").err()).contains("a field of numbers");
    assertThat(lines(run("stats", "calls", "--measure", "took", "--by", "name", "--top", "1")))
        .contains("took by name, the 1 commonest of 2 values (blocks: 0 from statistics, 1 read)");
  }

  private static Stream<String> lines(Outcome outcome) {
    return outcome.out().lines().map(line -> line.strip().replaceAll(" +", " "));
  }

  private Outcome run(Object... words) {
    return Outcome.of(
        Stream.concat(Arrays.stream(words), Stream.of("--data", files.resolve("data"))).toArray());
  }
}
