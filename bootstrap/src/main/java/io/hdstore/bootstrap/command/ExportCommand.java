package io.hdstore.bootstrap.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.duckdb.export.ParquetFolder;
import io.hdstore.application.export.ExportPlan;
import io.hdstore.application.sql.SqlSettings;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Value;
import io.hdstore.interchange.answer.AnswerFormat;
import io.hdstore.interchange.schema.SchemaJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.springframework.shell.core.command.CommandOption;
import org.springframework.util.FileSystemUtils;

/** {@code hdstore export}. */
final class ExportCommand extends HdCommand {
  private static final CommandOption FROM = option("from", "The first time to export (no limit)");
  private static final CommandOption BEFORE =
      option("before", "The first time to leave out (no limit)");

  /** Engines pass over hidden folders, so they never read a part of an export for the whole. */
  private static final String UNFINISHED = ".unfinished";

  ExportCommand(Environment environment) {
    super(
        environment,
        "export",
        "DATASET DIR",
        "Writes a dataset to an empty folder as Parquet, with a folder for each day",
        "hdstore export ipflow flows/ --from 2026-09-01 --before 2026-10-01",
        FROM,
        BEFORE,
        Targets.DATA,
        Targets.URL);
  }

  @Override
  void run(Invocation invocation) throws IOException, InterruptedException {
    if (invocation.arguments().size() != 2) {
      throw new UsageException("export needs a dataset and a folder");
    }
    Path folder = Path.of(invocation.arguments().getLast()).toAbsolutePath();
    if (Files.exists(folder) && (!Files.isDirectory(folder) || !entries(folder).isEmpty())) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, "Cannot export to " + folder + ": it is not an empty folder");
    }
    try (Target target = targets.open(invocation)) {
      Schema dataset = target.dataset(invocation.arguments().getFirst());
      ExportPlan plan =
          new ExportPlan(dataset, TimeOptions.window(invocation, dataset, FROM, BEFORE));
      Path unfinished = Files.createDirectory(Files.createDirectories(folder).resolve(UNFINISHED));
      try {
        long records = write(target, plan, new ParquetFolder(dataset, unfinished));
        Files.writeString(unfinished.resolve("_schema"), SchemaJson.write(dataset));
        for (Path entry : entries(unfinished)) {
          Files.move(entry, folder.resolve(unfinished.relativize(entry)));
        }
        Files.createFile(folder.resolve("_SUCCESS"));
        streams.result(
            "Exported %s of %s to %s".formatted(Amounts.records(records), dataset.id(), folder));
      } finally {
        FileSystemUtils.deleteRecursively(unfinished);
      }
    }
  }

  private long write(Target target, ExportPlan plan, ParquetFolder files) throws IOException {
    ByteArrayOutputStream cuts = new ByteArrayOutputStream();
    Optional<String> question = plan.cuts(ExportPlan.PIECE_RECORDS);
    if (question.isPresent()) {
      target.query(question.get(), AnswerFormat.CSV, ExportCommand::refuseIfCut, cuts);
    }
    List<Value> times =
        cuts.toString(UTF_8)
            .lines()
            .skip(1)
            .<Value>map(time -> Value.Whole.of(new BigInteger(time)))
            .toList();
    long records = 0;
    for (String piece : plan.pieces(times)) {
      stop.check();
      records += copy(target, piece, files);
    }
    return records;
  }

  private static long copy(Target target, String statement, ParquetFolder files)
      throws IOException {
    Pipe pipe = Pipe.open();
    CompletableFuture<Long> written =
        CompletableFuture.supplyAsync(
            () -> {
              try (InputStream in = Channels.newInputStream(pipe.source())) {
                return files.add(in);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            },
            task -> Thread.ofPlatform().daemon().start(task));
    try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
      target.query(statement, AnswerFormat.ARROW, ExportCommand::refuseIfCut, out);
    } catch (IOException readerLeft) {
      // The reader's own failure, which the join throws, names the cause.
    } catch (RuntimeException failure) {
      var _ = written.exceptionally(_ -> 0L).join();
      throw failure;
    }
    return Stop.join(written);
  }

  private static void refuseIfCut(String notice) {
    if (notice.contains(SqlSettings.MAX_ROWS_SETTING)) {
      throw new HdException(ErrorCode.LIMIT_EXCEEDED, "Cannot export every record. " + notice);
    }
  }

  private static List<Path> entries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }
}
