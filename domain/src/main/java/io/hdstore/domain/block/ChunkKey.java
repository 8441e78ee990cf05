package io.hdstore.domain.block;

/** Names one run of bytes in a block. */
public record ChunkKey(Role role, int fieldId) {
  /** The order is part of the file format: add at the end. */
  public enum Role {
    /** A column's values. */
    DATA,
    /** A column's value counts, value map or Bloom filter. */
    INDEX,
    /** Counts, sums and bounds for each batch and each value of a column. */
    SUMMARY,
    /** Counts, sums and bounds for each batch, under the batch field's ID. */
    TOTALS,
    /** Sketches of a measure, in total or for each value of a column, under their choice's ID. */
    STATISTICS
  }

  /** Whether the chunk can be made again from the block's data. */
  public boolean isDerived() {
    return role != Role.DATA;
  }
}
