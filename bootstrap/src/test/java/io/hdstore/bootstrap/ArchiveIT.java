package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.bootstrap.settings.Door;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Uses the distribution archive as someone would who has no checkout. */
@Timeout(300)
class ArchiveIT {
  @TempDir static Path scratch;
  private static Path home;
  private static List<String> link;

  @BeforeAll
  static void unpack() throws Exception {
    Path folder = Files.createDirectory(scratch.resolve("some place"));
    try (var tar =
        new Program(
            List.of("tar"),
            scratch,
            Map.of(),
            "xzf",
            System.getProperty("archive"),
            "-C",
            folder)) {
      assertThat(tar.finish().status()).isZero();
    }
    home = folder.toFile().listFiles()[0].toPath();
    Path launcher = scratch.relativize(home.resolve("bin/hdstore"));
    link = List.of(Files.createSymbolicLink(scratch.resolve("link"), launcher).toString());
  }

  @Test
  void holdsTheLicenceAndTheManual() {
    assertThat(home.toFile().list()).contains("LICENSE", "README.md", "docs");
  }

  @Test
  void holdsSparksConnectorButNotSpark() {
    assertThat(home.resolve("spark"))
        .isDirectoryContaining("glob:**/hdstore-spark-connector-*.jar");
    assertThat(home.resolve("lib").toFile().list()).noneMatch(name -> name.contains("spark"));
  }

  @Test
  void runsTheDemoThroughALink() throws Exception {
    try (Program demo = start(Fixtures.freePorts(), "demo", "--rows", 10_000)) {
      assertThat(new Web(demo.ready().url(Door.HTTP)).count("ipflow")).isEqualTo(10_000);

      Outcome outcome = demo.stop();

      assertThat(outcome.status()).isZero();
      assertThat(outcome.err()).doesNotContain("WARN", "Exception");
    }
  }

  @Test
  void javaOptionsMayChooseTheHeapAndTheCollector() throws Exception {
    Map<String, String> options = Map.of("JAVA_OPTS", "-Xmx200m -XX:+UseSerialGC -Xlog:gc:stderr");
    try (Program program = start(new HashMap<>(options), "--version")) {
      Outcome outcome = program.finish();

      assertThat(outcome.out())
          .isEqualTo(home.getFileName().toString().replaceFirst("-", " ") + "\n");
      assertThat(outcome.err()).contains("Using Serial");
    }
  }

  private static Program start(Map<String, String> variables, Object... words) throws IOException {
    variables.put("JAVA_HOME", System.getProperty("java.home"));
    return new Program(link, scratch, variables, words);
  }
}
