package io.hdstore.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What every controller does: all that a node does, and it takes broadcasts. */
public abstract class ControllerContract extends StorageNodeContract {
  @Test
  void aBroadcastIsReadOnceBesideOtherWritesAndItsRetryAddsNothing() {
    write(Events.SCHEMA, Events.rows(1, 3));
    var request = WriteRequest.broadcast(Events.SCHEMA, "to all").among(Set.of(node().name()));
    for (boolean retry : List.of(false, true)) {
      try (Write write = node().beginWrite(request)) {
        write.append(Events.rows(2, 4));
        assertThat(write.commit()).isEqualTo(new Write.Receipt(4, retry));
      }
    }
    assertThat(census()).isEqualTo(Map.of(1, 3, 2, 4));
  }
}
