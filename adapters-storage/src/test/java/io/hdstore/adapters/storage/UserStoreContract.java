package io.hdstore.adapters.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.access.User;
import io.hdstore.application.access.UserStore;
import io.hdstore.application.access.Users;
import io.hdstore.interchange.access.ScramHasher;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every {@link UserStore} must do. */
abstract class UserStoreContract {
  abstract UserStore store();

  @Test
  void aChangeIsSeenAtOnce() {
    Users users = new Users(store(), new ScramHasher());
    assertThat(store().users()).isEmpty();
    users.add("ann", "first password");
    String token = users.issueToken("ann");
    User ann = store().users().get("ann");
    assertThat(ann.verifiers())
        .containsExactly(
            new ScramHasher().hash("first password", ann.salt()),
            new ScramHasher().hash(token, ann.salt()));
    users.remove("ann");
    assertThat(store().users()).isEmpty();
  }

  @Test
  void aChangeThatFailsLeavesNothing() {
    new Users(store(), new ScramHasher()).issueToken("ann");
    assertThatThrownBy(
            () ->
                store()
                    .update(
                        users -> {
                          users.clear();
                          throw new IllegalStateException("halfway");
                        }))
        .hasMessage("halfway");
    assertThat(store().users()).containsOnlyKeys("ann");
  }

  @Test
  void changesAtTheSameTimeAreAllKept() {
    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      IntStream.range(0, 12)
          .forEach(
              i ->
                  threads.execute(() -> new Users(store(), new ScramHasher()).issueToken("u" + i)));
    }
    assertThat(store().users()).hasSize(12);
  }
}
