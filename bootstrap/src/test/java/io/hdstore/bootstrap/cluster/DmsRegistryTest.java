package io.hdstore.bootstrap.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hdstore.adapters.dms.DmsServer;
import io.hdstore.adapters.dms.Joining;
import io.hdstore.adapters.dms.Membership;
import io.hdstore.adapters.dms.PolicyFile;
import io.hdstore.adapters.storage.FolderStore;
import io.hdstore.application.access.MemoryUserStore;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dataset.Retention;
import io.hdstore.application.dispatch.LocalResults;
import io.hdstore.application.membership.Role;
import io.hdstore.application.node.LocalStorageNode;
import io.hdstore.application.registry.LocalRegistry;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.scan.Scanner;
import io.hdstore.application.store.Store;
import io.hdstore.bootstrap.service.Resources;
import io.hdstore.contract.RegistryContract;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DmsRegistryTest extends RegistryContract {
  private final Resources resources = new Resources();
  @TempDir Path folder;
  private Membership member;

  @BeforeEach
  void join() {
    DmsServer server =
        resources.add(
            DmsServer.start(
                folder,
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                new MemoryUserStore(),
                new PolicyFile(folder)));
    Set<Role> roles = Set.of(Role.PROXY, Role.CONTROLLER, Role.STORAGE);
    String token = server.dms().issueToken(roles, LocalRegistry.NAME, Duration.ofMinutes(5), 1);
    member =
        resources.add(
            Membership.join(Joining.of("a", roles).endpoint(server.endpoint()).token(token)));
    member.announce(Map.of());
  }

  @AfterEach
  void close() {
    resources.close();
  }

  @Override
  protected Registry registry() {
    return member.registry();
  }

  @Test
  void aDeleteIsUnfinishedUntilOneThatCoversItHasEnded() {
    registry().createDataset(FLOWS);
    String time = FLOWS.timeField().name();
    var wide = new DatasetChange.DeleteRange("flows", time, Range.below(Value.of(90), false));
    var narrow = new DatasetChange.DeleteRange("flows", time, Range.below(Value.of(60), false));

    registry().begin(wide);
    registry().begin(narrow);
    registry().change(narrow);
    registry().change(new DatasetChange.Retain("flows", new Retention(3600, 0)));
    assertThat(registry().unfinished()).containsExactly(wide);

    registry().begin(narrow);
    registry().change(wide);
    assertThat(registry().unfinished()).isEmpty();
  }

  @Test
  void retentionReachesANodeThatGetsTheDatasetLaterOrMissedTheChange() {
    registry().createDataset(FLOWS);
    registry().change(new DatasetChange.Retain("flows", new Retention(3600, 0)));
    try (Store store = FolderStore.open(folder.resolve("node"), Runnable::run, 1 << 20, null)) {
      var scanner = new Scanner(Runnable::run, 1, System::nanoTime);
      member.keepRetention(new LocalStorageNode("a", store, scanner, new LocalResults()), store);
      var asking = new DatasetChange.DryRun(new DatasetChange.Expire("flows"));

      store.createDataset(FLOWS);
      await().until(() -> store.change(asking).retention().equals(new Retention(3600, 0)));
      registry().change(new DatasetChange.Retain("flows", Retention.OFF));
      await().until(() -> store.change(asking).retention().isOff());
      member.close();
    }
  }
}
