package io.hdstore.application.dataset;

import io.hdstore.domain.schema.Schema;

/**
 * What a change did, or in a dry run would do.
 *
 * @param found whether the dataset existed
 * @param deletedBytes the room on disk that the records took; in a dry run, an estimate
 * @param retention the dataset's retention after the change
 * @param indexes for a change to indexes, how they stand after it
 */
public record ChangeReport(
    boolean found,
    long deletedRecords,
    long deletedBytes,
    long keptRecords,
    long keptBytes,
    Retention retention,
    IndexReport indexes) {
  /** From a node that does not have the dataset. */
  public static final ChangeReport NONE = new ChangeReport(false, 0, 0, 0, 0, Retention.OFF);

  public ChangeReport(
      boolean found,
      long deletedRecords,
      long deletedBytes,
      long keptRecords,
      long keptBytes,
      Retention retention) {
    this(found, deletedRecords, deletedBytes, keptRecords, keptBytes, retention, IndexReport.NONE);
  }

  public ChangeReport with(IndexReport report) {
    return new ChangeReport(
        found, deletedRecords, deletedBytes, keptRecords, keptBytes, retention, report);
  }

  /** This report, unless no node had the dataset. */
  public ChangeReport requireFound(String datasetId) {
    if (!found) {
      throw Schema.unknown(datasetId);
    }
    return this;
  }

  /** Both nodes together. If only one of them has a retention, that one is reported. */
  public ChangeReport plus(ChangeReport other) {
    return new ChangeReport(
        found || other.found,
        deletedRecords + other.deletedRecords,
        deletedBytes + other.deletedBytes,
        keptRecords + other.keptRecords,
        keptBytes + other.keptBytes,
        retention.isOff() ? other.retention : retention,
        indexes.plus(other.indexes));
  }
}
