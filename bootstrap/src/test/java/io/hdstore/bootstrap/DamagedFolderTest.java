package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands say about a folder in which one file is harmed. */
class DamagedFolderTest {
  @TempDir Path root;

  @Test
  void aDamagedLogStopsOneDatasetUntilItsLossIsAcceptedAndALoadThenMendsIt() throws IOException {
    Path first = csv("first.csv", 1);
    Path second = csv("second.csv", 2);
    for (Path file : List.of(first, second)) {
      succeeds("load", "kept", file);
      succeeds("load", "harmed", file);
    }
    Path log = only("log");
    byte[] sound = Files.readAllBytes(log);
    Files.write(log, Arrays.copyOf(sound, sound.length / 2 + sound.length / 4));

    assertThat(run("verify").out()).contains(log.toString());
    assertThat(sumOf("kept").out()).isEqualTo("n\n3\n");
    assertThat(sumOf("harmed").err()).contains(only("damaged").toString(), "delete that file");
    assertThat(run("backup", root.resolve("backup")).err()).contains(only("damaged").toString());

    Files.delete(only("damaged"));
    assertThat(sumOf("harmed").out()).isEqualTo("n\n1\n");
    succeeds("load", "harmed", first, second);
    assertThat(sumOf("harmed").out()).isEqualTo("n\n3\n");
    succeeds("verify");
  }

  @Test
  void damageThatLeavesAValidTextIsNoticed() throws IOException {
    succeeds("load", "kept", csv("first.csv", 1));
    succeeds("user", "token", "ann");
    succeeds("policy", "set", "ann", "kept", "--allow", "read");
    Path users = root.resolve("data/hdstore.users");
    Path policies = root.resolve("data/hdstore.policies");
    Files.writeString(policies, Files.readString(policies).replace("ann", "anl"));
    assertThat(run("policy", "show").err()).contains(policies.toString());
    Files.writeString(users, Files.readAllLines(users).getFirst() + "\n");
    assertThat(run("user", "list").err()).contains(users.toString());

    assertThat(run("verify").out()).contains(users.toString(), policies.toString());
    assertThat(run("backup", root.resolve("backup")).status()).isOne();
  }

  private Path csv(String name, int value) throws IOException {
    return Files.writeString(
        root.resolve(name), "time,n\n2020-01-01 00:00:0%d,%<d\n".formatted(value));
  }

  private Outcome sumOf(String dataset) {
    return run("sql", "SELECT sum(n) AS n FROM " + dataset, "--format", "csv");
  }

  private Path only(String folder) throws IOException {
    try (Stream<Path> files = Files.list(root.resolve("data").resolve(folder))) {
      return files.findFirst().orElseThrow();
    }
  }

  private void succeeds(Object... words) {
    Outcome outcome = run(words);
    assertThat(outcome.status()).as(outcome.err()).isZero();
  }

  private Outcome run(Object... words) {
    return Outcome.of(
        Stream.concat(Stream.of(words), Stream.of("--data", root.resolve("data"))).toArray());
  }
}
