package io.hdstore.adapters.flight;

import io.hdstore.application.load.FileFormat;
import io.hdstore.application.load.Loader;
import io.hdstore.application.load.Zoning;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.upload.Spool;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest.TableDefinitionOptions.TableExistsOption;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest.TableDefinitionOptions.TableNotExistOption;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;

/** Bulk ingest. The batches wait in a file until the last has come, and then load as one write. */
record Ingest(Proxy proxy, Loader loader, Spool spool) {
  private static final String TIME_FIELD = "time_field";
  private static final String TIME_ZONE = "time_zone";
  private static final String KEY = "idempotency_key";

  /** Returns the number of records, once they are durable. */
  long load(CommandStatementIngest command, Upload upload) {
    checkOptions(command);
    checkTarget(command);
    Map<String, String> options = command.getOptionsMap();
    Loader.Repeat repeat =
        replacesLookup(command)
            ? new Loader.Repeat.Replace()
            : Loader.Repeat.byKey(options.get(KEY));
    ZoneId zone = options.containsKey(TIME_ZONE) ? Zoning.zoneNamed(options.get(TIME_ZONE)) : null;
    return spool.withFile(
        out -> receive(upload, out),
        file -> {
          checkTarget(command); // The upload may have taken long.
          var request =
              new Loader.Request(
                      command.getTable(),
                      file,
                      "the upload",
                      FileFormat.ARROW,
                      null,
                      options.get(TIME_FIELD),
                      repeat)
                  .withZone(zone);
          return loader
              .load(Caller.current().identity(), request, (_, _) -> upload.checkRunning())
              .records();
        });
  }

  private void receive(Upload upload, OutputStream out) throws IOException {
    boolean more = upload.next();
    try (var writer =
        new ArrowStreamWriter(
            upload.batch(), upload.dictionaries(), new BufferedOutputStream(out, 256 << 10))) {
      for (writer.start(); more; more = upload.next()) {
        writer.writeBatch();
        if (writer.bytesWritten() > spool.limit()) {
          throw new HdException(
              ErrorCode.LIMIT_EXCEEDED,
              "The upload has more than "
                  + spool.limit()
                  + " bytes. Split it, or raise HD_SQL_HTTP_MAX_UPLOAD_MB");
        }
      }
      writer.end();
    }
  }

  private static void checkOptions(CommandStatementIngest command) {
    Statement.refuseTransaction(command.getTransactionId());
    if (command.getTemporary()) {
      throw Failures.unsupported("There are no temporary datasets");
    }
    if (!Set.of("", Catalog.NAME).contains(command.getCatalog())
        || !Set.of("", Catalog.SCHEMA).contains(command.getSchema())) {
      throw HdException.invalid("Datasets are in " + Catalog.NAME + "." + Catalog.SCHEMA + " only");
    }
    for (String option : command.getOptionsMap().keySet()) {
      if (!Set.of(TIME_FIELD, TIME_ZONE, KEY).contains(option)) {
        throw HdException.invalid(
            "Ingest has no option \""
                + option
                + "\", only "
                + TIME_FIELD
                + ", "
                + TIME_ZONE
                + " and "
                + KEY);
      }
    }
  }

  private boolean replacesLookup(CommandStatementIngest command) {
    return command.getTableDefinitionOptions().getIfExists()
            == TableExistsOption.TABLE_EXISTS_OPTION_REPLACE
        && proxy
            .dataset(Caller.current().identity(), command.getTable())
            .filter(Schema::isLookup)
            .isPresent();
  }

  private void checkTarget(CommandStatementIngest command) {
    var wish = command.getTableDefinitionOptions();
    String id = command.getTable();
    if (proxy.dataset(Caller.current().identity(), id).isEmpty()) {
      if (wish.getIfNotExist() != TableNotExistOption.TABLE_NOT_EXIST_OPTION_CREATE) {
        throw new HdException(
            ErrorCode.UNKNOWN_DATASET,
            "There is no dataset \"" + id + "\". Ingest in a mode that creates it");
      }
    } else if (wish.getIfExists() == TableExistsOption.TABLE_EXISTS_OPTION_REPLACE) {
      if (!replacesLookup(command)) {
        throw Failures.unsupported("Ingest cannot replace the dataset \"" + id + "\", only append");
      }
    } else if (wish.getIfExists() != TableExistsOption.TABLE_EXISTS_OPTION_APPEND) {
      throw new HdException(
          ErrorCode.DATASET_EXISTS,
          "There is a dataset \"" + id + "\" already. Ingest in a mode that appends");
    }
  }
}
