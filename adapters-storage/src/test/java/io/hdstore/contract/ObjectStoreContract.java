package io.hdstore.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.store.ObjectStore;
import io.hdstore.domain.error.ErrorCode;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every object store does. */
public abstract class ObjectStoreContract {
  protected ObjectStore store;

  /** A store on a prefix that is empty. */
  protected abstract ObjectStore open();

  @BeforeEach
  void openStore() {
    store = open();
  }

  @AfterEach
  void closeStore() {
    store.close();
  }

  @Test
  void anyRangeReadsAsItWasWritten() {
    byte[] bytes = new byte[300_000];
    new Random(1).nextBytes(bytes);
    assertThat(store.create("a/b", MemorySegment.ofArray(bytes))).isTrue();

    assertThat(store.read("a/b", 0, bytes.length)).isEqualTo(bytes);
    assertThat(store.read("a/b", 299_999, 1)).containsExactly(bytes[299_999]);
    assertThat(store.read("a/b", 7, 5000)).isEqualTo(Arrays.copyOfRange(bytes, 7, 5007));
  }

  @Test
  void whatIsMissingIsAnErrorAndNeverAShortRead() {
    assertThat(store.create("short", filled(10, 1))).isTrue();

    Events.assertFails(ErrorCode.DAMAGED_FILE, () -> store.read("short", 5, 6));
    Events.assertFails(ErrorCode.DAMAGED_FILE, () -> store.read("short", 10, 1));
    assertThat(Events.assertFails(ErrorCode.DAMAGED_FILE, () -> store.read("none", 0, 1)))
        .hasMessageContaining(store.url() + "none");
  }

  @Test
  void ofWritersThatRaceForAKeyOneWins() {
    List<Boolean> won = Events.together(8, writer -> store.create("key", filled(100, writer)));

    assertThat(won).containsOnlyOnce(true);
    assertThat(store.read("key", 0, 100)).containsOnly(won.indexOf(true));
  }

  @Test
  void aListingHasWhatWasWrittenAndNotDeleted() {
    for (String key : List.of("x/1", "x/2", "x/3/4", "y/1")) {
      assertThat(store.create(key, filled(key.length(), 0))).isTrue();
    }
    store.delete("x/2");
    store.delete("x/never");

    assertThat(store.list("x/")).isEqualTo(Map.of("x/1", 3L, "x/3/4", 5L));
    assertThat(store.list("z/")).isEmpty();
    assertThat(store.create("x/2", filled(1, 0))).isTrue();
  }

  private static MemorySegment filled(int length, int value) {
    return MemorySegment.ofArray(new byte[length]).fill((byte) value);
  }
}
