package io.hdstore.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What Jazzer calls. */
public final class Fuzzer {
  private static Target target;

  private Fuzzer() {}

  /** Takes the target's name, and the folder of its corpus, to which it adds the seeds. */
  public static void fuzzerInitialize(String[] arguments) throws IOException {
    Path corpus = Path.of(arguments[1]);
    target = Targets.named(arguments[0], Files.createDirectories(corpus.resolveSibling("scratch")));
    int number = 0;
    for (byte[] seed : target.seeds()) {
      Files.write(corpus.resolve("seed-" + number++), seed);
    }
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    Limits.check(target, input);
  }
}
