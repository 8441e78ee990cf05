package io.hdstore.domain.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.error.HdException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GrowthTest {
  private static final Field TIME = new Field(0, "time", ValueType.TIMESTAMP, false);
  private static final Field FIRST = new Field(5, "first", ValueType.STRING, true);
  private static final Field SECOND = new Field(6, "second", ValueType.IPV6, true);

  @Test
  void additionsInEitherOrderGiveOneSchema() {
    Schema one = with(labelled(Map.of(0L, "a", 1L, "b")), FIRST);
    Schema other = with(labelled(Map.of(0L, "a", 2L, "c")), SECOND);
    Schema both = with(labelled(Map.of(0L, "a", 1L, "b", 2L, "c")), FIRST, SECOND);

    assertThat(one.extendedBy(other)).isEqualTo(other.extendedBy(one)).isEqualTo(both);
    assertThat(both.includes(one)).isTrue();
    assertThat(one.includes(both)).isFalse();
    assertThat(one.includes(other)).isFalse();
  }

  @Test
  void theElementsOfAnArrayGainLabelsToo() {
    Field list = new Field(2, "list", ValueType.BYTES, true);
    Schema older = with(list.as(new ArrayOf(labelled(Map.of(0L, "a")).named(""), 4)));
    Schema newer = with(list.as(new ArrayOf(labelled(Map.of(0L, "a", 1L, "b")).named(""), 4)));

    assertThat(older.extendedBy(newer)).isEqualTo(newer);
    assertThat(older.includes(newer)).isFalse();
  }

  @Test
  void nothingThatIsStoredChangesItsMeaning() {
    Schema schema = with(labelled(Map.of(0L, "a")), FIRST);
    for (Schema other :
        List.of(
            with(new Field(9, "required", ValueType.UINT8, false)),
            with(FIRST.named("renamed")),
            with(new Field(5, "first", ValueType.BYTES, true)),
            with(new Field(6, "FIRST", ValueType.STRING, true)),
            with(labelled(Map.of(0L, "b"))),
            with(labelled(Map.of(1L, "a"))),
            with(labelled(Map.of(7L, "other"))),
            with(labelled(Map.of(255L, "last"))),
            new Schema("d", "d", schema.fields(), TIME, TIME, 300))) {
      assertThatThrownBy(() -> schema.extendedBy(other), "%s", other)
          .isInstanceOf(HdException.class);
      assertThat(other.includes(schema) || schema.includes(other)).isFalse();
    }
  }

  private static Field labelled(Map<Long, String> labels) {
    return new Field(1, "code", ValueType.UINT8, false)
        .as(new Enumeration("codes", ValueType.UINT8, labels, "other"));
  }

  private static Schema with(Field... fields) {
    return Schema.byTime("d", Stream.concat(Stream.of(TIME), Stream.of(fields)).toList(), TIME);
  }
}
