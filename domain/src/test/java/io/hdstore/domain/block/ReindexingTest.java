package io.hdstore.domain.block;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.index.BloomFilter;
import io.hdstore.domain.index.ValueCounts;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.StatisticsChoice;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Value;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReindexingTest {
  private static final int ROWS = 2000;
  private static final IndexSettings DEFAULT = IndexSettings.DEFAULT;
  private static final List<Field> FIELDS = new ArrayList<>();
  private static final List<IntFunction<Value>> VALUES = new ArrayList<>();
  private static final Field TIME = field("time", ValueType.TIMESTAMP, row -> Value.of(row / 4));
  private static final Field HOST =
      field("host", ValueType.IPV4, row -> Value.Address.ipv4(row * 7919L));
  private static final Field PATH = field("path", ValueType.STRING, row -> Value.of("/p/" + row));
  private static final Field AGENT =
      field("agent", ValueType.STRING, row -> Value.of("a".repeat(60) + row % 100));

  static {
    field("kind", ValueType.UINT8, row -> row % 9 == 0 ? null : Value.of(row % 5));
    field("size", ValueType.UINT32, row -> Value.of(row * 1013L));
    field("same_size", ValueType.UINT32, row -> Value.of(row * 1013L));
    field("ratio", ValueType.DOUBLE, row -> Value.of(row % 40 / 8.0));
    field("one", ValueType.INT64, _ -> Value.of(1));
    field("unset", ValueType.INT64, _ -> null);
  }

  private static final Schema SCHEMA = Schema.byTime("sample", FIELDS, TIME);
  private static final Rows ALL =
      new Rows(
          ROWS,
          FIELDS.stream()
              .map(
                  field ->
                      Columns.of(
                          field.kind(),
                          IntStream.range(0, ROWS).mapToObj(VALUES.get(field.id())).toList()))
              .toList());

  @Test
  void anyChangeGivesTheChunksThatEncodingAfreshWould() {
    Random random = new Random(8);
    IndexSettings before = DEFAULT;
    EncodedBlock old = encode(before);
    for (int round = 0; round < 100; round++) {
      IndexSettings now = changed(before, random);
      EncodedBlock fresh = encode(now);
      Map<ChunkKey, byte[]> earlier = derived(old);

      assertThat(hex(Reindexing.from(before, SCHEMA.withIndexes(now)).ofBlock(old, () -> earlier)))
          .as("from %s to %s", before, now)
          .isEqualTo(hex(derived(fresh)));
      before = now;
      old = fresh;
    }
  }

  @Test
  void onlyTheColumnsThatAChangeAffectsAreRead() {
    IndexSettings hostOnly = DEFAULT.withColumns(List.of("host"));

    assertThat(read(hostOnly, DEFAULT.withColumns(List.of("host", "path"))))
        .containsExactly("path");
    assertThat(read(DEFAULT, hostOnly)).isEmpty();
    assertThat(read(DEFAULT, DEFAULT.withFalsePositiveRate(0.001)))
        .as("those with Bloom filters")
        .containsExactly("host", "path", "agent", "size", "same_size");
    assertThat(read(DEFAULT, DEFAULT.withValueCountsCap(10_000))).containsExactly("agent");
    assertThat(read(DEFAULT, DEFAULT.withValueCountsCap(100))).containsExactly("ratio");
    IndexSettings ofSize = DEFAULT.withStatistics(StatisticsChoice.of("size", List.of("kind")));
    assertThat(read(DEFAULT, ofSize)).containsExactlyInAnyOrder("size", "kind", "time");
    assertThat(read(ofSize, ofSize.withColumns(List.of()))).isEmpty();
    assertThat(read(hostOnly, hostOnly.withEdition(1))).hasSize(FIELDS.size() - 1);
  }

  @Test
  void theSettingsDecideWhichIndexAColumnGets() {
    EncodedBlock plain = encode(DEFAULT);
    EncodedBlock chosen =
        encode(new IndexSettings(List.of("host", "agent"), 0.001, 10_000, List.of(), 0));

    assertThat(plain.index(AGENT)).isInstanceOf(BloomFilter.class);
    assertThat(chosen.index(AGENT)).isInstanceOf(ValueCounts.class);
    assertThat(chosen.index(PATH)).isNull();
    assertThat(chosen.index(HOST).bytes()).isGreaterThan(plain.index(HOST).bytes() * 14 / 10);
  }

  private static List<String> read(IndexSettings before, IndexSettings now) {
    EncodedBlock old = encode(before);
    List<String> names = new ArrayList<>();
    Block watched =
        new Block() {
          @Override
          public BlockHeader header() {
            return old.header();
          }

          @Override
          public MemorySegment chunk(ChunkKey key) {
            names.add(FIELDS.get(key.fieldId()).name());
            return old.chunk(key);
          }
        };
    Reindexing.from(before, SCHEMA.withIndexes(now)).ofBlock(watched, () -> derived(old));
    return names;
  }

  private static IndexSettings changed(IndexSettings settings, Random random) {
    IndexSettings next =
        switch (random.nextInt(6)) {
          case 0 -> settings.withColumns(null);
          case 1 -> settings.withColumns(some(FIELDS.stream().map(Field::name).toList(), random));
          case 2 -> settings.withFalsePositiveRate(random.nextDouble(0.001, 0.1));
          case 3, 4 -> settings.withValueCountsCap(1 << random.nextInt(15));
          default ->
              settings.withStatistics(
                  some(List.of("size", "ratio", "unset"), random).stream()
                      .flatMap(
                          measure ->
                              StatisticsChoice.of(measure, some(List.of("kind", "agent"), random))
                                  .stream())
                      .toList());
        };
    return random.nextBoolean() ? next : changed(next, random);
  }

  private static List<String> some(List<String> names, Random random) {
    return names.stream().filter(_ -> random.nextBoolean()).toList();
  }

  private static EncodedBlock encode(IndexSettings settings) {
    return BlockEncoder.plan(SCHEMA.withIndexes(settings), List.of(ALL)).getFirst().encode();
  }

  private static Map<ChunkKey, byte[]> derived(EncodedBlock block) {
    Map<ChunkKey, byte[]> chunks = new HashMap<>(block.chunks());
    chunks.keySet().removeIf(key -> !key.isDerived());
    return chunks;
  }

  private static Map<ChunkKey, String> hex(Map<ChunkKey, byte[]> chunks) {
    return chunks.entrySet().stream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                each -> isOverall(each.getKey()) ? "" : HexFormat.of().formatHex(each.getValue())));
  }

  /** These may be merged from the statistics for each value, so their last digits can differ. */
  private static boolean isOverall(ChunkKey key) {
    return key.role() == ChunkKey.Role.STATISTICS
        && FIELDS.stream()
            .anyMatch(
                field -> new StatisticsChoice(field.name(), null).chunkId(SCHEMA) == key.fieldId());
  }

  private static Field field(String name, ValueType type, IntFunction<Value> values) {
    FIELDS.add(new Field(FIELDS.size(), name, type, !FIELDS.isEmpty()));
    VALUES.add(values);
    return FIELDS.getLast();
  }
}
