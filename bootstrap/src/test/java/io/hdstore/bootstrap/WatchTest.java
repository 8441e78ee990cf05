package io.hdstore.bootstrap;

import static io.hdstore.bootstrap.Growing.CSV;
import static io.hdstore.bootstrap.Growing.append;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hdstore.bootstrap.command.Stop;
import io.hdstore.bootstrap.command.Streams;
import io.hdstore.bootstrap.settings.Settings;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code load --watch}. */
class WatchTest extends FollowCase {
  /** Enough for a file to be taken up by excerpts. */
  private static final int MANY = 20_000;

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final Stop stop = new Stop();
  private final ExecutorService watches = Executors.newCachedThreadPool();

  @AfterEach
  void stopWatching() {
    stop.close();

    watches.close();
  }

  @Test
  void zeeksOtherLogsAreLeftOut() throws Exception {
    Growing.ZEEK.grow(files, 0, 3);
    Files.writeString(files.resolve("capture_loss.log"), Growing.ZEEKS_OTHER_LOG);
    watch(dataset + Growing.ZEEK, files);

    awaitTotals(List.of(Growing.ZEEK), 3);
    awaitPrinted("capture_loss.log, are left out");
  }

  @Test
  void aLargeTextFileIsTakenUpAnywhereAndAnEditInItsMiddleIsReported() throws Exception {

    List<Growing> formats = List.of(CSV, Growing.JSON_LINES, Growing.ZEEK, Growing.DFTRACER);
    for (Growing format : formats) {
      Path folder = Files.createDirectory(files.resolve(format.name()));
      format.grow(folder, 0, MANY);
      watch(dataset + format, folder);
    }
    awaitTotals(formats, MANY);
    for (Growing format : formats) {
      Path file = files.resolve(format.name()).resolve(format.fileName);
      String more = format.lines(MANY, MANY + 3);
      append(file, more.substring(0, more.length() - 3));
    }
    awaitTotals(formats, MANY + 2);
    for (Growing format : formats) {
      Path file = files.resolve(format.name()).resolve(format.fileName);
      String last = format.lines(MANY + 2, MANY + 3);
      append(file, last.substring(last.length() - 3));
    }
    awaitTotals(formats, MANY + 3);
    assertThat(printed.toString(UTF_8)).doesNotContain("Error");

    for (Growing format : formats) {
      Path file = files.resolve(format.name()).resolve(format.fileName);
      // One write makes both changes, so that no look falls between them.
      byte[] next =
          (Files.readString(file).replace("1700012345", "1700054321")
                  + format.lines(MANY + 3, MANY + 4))
              .getBytes(UTF_8);
      try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
        channel.write(ByteBuffer.wrap(next));
      }
    }
    formats.forEach(format -> awaitPrinted(format.fileName + ": it has changed"));
    awaitTotals(formats, MANY + 3);
  }

  @Test
  void itGoesOnAfterABadFileWithoutHoldingTheFolderOrUndoingADelete(@TempDir Path own)
      throws Exception {
    target = List.of("--data", own);
    Path file =
        Files.writeString(
            files.resolve("a.csv"), "ts;n\n25/01/2024;0,5\n" + "26/01/2024;2\n".repeat(2 * MANY));
    Path bad = Files.writeString(files.resolve("bad.csv"), "ts;n\nnever;1\n");
    watch(dataset, files);
    awaitPrinted("Error: Cannot load " + bad);
    assertThat(run("delete", dataset, "--before", "2024-02-01", "--yes").status()).isZero();
    append(file, "01/02/2024;1,234\n");
    awaitPrinted("Loaded 1 record from " + file);
    Files.writeString(bad, "ts;n\n2024-02-03;1\n");
    awaitPrinted("Loaded 1 record from " + bad);
    assertThat(answer("SELECT count(*), min(month(ts)), max(n) FROM " + dataset))
        .isEqualTo("2,2,1.234");
    assertThat(printed.toString(UTF_8)).containsOnlyOnce("Error");
  }

  private void awaitTotals(List<Growing> formats, int count) {
    for (Growing format : formats) {
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () ->
                  assertThat(answer(format.query(dataset + format)))
                      .as(printed.toString(UTF_8))
                      .isEqualTo(Growing.totals(count)));
    }
  }

  private void awaitPrinted(String text) {
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(() -> assertThat(printed.toString(UTF_8)).contains(text));
  }

  private void watch(String id, Path folder) {
    var streams =
        new Streams(InputStream.nullInputStream(), printed, new PrintStream(printed, true, UTF_8));

    List<String> words =
        Stream.concat(Stream.of("load", id, folder, "--watch"), target.stream())
            .map(Object::toString)
            .toList();
    watches.execute(() -> new Wiring().runner(Settings.of(Map.of()), streams, stop).run(words));
  }
}
