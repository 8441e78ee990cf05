package io.hdstore.application.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.dispatch.Hold;
import io.hdstore.application.store.Snapshot;
import io.hdstore.application.store.Store;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.schema.Schema;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class HeldSnapshotsTest {
  private static final String ID = "a".repeat(32);

  private final List<Runnable> alarms = new ArrayList<>();
  private int pins;
  private final HeldSnapshots held =
      new HeldSnapshots(
          countingStore(),
          (_, ring) -> {
            alarms.add(ring);
            return new CompletableFuture<Void>();
          });

  @Test
  void useRenewsItEvenIfTheOldAlarmRings() {
    open(Hold.take(ID, 60)).close();
    PinnedData reader = open(Hold.use(ID));
    alarms.getFirst().run();
    reader.close();
    alarms.getFirst().run();
    assertThat(pins).isEqualTo(1);

    alarms.getLast().run();
    assertThat(pins).isZero();
    assertThatThrownBy(() -> open(Hold.use(ID))).hasMessageContaining("holds no snapshot");
  }

  @Test
  void aReleasedOneStaysPinnedForItsReader() {
    PinnedData reader = open(Hold.take(ID, 60));
    open(Hold.release(ID)).close();
    assertThat(pins).isEqualTo(1);
    reader.close();
    assertThat(pins).isZero();
  }

  private PinnedData open(Hold hold) {
    return held.open(hold, "node");
  }

  private Store countingStore() {
    return (Store)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Store.class},
            (_, method, _) -> method.getName().equals("datasets") ? List.of() : new Counted());
  }

  private final class Counted implements Snapshot {
    Counted() {
      pins++;
    }

    @Override
    public List<Block> blocks(Schema dataset) {
      return List.of();
    }

    @Override
    public void close() {
      pins--;
    }
  }
}
