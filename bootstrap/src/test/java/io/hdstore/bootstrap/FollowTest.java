package io.hdstore.bootstrap;

import static io.hdstore.bootstrap.Growing.CSV;
import static io.hdstore.bootstrap.Growing.append;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loading a folder again. */
class FollowTest extends FollowCase {
  @ParameterizedTest
  @EnumSource
  void aFileThatHasGrownAddsItsNewRecords(Growing format) throws Exception {
    format.grow(files, 0, 3);
    load();
    format.grow(files, 3, 10);

    assertThat(load().out()).startsWith(format == Growing.ZEEK ? "Loaded 14 " : "Loaded 7 ");
    assertThat(load().err()).contains("already loaded");
    assertThat(answer(format.query(dataset))).isEqualTo(Growing.totals(10));
  }

  @Test
  void anUnchangedFileIsNotRead() throws Exception {
    Path file = write("a.csv", 0, 3);
    load();
    // Any reader would refuse the file in this format.
    assertThat(load("--format", "parquet").err()).contains("already loaded");
    Files.setLastModifiedTime(file, Files.getLastModifiedTime(file));
    assertThat(tryLoad("--format", "parquet").err()).contains("cannot be read as Parquet");
  }

  @ParameterizedTest
  @EnumSource(names = {"CSV", "JSON_LINES", "ZEEK", "DFTRACER"})
  void aTextFileMayBeSeenAtAnyByte(Growing format) throws Exception {
    Path file = format.grow(files, 0, 2);
    load();
    String rest = format.lines(2, 6);
    Random random = new Random(1);
    for (int from = 0, to; from < rest.length(); from = to) {
      to = Math.min(rest.length(), from + 1 + random.nextInt(rest.length() / 4));
      append(file, rest.substring(from, to));
      load();
    }
    assertThat(answer(format.query(dataset))).isEqualTo(Growing.totals(6));
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP_MEMBERS", "ARROW_STREAMS"})
  void packedDataMayBeSeenHalfWritten(Growing format) throws Exception {
    Path file = format.grow(files, 0, 2);
    load();
    byte[] more =
        format == Growing.ARROW_STREAMS
            ? Growing.arrow(2, 60, true)
            : Growing.gzip(CSV.lines(2, 60));
    append(file, Arrays.copyOf(more, more.length - 40));
    assertThat(load().err()).contains("unfinished");
    append(file, Arrays.copyOfRange(more, more.length - 40, more.length));
    load();
    assertThat(totals()).isEqualTo(Growing.totals(60));
  }

  @Test
  void aLastLineWaitsWhileItsWriterHasTheFileOpen() throws Exception {
    String text = CSV.header + CSV.lines(0, 3).strip();
    try (OutputStream out = Files.newOutputStream(files.resolve("a.csv"))) {
      out.write(text.substring(0, text.length() - 1).getBytes(StandardCharsets.UTF_8));
      assertThat(load().err()).contains("Line 4 is unfinished");
      out.write(text.charAt(text.length() - 1));
    }
    load();
    assertThat(totals()).isEqualTo(Growing.totals(3));
  }

  @Test
  void aLastLineOfAFileThatEndsItsLinesWaitsUntilTheUserVouchesForIt() throws Exception {
    Path file = write("a.csv", 0, 2);
    load();
    append(file, CSV.lines(2, 3).strip());
    Files.move(file, files.resolve("a.csv.1"));
    assertThat(load().err()).contains("--finished");
    assertThat(totals()).isEqualTo(Growing.totals(2));
    load("--finished");
    assertThat(totals()).isEqualTo(Growing.totals(3));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1000$=>1111",
        "1005$=>1111",
        "1009$=>10099",
        "^1700000000,1000\n=>",
        "^1700000009,1009\n=>",
        ",1=>,2"
      })
  void aChangeIsReportedEvenUnderTheOldTimeAndTheOtherFilesLoad(String edit) throws Exception {
    Path file = write("a.csv", 0, 10);
    load();
    FileTime before = Files.getLastModifiedTime(file);
    String[] parts = edit.split("=>", -1);
    Files.writeString(file, Files.readString(file).replaceAll("(?m)" + parts[0], parts[1]));
    Files.setLastModifiedTime(file, before);
    write("b.csv", 10, 12);
    Outcome outcome = tryLoad();
    assertThat(outcome.status()).isOne();
    assertThat(outcome.err()).containsOnlyOnce("a.csv: it has changed").contains("--changed rest");
    assertThat(totals()).isEqualTo(Growing.totals(12));
  }

  @Test
  void aChangedFileCanGoOnAndItsCorrectionComesInAfterADelete() throws Exception {
    Files.writeString(files.resolve("a.csv"), CSV.header + CSV.lines(0, 5).replace("1002", "0"));
    load();
    write("a.csv", 0, 8);
    assertThat(load("--changed", "rest").out()).startsWith("Loaded 3 ");
    run("delete", dataset, "--before", "1700000004", "--yes");
    assertThat(load().out()).startsWith("Loaded 4 ");
    assertThat(totals()).isEqualTo(Growing.totals(8));
    write("a.csv", 1, 3);
    assertThat(load("--changed", "all").out()).startsWith("Loaded 2 ");
  }

  @Test
  void rotationLosesAndDoublesNothing() throws Exception {
    Path log = write("app.log", 0, 3);
    load();
    append(log, CSV.lines(3, 5));
    Path first = Files.move(log, files.resolve("app.log.1"));
    write("app.log", 5, 7);
    load();
    append(log, CSV.lines(7, 9));
    Files.write(files.resolve("app.log.2.gz"), Growing.gzip(Files.readString(first)));
    Files.copy(log, first, StandardCopyOption.REPLACE_EXISTING);
    Files.writeString(log, "");
    load();
    write("app.log", 9, 12);
    load();
    assertThat(totals()).isEqualTo(Growing.totals(12));
  }

  @Test
  void aLogThatIsRotatedWithinOneSecondIsNoChangedFile() throws Exception {
    Path log = Files.writeString(files.resolve("app.log"), "ts,n\n1700000000,1000\n");
    load();
    Files.move(log, files.resolve("app.log.1"));
    Files.writeString(log, "ts,n\n1700000000,1001\n");
    load();
    assertThat(totals()).isEqualTo(Growing.totals(2));
  }

  @Test
  void aFolderThatWasMovedGoesOn(@TempDir Path elsewhere) throws Exception {
    write("export-1.csv", 0, 4);
    write("export-2.csv", 0, 9);
    write("other.csv", 9, 12);
    load();
    files = Files.move(files, elsewhere.resolve("moved"));
    append(files.resolve("other.csv"), CSV.lines(12, 15));
    assertThat(load().out()).startsWith("Loaded 3 ").hasLineCount(1);
    Files.writeString(
        files.resolve("edited.csv"), CSV.header + CSV.lines(0, 9).replace("1005", "5"));
    assertThat(tryLoad().err()).contains("edited.csv: it shares records");
    assertThat(totals()).isEqualTo(Growing.totals(15));
  }

  @Test
  void filesThatShareOnlyTheirFirstRecordBothLoadAndGrow() throws Exception {
    Path a = append(write("a.csv", 0, 1), CSV.lines(1, 5));
    Path b = append(write("b.csv", 0, 1), CSV.lines(5, 7));
    load();
    append(a, CSV.lines(7, 8));
    append(b, CSV.lines(8, 20));
    load();
    assertThat(answer("SELECT count(*), count(DISTINCT n) FROM " + dataset)).isEqualTo("21,20");
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "1, 1", "2, 1", "5, 0", "33, 1", "39, 1", "39, 5"})
  void aFileThatBeginsLikeAnotherLoadsWholeAndSaysSo(int shared, int own) throws Exception {
    write("a.csv", 0, 40);
    String text = CSV.header + CSV.lines(0, shared) + CSV.lines(100, 100 + own);
    Files.writeString(files.resolve("b.csv"), text.strip());

    assertThat(load().err()).contains("b.csv: It begins like another file");
    load();

    assertThat(answer("SELECT count(*), count(DISTINCT n) FROM " + dataset))
        .isEqualTo((40 + shared + own) + "," + (40 + own));
  }

  @Test
  void aFileOfOneRecordIsContinuedOnlyByItself() throws Exception {
    Path log = write("a.csv", 0, 1);
    append(write("b.csv", 0, 1), CSV.lines(5, 8));
    load();
    append(Files.move(log, files.resolve("a.csv.1")), CSV.lines(1, 5));
    load();

    assertThat(answer("SELECT count(*), count(DISTINCT n) FROM " + dataset)).isEqualTo("9,8");
  }

  @Test
  void aFileThatWasRenamedAndChangedIsReported() throws Exception {
    Path file = write("a.csv", 0, 5);
    load();
    Files.move(file, files.resolve("b.csv"));
    append(write("b.csv", 0, 4), CSV.lines(7, 9));

    assertThat(tryLoad().err()).contains("b.csv: it has changed");
    assertThat(totals()).isEqualTo(Growing.totals(5));
  }

  @Test
  void aFileThatContinuesAnotherSaysWhatItLeftOut() throws Exception {
    write("a.csv", 0, 4);
    Path longer = write("b.csv", 0, 9);
    assertThat(load().err()).contains("b.csv: It begins with the 4 records of another file");

    append(longer, CSV.lines(9, 10));
    assertThat(load().err()).doesNotContain("another file");
    assertThat(totals()).isEqualTo(Growing.totals(10));
  }

  @Test
  void tracesThatDifferOnlyInArgumentsAreToldApart() throws Exception {
    Path file = Growing.DFTRACER.grow(files, 0, 3);
    String text = Files.readString(file);
    Files.writeString(files.resolve("b.pfw"), text.replace("node", "other").replace("ab", "cd"));
    load();
    assertThat(answer("SELECT count(*), count(DISTINCT host) FROM " + dataset)).isEqualTo("6,2");

    Files.writeString(file, text.replace("{\"hhash", "{\"ret\":1,\"hhash"));
    assertThat(tryLoad().err()).contains("a.pfw: it has changed");
  }

  @Test
  void aTraceThatDefinesAHashLaterHasOnlyGrown() throws Exception {
    Growing trace = Growing.DFTRACER;
    Path file = Files.writeString(files.resolve("a.pfw"), trace.lines(0, 3));
    load();
    append(file, trace.header.substring(2) + trace.lines(3, 5));

    assertThat(load().out()).startsWith("Loaded 2 ");
  }

  @Test
  void loadsAtOnceAddEachRecordOnce() throws Exception {
    for (int round = 0; round < 2; round++) {
      CSV.grow(files, 5000 * round, 5000 * (round + 1));
      try (ExecutorService threads = Executors.newFixedThreadPool(3)) {
        for (Future<Outcome> load :
            threads.<Outcome>invokeAll(Collections.nCopies(3, this::load))) {
          load.get();
        }
      }
    }
    assertThat(totals()).isEqualTo(Growing.totals(10_000));
  }

  @Test
  void theDateOrderOfTheEarlierPartHolds() throws Exception {
    Path file = Files.writeString(files.resolve("a.csv"), "ts;n\n25/01/2024;0,5\n");
    load();
    append(file, "01/02/2024;1,234\n");
    load();
    assertThat(answer("SELECT max(month(ts)), max(n) FROM " + dataset)).isEqualTo("2,1.234");
  }
}
