package io.hdstore.domain.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchIdTest {
  @Test
  void stringsAndNumbersAreRightAlignedInZeros() {
    assertThat(hex(BatchId.of("ab"))).isEqualTo("00".repeat(62) + "6162");
    assertThat(hex(BatchId.of(258))).isEqualTo("00".repeat(62) + "0102");
  }

  @Test
  void aStringIsLimitedInBytes() {
    assertThat(BatchId.of("é".repeat(32)).bytes()).hasSize(64);
    assertThatThrownBy(() -> BatchId.of("é".repeat(32) + "x")).hasMessageContaining("65 bytes");
  }

  @ParameterizedTest
  @CsvSource({
    "61, 121, 60, 60, 180",
    "60, 120, 60, 60, 120",
    "60, 60, 60, 60, 120",
    "-1, -1, 60, -60, 0",
    "5, 7, 0, 5, 7"
  })
  void aWindowCoversWholeIntervals(long start, long end, long interval, long from, long to) {
    assertThat(BatchId.ofTime(start, end, interval)).isEqualTo(new BatchId.Window(from, to));
  }

  @Test
  void aWindowThatCannotBeIsRefused() {
    assertThatThrownBy(() -> BatchId.ofTime(2, 1, 60)).isInstanceOf(HdException.class);
    assertThatThrownBy(() -> BatchId.ofTime(0, Long.MAX_VALUE, 60)).hasMessageContaining("64 bits");
  }

  @Test
  void windowsSortByTimeAcross1970() {
    assertThat(Stream.of(-600, -60, 0, 600).map(time -> hex(BatchId.ofTime(time, time, 60))))
        .isSorted();
  }

  @Test
  void anIdNamesValuesOfTheBatchFieldInItsUnit() {
    Field time = new Field(0, "t", ValueType.DATETIME, false);
    Field job = new Field(1, "job", ValueType.UINT64, false);
    Schema byTime = Schema.byTime("d", List.of(time, job), time);
    Schema byJob = new Schema("d", "d", List.of(time, job), time, job, 60);
    assertThat(BatchId.ofTime(60, 61, 60).values(byTime))
        .isEqualTo(Range.closed(Value.of(60_000_000), Value.of(119_999_999)));
    assertThat(BatchId.of(-1).values(byJob).point()).hasToString("18446744073709551615");
    assertThatThrownBy(() -> BatchId.of("a").values(byJob)).hasMessageContaining("batched by job");
  }

  private static String hex(BatchId id) {
    return HexFormat.of().formatHex(id.bytes());
  }
}
