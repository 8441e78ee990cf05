package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.RowStream;
import java.util.List;

/** Rows that a statement reads through the table function {@link #FUNCTION}. */
public interface Feed {
  /** Its argument is a position among the feeds of the statement that calls it. */
  String FUNCTION = "hd_feed";

  List<ResultColumn> columns();

  long rowBound();

  /** Whether a column holds stored text or lists, of which one value may be very long. */
  default boolean isUnbounded(int column) {
    return false;
  }

  /**
   * Starts a reading, of which there may be many. Several threads share the stream.
   *
   * @param wanted the positions of the columns to give
   */
  RowStream open(List<Integer> wanted);
}
