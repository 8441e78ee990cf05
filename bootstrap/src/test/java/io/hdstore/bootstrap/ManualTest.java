package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.bootstrap.settings.Binding;
import io.hdstore.bootstrap.settings.ClusterSettings;
import io.hdstore.bootstrap.settings.Door;
import io.hdstore.bootstrap.settings.SettingNames;
import io.hdstore.bootstrap.settings.Settings;
import io.hdstore.bootstrap.settings.Variables;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual's settings, options and links true. */
class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final String NAME = "(?:HD|FERMIHDI)_[A-Z0-9_]*[A-Z]";
  private static final List<Path> PAGES =
      Stream.concat(Stream.of(ROOT.resolve("README.md")), files(ROOT.resolve("docs"), ".md"))
          .toList();

  /** The SDK's page shows the examples, which have variables of their own. */
  private static final String MANUAL =
      PAGES.stream()
          .filter(page -> !page.endsWith("sdk.md"))
          .map(ManualTest::text)
          .collect(Collectors.joining("\n"));

  private record Row(String name, String fallback) {}

  @Test
  void eachSettingIsInOneTableAndNoOtherIsMentioned() {
    Set<String> settings = settingsInTheCode();

    assertThat(rows()).extracting(Row::name).containsExactlyInAnyOrderElementsOf(settings);
    assertThat(all("\\b(" + NAME + ")\\b", MANUAL)).isSubsetOf(settings);
    Map<String, String> set = settings.stream().collect(Collectors.toMap(name -> name, _ -> "1"));
    assertThat(SettingNames.unknownIn(new Variables(set))).isEmpty();
  }

  @Test
  void aSettingAtItsListedDefaultChangesNothing() {
    // These are read by the launcher, or only together with a connection.
    String elsewhere = "HD_START_CACHE_ENABLED|HD_S3_.*|FERMIHDI_.*";
    List<Row> literal =
        rows().stream()
            .filter(row -> row.fallback().matches("[0-9.]+|true|false|`[:a-zX][^` ]*`"))
            .filter(row -> !row.name().matches(elsewhere))
            .toList();

    assertThat(literal).hasSizeGreaterThan(20);
    for (Row row : literal) {
      assertThat(effect(Map.of(row.name(), row.fallback().replace("`", ""))))
          .as(row.name())
          .isEqualTo(effect(Map.of()));
      assertThatThrownBy(() -> effect(Map.of(row.name(), "[")), "%s is not read", row.name())
          .isInstanceOf(HdException.class);
    }
  }

  @Test
  void eachOptionIsMentionedAndEachThatAnExampleGivesExists() {
    for (String command : all("(?m)^  ([a-z-]+) ", Outcome.of("--help").out())) {
      List<String> options = all("(?m)^  (--[a-z-]+)", Outcome.of(command, "--help").out());
      assertThat(all("`(--[a-z-]+)", MANUAL)).as(command).containsAll(options);
      for (String example : all("hdstore " + command + " ([^`|#\n]*)", MANUAL)) {
        assertThat(all(" (--[a-z-]+)", " " + example)).as(command).isSubsetOf(options);
      }
    }
  }

  @Test
  void everyLinkLeadsToAFileAndAHeading() {
    for (Path page : PAGES) {
      for (String link : all("]\\((?!https?:)([^) ]+)\\)", prose(page))) {
        String[] parts = link.split("#", -1);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        assertThat(target).as("%s in %s", link, page).exists();
        if (parts.length > 1) {
          assertThat(all("(?m)^#+ (.*)", prose(target)))
              .as("%s in %s", link, page)
              .map(
                  title ->
                      title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
              .contains(parts[1]);
        }
      }
    }
  }

  private static Set<String> settingsInTheCode() {
    Set<String> names = new TreeSet<>(all("\\$\\{(" + NAME + ")", text(ROOT.resolve("hdstore"))));
    Stream.of(ROOT.toFile().list())
        .filter(module -> module.matches("adapters-.*|application|bootstrap"))
        .flatMap(module -> files(ROOT.resolve(module).resolve("src/main"), ".java"))
        .forEach(source -> names.addAll(all("\"(" + NAME + ")\"", text(source))));
    for (Door door : Door.values()) {
      Stream.of("ADDRESS", "ENABLED", "PASSWORD_FILE").map(door::variable).forEach(names::add);
    }
    Stream.of(ClusterSettings.Port.values()).forEach(port -> names.add(port.variable()));
    return names;
  }

  private static List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    for (String table : all("(?m)^\\| Setting \\|.*\n((?:\\|.*\n)+)", MANUAL)) {
      for (String line : table.lines().toList()) {
        String[] cells = line.split("\\|", -1);
        all("`(" + NAME + ")`", cells[1])
            .forEach(name -> rows.add(new Row(name, cells[2].strip())));
      }
    }
    return rows;
  }

  private static List<Object> effect(Map<String, String> variables) {
    Settings settings = Settings.of(variables);
    return List.of(
        settings.folderWait(),
        settings.queryTimeout(),
        settings.pushdown(),
        settings.summaries(),
        settings.warmUp(),
        settings.maxUpload(),
        settings.lookback(),
        settings.maxRows(),
        settings.queryWeight(),
        settings.timeIndexInterval(),
        settings.gateways(),
        settings.collector(ROOT),
        settings.bindings().stream().map(Binding::address).toList(),
        settings.cluster().filterMode(),
        Stream.of(ClusterSettings.Port.values()).map(settings.cluster()::address).toList());
  }

  private static List<String> all(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }

  private static String prose(Path page) {
    return text(page).replaceAll("(?s)```.*?```", "");
  }

  private static String text(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static Stream<Path> files(Path folder, String ending) {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(path -> path.toString().endsWith(ending)).toList().stream();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
