package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * A local Maven repository with this build's SDK installed in it. Everything else is a link into
 * the user's own repository, which so gains nothing of hdstore.
 */
final class TemporaryRepository {
  private static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();
  private static final List<String> MODULES =
      List.of(
          "domain",
          "application",
          "interchange",
          "adapters-duckdb",
          "adapters-fhdwp",
          "adapters-proxy",
          "adapters-dms",
          "sdk");

  private TemporaryRepository() {}

  static boolean isBuilt() {
    return MODULES.stream().map(TemporaryRepository::classes).allMatch(Files::isDirectory);
  }

  static Path create(Path repository) throws IOException {
    Path own =
        Path.of(
            System.getProperty(
                "localRepository", System.getProperty("user.home") + "/.m2/repository"));
    linkAllBut("io", own, repository);
    linkAllBut("hdstore", own.resolve("io"), repository.resolve("io"));
    install(repository, "hdstore", CHECKOUT);
    for (String module : MODULES) {
      String jar = install(repository, "hdstore-" + module, CHECKOUT.resolve(module)) + ".jar";
      int status =
          ToolProvider.findFirst("jar")
              .orElseThrow()
              .run(System.out, System.err, "cf0", jar, "-C", classes(module).toString(), ".");
      assertThat(status).isZero();
    }
    return repository;
  }

  /** Takes the links away, so that nothing that removes the folder can follow them. */
  static void unlink(Path repository) throws IOException {
    try (Stream<Path> entries = Files.walk(repository, 2)) {
      for (Path link : entries.filter(Files::isSymbolicLink).toList()) {
        Files.delete(link);
      }
    }
  }

  /** Copies the POM, and returns the path of the artifact's files without their ending. */
  private static String install(Path repository, String artifact, Path module) throws IOException {
    Matcher version =
        Pattern.compile("<version>(.+?)<").matcher(Files.readString(CHECKOUT.resolve("pom.xml")));
    assertThat(version.find()).isTrue();
    Path folder = repository.resolve("io/hdstore", artifact, version.group(1));
    String base =
        Files.createDirectories(folder).resolve(artifact + "-" + version.group(1)).toString();
    Files.copy(module.resolve("pom.xml"), Path.of(base + ".pom"));
    return base;
  }

  private static void linkAllBut(String name, Path from, Path to) throws IOException {
    Files.createDirectories(to);
    try (Stream<Path> entries = Files.list(from)) {
      for (Path entry : entries.filter(each -> !each.endsWith(name)).toList()) {
        Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
      }
    }
  }

  private static Path classes(String module) {
    return CHECKOUT.resolve(module, "target/classes");
  }
}
