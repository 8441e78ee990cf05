package io.hdstore.spark.read;

import io.hdstore.spark.client.Service;
import io.hdstore.spark.dataset.Field;
import io.hdstore.spark.pushdown.Select;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Cuts a scan into ranges of the time index or batch ID that hold about equal numbers of its rows.
 * The first and the last range are open, so the counts decide only how even the parts are.
 */
record Splitter(Service service, String snapshot, long partitionRows, int cores) {
  /** A task costs about as much as reading so many rows. */
  private static final long WORTH_A_TASK = 50_000;

  private static final int MAX_PARTITIONS = 20_000;
  private static final int BUCKETS = 512;
  private static final int MINUTE = 60;

  private record Bucket(long rows, Object least, Object greatest) {}

  List<Select> split(Select select) {
    Field field = select.dataset().orderedBy().orElse(null);
    if (field == null
        || select.aggregates()
        || (select.limit() >= 0 && select.limit() <= partitionRows)) {
      return List.of(select);
    }
    List<Bucket> whole = count(select.census(field, 0));
    long rows = whole.isEmpty() ? 0 : whole.get(0).rows();
    long parts =
        Math.max((rows + partitionRows - 1) / partitionRows, Math.min(cores, rows / WORTH_A_TASK));
    if (parts <= 1) {
      return List.of(select);
    }
    double share = (double) rows / Math.min(parts, MAX_PARTITIONS);
    List<Select> partitions = new ArrayList<>();
    Select rest = select;
    long before = 0;
    double nextCut = share;
    for (Bucket bucket : refine(select, field, whole.get(0), share)) {
      double middle = before + bucket.rows() / 2.0;
      Optional<Select> later =
          before > 0 && middle > nextCut
              ? select.where(field, ">=", bucket.least())
              : Optional.empty();
      if (later.isPresent()) {
        partitions.add(rest.where(field, "<", bucket.least()).orElseThrow());
        rest = later.get();
        nextCut = (Math.floor(middle / share) + 1) * share;
      }
      before += bucket.rows();
    }
    partitions.add(rest);
    return partitions;
  }

  /** A few stray times leave nearly all rows in one bucket, so a full one is counted again. */
  private List<Bucket> refine(Select select, Field field, Bucket range, double share) {
    long width = width(field, range);
    List<Bucket> buckets = new ArrayList<>();
    for (Bucket bucket : count(select.census(field, width))) {
      if (width > 1 && bucket.rows() > share && !bucket.least().equals(bucket.greatest())) {
        Select inside =
            select
                .where(field, ">=", bucket.least())
                .flatMap(from -> from.where(field, "<=", bucket.greatest()))
                .orElseThrow();
        buckets.addAll(refine(inside, field, bucket, share));
      } else {
        buckets.add(bucket);
      }
    }
    return buckets;
  }

  /** Whole minutes where that is fine enough, because summaries have their counts. */
  private static long width(Field field, Bucket range) {
    if (range.least() instanceof UTF8String) {
      return 1;
    }
    double span = real(range.greatest()) - real(range.least());
    double units = field.type().equals(DataTypes.TimestampType) ? span / 1e6 : span;
    long width = (long) (units / BUCKETS) + 1;
    return units < 32 * MINUTE ? width : (width + MINUTE - 1) / MINUTE * MINUTE;
  }

  private static double real(Object number) {
    return number instanceof Decimal decimal ? decimal.toDouble() : ((Number) number).doubleValue();
  }

  private List<Bucket> count(Select census) {
    List<Bucket> buckets = new ArrayList<>();
    int first = census.keys();
    var type = census.schema().fields()[first + 1].dataType();
    try (var reader = new BatchReader(service.query(census.sql(), snapshot), census.schema())) {
      while (reader.next()) {
        for (int i = 0; i < reader.get().numRows(); i++) {
          InternalRow row = reader.get().getRow(i).copy();
          if (row.getLong(first) > 0) {
            buckets.add(
                new Bucket(row.getLong(first), row.get(first + 1, type), row.get(first + 2, type)));
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return buckets;
  }
}
