package io.hdstore.sdk.query;

import io.hdstore.application.sql.QuerySource;

/** The tables of one statement. */
interface SqlSource extends QuerySource {
  /** Whether its scans can filter, group and sort. */
  default boolean pushdown() {
    return true;
  }

  /** Catches up after a statement named a table that it lacks, and says whether that may help. */
  default boolean refresh() {
    return false;
  }
}
