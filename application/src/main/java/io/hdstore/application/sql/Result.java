package io.hdstore.application.sql;

import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.query.ScanStats;
import java.util.List;

/** A statement's answer, made as it is read. It may fail after some rows, and must be closed. */
public interface Result extends RowStream {
  /** {@code SELECT}, {@code EXPLAIN}, {@code SHOW}, {@code SET}, {@code BEGIN} and so on. */
  String command();

  /** Empty for a command that gives no rows. */
  List<ResultColumn> columns();

  /** What the user should know about the answer; complete before the first row. */
  List<String> notices();

  /** The sum over the statement's scans, complete after the last row. */
  ScanStats stats();
}
