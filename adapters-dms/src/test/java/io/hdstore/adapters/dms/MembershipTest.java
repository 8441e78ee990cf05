package io.hdstore.adapters.dms;

import static io.hdstore.adapters.dms.Deployed.await;
import static io.hdstore.adapters.dms.Deployed.dataset;
import static io.hdstore.application.membership.Role.CLIENT;
import static io.hdstore.application.membership.Role.CONTROLLER;
import static io.hdstore.application.membership.Role.PROXY;
import static io.hdstore.application.membership.Role.STORAGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.access.Users;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.membership.Listener;
import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.RegistrationToken;
import io.hdstore.application.membership.Role;
import io.hdstore.application.policy.Policy;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.interchange.access.ScramHasher;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.Certificates;
import io.hdstore.interchange.tls.ClusterTls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyPair;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MembershipTest {
  @TempDir Path folder;
  private Deployed dms;

  @BeforeEach
  void start() {
    dms = new Deployed(folder);
  }

  @AfterEach
  void stop() {
    dms.close();
  }

  @Test
  void aTokenAdmitsOnceAndDecidesTheRoles() throws IOException {
    String token = dms.token("east", STORAGE);
    assertThatThrownBy(() -> dms.join(dms.joining("a", STORAGE, PROXY).token(token)))
        .hasMessageContaining("for the roles storage");
    assertThatThrownBy(() -> dms.join(dms.joining("a", STORAGE).cluster("west").token(token)))
        .hasMessageContaining("for the cluster east");

    Peer self = dms.join(dms.joining("a").token(token)).self();

    assertThat(self).isEqualTo(new Peer("a", self.id(), Set.of(STORAGE), "east"));
    assertThatThrownBy(() -> dms.join(dms.joining("b").token(token)))
        .hasMessageContaining("used up");
    assertThat(Files.readString(folder.resolve("dms/hdstore.dms")))
        .doesNotContain(RegistrationToken.parse(token).secret());
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
            .as("%s", file)
            .isEqualTo("rw-------");
      }
    }
  }

  @Test
  void anExpiredOrForeignTokenAdmitsNobody() {
    String expired = dms.server.dms().issueToken(Set.of(CLIENT), "", Duration.ofNanos(1), 1);
    String foreign =
        new RegistrationToken(
                "0".repeat(64), RegistrationToken.parse(dms.token("", CLIENT)).secret())
            .text();

    assertThatThrownBy(() -> dms.join(dms.joining("a").token(expired)))
        .hasMessageContaining("expired");
    assertThatThrownBy(() -> dms.join(dms.joining("a").token(foreign)))
        .hasMessageContaining("from another DMS");
    assertThat(dms.server.dms().members()).isEmpty();
  }

  @Test
  void aNameStaysWithItsFolderAndAClusterHasOneController() {
    KeyPair held = Authority.newKeys();
    Membership first =
        dms.join(dms.joining("a").keys(held).token(dms.token("east", CONTROLLER, STORAGE)));
    assertThat(first.tls().credential().orElseThrow().certificate().getPublicKey())
        .isEqualTo(held.getPublic());

    assertThatThrownBy(
            () ->
                dms.join(
                    dms.joining("a")
                        .folder(folder.resolve("empty"))
                        .token(dms.token("east", STORAGE))))
        .hasMessageContaining("a member named a already");
    assertThatThrownBy(
            () ->
                dms.join(
                    dms.joining("a")
                        .folder(folder.resolve("other"))
                        .keys(held)
                        .token(dms.token("east", STORAGE))))
        .hasMessageContaining("another data folder");
    assertThatThrownBy(() -> dms.member("b", "east", CONTROLLER))
        .hasMessageContaining("has the controller a");
  }

  @Test
  void membersRestartWhileTheDmsIsDownAndItCatchesUpWithThem() {
    Membership proxy = dms.member("proxy", "", PROXY);
    Membership node = dms.member("a", "east", CONTROLLER, STORAGE);
    node.registry().admitWrite("east", WriteRequest.of(dataset("flows"), null));
    int port = dms.server.endpoint().getPort();
    node.close();
    dms.server.close();

    Membership again = dms.join(Joining.of("", Set.of()).folder(folder.resolve("a")));
    again.announce(Map.of(Listener.STORAGE, 2));
    again
        .registry()
        .admitWrite("east", WriteRequest.of(dataset("flows"), "known, so needs no DMS"));
    assertThat(again.isConnected()).isFalse();
    assertThat(again.registry().clusters()).containsExactly("east");
    assertThatThrownBy(
            () -> again.registry().admitWrite("east", WriteRequest.of(dataset("new"), null)))
        .hasMessageContaining("Cannot reach the DMS");
    assertThatThrownBy(() -> again.registry().holdings(dataset("flows")).join())
        .hasMessageContaining("Cannot reach the DMS");

    dms.start(port);
    await(() -> proxy.topology().storageNodes("east").getFirst().port(Listener.STORAGE) == 2);
    assertThat(proxy.registry().holdings(dataset("flows")).join().ordinary())
        .containsExactly("east");
  }

  @Test
  void aRevokedNodeStaysInTheTopologyUntilItIsRemoved() {
    Membership controller = dms.member("c", "east", CONTROLLER);
    Membership node = dms.member("a", "east", STORAGE);
    dms.member("b", "east", STORAGE);

    try (DmsAdmin admin = DmsAdmin.open(folder.resolve("dms"))) {
      admin.revoke("a");
      await(() -> controller.tls().isRevoked(node.self()));
      assertThatThrownBy(
              () -> controller.topology().storageNodes("east").getFirst().port(Listener.STORAGE))
          .hasMessage("Cannot reach a: it is revoked");
      assertThatThrownBy(() -> node.announce(Map.of())).hasMessageContaining("revoked");
      admin.remove("a");
    }

    await(() -> controller.topology().storageNodes("east").size() == 1);
    Peer successor =
        dms.join(dms.joining("a").folder(folder.resolve("new")).token(dms.token("east", STORAGE)))
            .self();
    assertThat(controller.tls().isRevoked(successor)).isFalse();
    assertThat(controller.tls().isRevoked(node.self())).isTrue();
  }

  @Test
  void aNewClusterCommitsOnlyOnceEveryOtherControllerHasHeardOfIt() {
    dms.member("a", "east", CONTROLLER, STORAGE).close();
    Registry west = dms.member("b", "west", CONTROLLER, STORAGE).registry();
    WriteRequest write = WriteRequest.of(dataset("flows"), null);

    assertThatThrownBy(() -> west.admitWrite("west", write))
        .hasMessageContaining("until the controller a has heard");

    Membership east = dms.join(dms.joining("a"));
    west.admitWrite("west", write);
    assertThat(east.registry().clusters()).containsExactly("east", "west");
  }

  @Test
  void aClusterThatLosesANodeNoLongerHoldsEveryBroadcast() {
    Registry east = dms.member("a", "east", CONTROLLER, STORAGE).registry();
    dms.member("b", "east", STORAGE).close();
    dms.member("c", "west", CONTROLLER, STORAGE).close();
    east.admitWrite(
        "east", WriteRequest.broadcast(dataset("flows"), null).among(Set.of("east", "west")));

    dms.server.dms().remove("b");
    assertThat(east.holdings(dataset("flows")).join().broadcast()).containsExactly("west");
    dms.server.dms().remove("c");
    assertThat(east.holdings(dataset("flows")).join().broadcast()).containsExactly("east");
  }

  @Test
  void aCertificateIsRenewedForTheSameKeyWithoutAToken() {
    Joining joining = dms.joining("a").token(dms.token("", CLIENT));
    AtomicReference<Duration> ahead = new AtomicReference<>(Duration.ZERO);
    Enrolment enrolment =
        new Enrolment(joining, new HttpsRoute(joining), () -> Instant.now().plus(ahead.get()));
    var keys = enrolment.tls().keyManager();
    X509Certificate first = keys.getCertificateChain("")[0];

    enrolment.renewIfDue();
    assertThat(keys.getCertificateChain("")[0]).isEqualTo(first);
    ahead.set(Duration.ofDays(16));
    enrolment.renewIfDue();

    X509Certificate second = keys.getCertificateChain("")[0];
    assertThat(second).isNotEqualTo(first);
    assertThat(Certificates.peer(second)).isEqualTo(Certificates.peer(first));
  }

  @Test
  void usersAndPoliciesReachOnlyThoseWhoLetUsersIn() {
    Membership proxy = dms.member("proxy", "", PROXY);
    Membership client = dms.member("client", "", CLIENT);

    new Users(dms.server.dms().users(), new ScramHasher()).issueToken("ann");
    new PolicyFile(folder.resolve("dms")).update(all -> all.put("ann", Policy.CLOSED));

    await(() -> !proxy.policies().all().isEmpty());
    client.registry().refresh();
    assertThat(proxy.users().users()).isEqualTo(dms.server.dms().users().users());
    assertThat(client.users().users()).isEmpty();
    assertThat(client.policies().all()).isEmpty();
  }

  @Test
  void aStrangerOrTheWrongRoleGetsNothing() {
    ClusterTls foreign = Authority.create(Instant.now()).member("x", "", Role.DMS);
    ClusterTls storage = dms.member("a", "east", STORAGE).tls();

    assertThatThrownBy(() -> call(Call.WATCH, new Call.Watch(0, false)))
        .hasMessageContaining("takes a certificate");
    assertThatThrownBy(() -> call(Call.WATCH, new Call.Watch(0, false), foreign.keyManager()))
        .hasMessageContaining("Cannot reach the DMS");
    assertThatThrownBy(() -> call(Call.REVOKE, new Call.Text("a"), storage.keyManager()))
        .hasMessageContaining("one of the roles dms");
    assertThatThrownBy(
            () -> call(Call.CHANGE, new DatasetChange.Drop("flows"), storage.keyManager()))
        .hasMessageContaining("may not");
  }

  @Test
  void theDmsOwnProcessJoinsWithoutAToken() {
    Joining joining =
        Joining.of("", Set.of(Role.DMS, CONTROLLER, STORAGE)).folder(folder.resolve("dms"));
    String name;
    try (Membership own = dms.server.join(joining)) {
      name = own.self().name();
      own.adopt(List.of(dataset("old")));
      own.announce(Map.of());
    }
    try (Membership own = dms.server.join(joining)) {
      assertThat(own.self().name()).isEqualTo(name);
      assertThat(own.registry().holdings(dataset("old")).join().ordinary())
          .containsExactly("local");
    }
  }

  private <Q> void call(Call<Q, ?> call, Q request, KeyManager... own) {
    SSLContext context =
        ClusterTls.trusting(dms.server.authority()).trustManager(Role.DMS).context(own);
    try (DmsClient client =
        new DmsClient(dms.server.endpoint(), context, Map.of(), null, DmsClient.TIMEOUT)) {
      client.call(call, request);
    }
  }
}
