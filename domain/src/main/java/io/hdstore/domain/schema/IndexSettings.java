package io.hdstore.domain.schema;

import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a dataset's blocks keep besides their data. It decides how fast answers are, never what they
 * are.
 *
 * @param columns the names of the fields that get indexes; null for all, also those added later
 * @param falsePositiveRate the share of absent values that a block's Bloom filter lets pass
 * @param valueCountsCap the most bytes that one column's value counts may take in a block
 * @param edition rises with each forced rebuild: nothing that another edition made is used again
 */
public record IndexSettings(
    @Nullable List<String> columns,
    double falsePositiveRate,
    int valueCountsCap,
    List<StatisticsChoice> statistics,
    int edition) {
  /** A filter sets eight bits for each value, so only in this range does it keep to its rate. */
  public static final double MIN_RATE = 0.001;

  public static final double MAX_RATE = 0.1;
  public static final int MAX_VALUE_COUNTS_CAP = 1 << 20;
  public static final int MAX_STATISTICS = 64;
  public static final IndexSettings DEFAULT = new IndexSettings(null, 0.01, 4096, List.of(), 0);

  public IndexSettings {
    columns = columns == null ? null : columns.stream().distinct().sorted().toList();
    statistics =
        statistics.stream()
            .flatMap(choice -> Stream.of(choice, new StatisticsChoice(choice.measure(), null)))
            .distinct()
            .sorted(StatisticsChoice.ORDER)
            .toList();
    require(
        falsePositiveRate >= MIN_RATE && falsePositiveRate <= MAX_RATE,
        "the false-positive rate must be %s to %s".formatted(MIN_RATE, MAX_RATE));
    require(
        valueCountsCap >= 0 && valueCountsCap <= MAX_VALUE_COUNTS_CAP,
        "the cap on value counts must be 0 to " + MAX_VALUE_COUNTS_CAP + " bytes");
    require(
        statistics.size() <= MAX_STATISTICS,
        "a dataset keeps at most %d statistics, and these are %d"
            .formatted(MAX_STATISTICS, statistics.size()));
    require(edition >= 0, "the edition must be 0 to " + Integer.MAX_VALUE);
  }

  /** Whether the field gets an index. */
  public boolean covers(Field field) {
    return columns == null || columns.contains(field.name());
  }

  public IndexSettings withColumns(@Nullable List<String> names) {
    return new IndexSettings(names, falsePositiveRate, valueCountsCap, statistics, edition);
  }

  public IndexSettings withFalsePositiveRate(double rate) {
    return new IndexSettings(columns, rate, valueCountsCap, statistics, edition);
  }

  public IndexSettings withValueCountsCap(int bytes) {
    return new IndexSettings(columns, falsePositiveRate, bytes, statistics, edition);
  }

  public IndexSettings withStatistics(List<StatisticsChoice> choices) {
    return new IndexSettings(columns, falsePositiveRate, valueCountsCap, choices, edition);
  }

  public IndexSettings withEdition(int number) {
    return new IndexSettings(columns, falsePositiveRate, valueCountsCap, statistics, number);
  }

  /** The same in every process, for equal settings. */
  public long hash() {
    ByteSink sink = new ByteSink(64);
    sink.writeLong(Double.doubleToLongBits(falsePositiveRate));
    sink.writeCount(valueCountsCap);
    sink.writeCount(edition);
    sink.writeInt(columns == null ? -1 : columns.size());
    Stream.concat(
            columns == null ? Stream.empty() : columns.stream(),
            statistics.stream()
                .flatMap(each -> Stream.of(each.measure(), each.by() == null ? "" : each.by())))
        .forEach(name -> sink.writeSection(name.getBytes(StandardCharsets.UTF_8)));
    UUID digest = UUID.nameUUIDFromBytes(sink.toBytes());
    return digest.getMostSignificantBits() ^ digest.getLeastSignificantBits();
  }

  private static void require(boolean condition, String rule) {
    if (!condition) {
      throw new HdException(ErrorCode.INVALID_SCHEMA, "Cannot use the index settings: " + rule);
    }
  }
}
