package io.hdstore.adapters.duckdb.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.adapters.duckdb.files.Fixtures.Form;
import io.hdstore.application.load.FileReader;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.Source;
import io.hdstore.application.load.SourceColumn;
import io.hdstore.application.load.SourceRows;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.value.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every {@link FileReader} does. */
abstract class FileReaderContract {
  private static final int ROWS = 120_000;

  @TempDir Path folder;

  abstract FileReader reader();

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "FEATHER_LZ4")
  void readsRecordsInOrderInPiecesWithTheirPlaces(Form form) throws Exception {
    Path plain =
        Fixtures.write(folder, form, "SELECT range AS n, 'x' AS s FROM range(" + ROWS + ")");
    int header = form == Form.CSV || form == Form.TSV ? 1 : 0;
    for (Path file : List.of(plain, Fixtures.gzip(plain))) {
      try (Source source = reader().open(file, "unnamed", null)) {
        List<String> numbers = new ArrayList<>();
        double fraction = 0;
        for (SourceRows rows = source.next(); rows != null; rows = source.next()) {
          assertThat(rows.size()).isBetween(1, ROWS - 1);
          assertThat(rows.columns()).extracting(SourceColumn::name).containsExactly("n", "s");
          assertThat(rows.places().apply(0))
              .isEqualTo((form.isText() ? "line " : "row ") + (numbers.size() + 1 + header));
          assertThat(source.fraction()).isBetween(fraction, 1.0);
          fraction = source.fraction();
          for (int row = 0; row < rows.size(); row++) {
            numbers.add(
                Columns.value(rows.columns().getFirst().values(), Kind.WHOLE, row).toString());
          }
        }
        assertThat(numbers)
            .isEqualTo(IntStream.range(0, ROWS).mapToObj(Integer::toString).toList());
        assertThat(fraction).isGreaterThan(0.9);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "JSONL")
  void givesTheColumnsOfAFileWithNoRecords(Form form) throws Exception {
    Path file = Fixtures.write(folder, form, "SELECT 1 AS n, 'x' AS s LIMIT 0");
    try (Source source = reader().open(file, "unnamed", null)) {
      SourceRows rows = source.next();
      assertThat(rows.size()).isZero();
      assertThat(rows.columns()).extracting(SourceColumn::name).containsExactly("n", "s");
      assertThat(source.next()).isNull();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"*.parquet", "dat?.parquet", "[d]ata.parquet", "it's", "a\\b", "k=v/x.gz"})
  @DisabledOnOs(OS.WINDOWS)
  void takesANameLiterally(String name) throws Exception {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.move(Fixtures.write(folder, Form.PARQUET, "SELECT 1 AS wanted"), file);
    Fixtures.write(folder, Form.PARQUET, "SELECT 2 AS other");
    try (Source source = reader().open(file, name, null)) {
      SourceRows rows = source.next();
      assertThat(rows.columns()).extracting(SourceColumn::name).containsExactly("wanted");
      assertThat(rows.size()).isOne();
    }
    assertThat(file).exists();
  }

  @Test
  void givesAFileThatGrewAnotherVersion() throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "1");
    String before = reader().version(file);
    assertThat(reader().version(file)).isEqualTo(before);
    Files.writeString(file, "2", StandardOpenOption.APPEND);
    assertThat(reader().version(file)).isNotEqualTo(before);
  }

  @Test
  void listsTheDataFilesOfAFolderByName() throws IOException {
    List<String> data = List.of("_old.csv", "a/conn.log", "a/z.parquet", "b.csv.1");
    for (String name :
        Stream.concat(data.stream(), Stream.of("_SUCCESS", ".git/x.csv", "README.md")).toList()) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.createFile(folder.resolve(name));
    }
    assertThat(reader().filesIn(folder)).isEqualTo(data.stream().map(folder::resolve).toList());
    assertThat(reader().filesIn(folder.resolve("_SUCCESS"))).hasSize(1);
  }

  @Test
  void refusesWhatIsNotThere() {
    Path absent = folder.resolve("*.csv");
    assertThatThrownBy(() -> reader().filesIn(folder)).hasMessageContaining("no data files");
    assertThatThrownBy(() -> reader().filesIn(absent)).isInstanceOf(Refusal.class);
    assertThatThrownBy(() -> reader().open(absent, "", null)).hasMessageContaining("no such file");
    assertThatThrownBy(() -> reader().version(folder)).hasMessageContaining("not a plain file");
  }
}
