package io.hdstore.benchmarks.workload;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A dataset's files and statements. Each file is made when it is first asked for, and kept. */
public final class Workload {
  /** How many sets of literals each query has. */
  public static final int VARIANTS = 64;

  private static final int STEPS = 360;

  private final Dataset dataset;
  private final Path folder;
  private final Map<String, List<String>> literals = new HashMap<>();

  public Workload(Dataset dataset, Path work) throws IOException {
    this.dataset = dataset;
    this.folder = Files.createDirectories(work.resolve(dataset.name()));
  }

  public Dataset dataset() {
    return dataset;
  }

  /** Holds this dataset's files, and what the engines make of them. */
  public Path folder() {
    return folder;
  }

  public Path schema() throws IOException {
    return Files.writeString(folder.resolve("schema.json"), dataset.schema());
  }

  public Path parquet() {
    return file("rows.parquet", dataset.select(), "FORMAT parquet");
  }

  /** The query that gives a file's rows in an engine's own types, if the file's do not suit it. */
  public Optional<String> conversion(String engine, Path file) {
    return dataset.sections("tables.sql").stream()
        .filter(section -> section.title().equalsIgnoreCase(engine))
        .findFirst()
        .map(section -> SqlFile.fill(section.sql(), _ -> SqlFile.quoted(file)));
  }

  /** The file, or a copy in the engine's own types. */
  public Path converted(String engine, Path file) {
    return conversion(engine, file)
        .map(select -> file(engine + "-" + file.getFileName(), select, "FORMAT parquet"))
        .orElse(file);
  }

  public Path csv() {
    return file("rows.csv", "FROM " + SqlFile.quoted(parquet()), "FORMAT csv, HEADER");
  }

  /** One node's rows, as if writes of a thousand had been dealt out to the nodes in turn. */
  public Path share(int node, int nodes) {
    String select =
        "SELECT * EXCLUDE file_row_number FROM read_parquet(%s, file_row_number = true) WHERE file_row_number // 1000 %% %s = %s"
            .formatted(SqlFile.quoted(parquet()), nodes, node);
    return file("share-%s-of-%s.parquet".formatted(node + 1, nodes), select, "FORMAT parquet");
  }

  /** One second of flows, an hour after the others, so that adding it changes no answer. */
  public Path laterFlows(int rows) {
    String select =
        "SELECT * REPLACE (timestamp + %d AS timestamp) FROM (%s)"
            .formatted(dataset.seconds() + 3600, dataset.resized(rows, 1).select());
    return file("later-" + rows + ".parquet", select, "FORMAT parquet");
  }

  /** The query's variants for one engine. A variant has the same literals on every engine. */
  public List<String> statements(Query query, String engine) {
    return IntStream.range(0, VARIANTS)
        .mapToObj(variant -> SqlFile.fill(query.textFor(engine), name -> literal(name, variant)))
        .toList();
  }

  private @Nullable String literal(String name, int variant) {
    if (!literals.containsKey(name)) {
      for (String resources : dataset.folders()) {
        for (SqlFile.Section section : SqlFile.sections(resources + "/literals.sql")) {
          List<String> names = List.of(section.title().split(", "));
          if (names.contains(name) && !literals.containsKey(name)) {
            literals.put(name, draw(section, names.indexOf(name)));
          }
        }
      }
    }
    List<String> values = literals.get(name);
    return values == null ? null : values.get(variant % values.size());
  }

  private List<String> draw(SqlFile.Section section, int column) {
    Map<String, Object> facts =
        Map.of(
            "start",
            Dataset.START + "::BIGINT",
            "seconds",
            dataset.seconds(),
            "step",
            dataset.seconds() / STEPS,
            "rows",
            dataset.rows(),
            "seed",
            dataset.seed(),
            "variants",
            VARIANTS);
    String select =
        "WITH %s AS NOT MATERIALIZED (FROM %s) %s"
            .formatted(
                dataset.id(), SqlFile.quoted(parquet()), SqlFile.fill(section.sql(), facts::get));
    String name = "literals-%08x.tsv".formatted(select.hashCode());
    try {
      List<String> lines =
          Files.readAllLines(
              file(name, select, "FORMAT csv, HEADER false, DELIMITER '\t', QUOTE ''"));
      if (lines.isEmpty()) {
        throw new IllegalStateException(
            "Cannot draw the literals " + section.title() + " from so few rows");
      }
      return lines.stream().map(line -> line.split("\t", -1)[column]).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path file(String name, String select, String options) {
    Path file = folder.resolve(name);
    if (Files.exists(file)) {
      return file;
    }
    System.err.println("Generating " + file);
    Path partial = folder.resolve("partial");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(dataset.script());
      statement.execute("COPY (%s) TO %s (%s)".formatted(select, SqlFile.quoted(partial), options));
      // Otherwise the system would still be writing the file while a load is timed.
      Disk.sync(partial);
      return Files.move(partial, file);
    } catch (SQLException | IOException e) {
      throw new IllegalStateException("Cannot generate " + file + ": " + e.getMessage(), e);
    }
  }
}
