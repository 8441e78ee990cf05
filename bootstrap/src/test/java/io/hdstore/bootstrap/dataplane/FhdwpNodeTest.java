package io.hdstore.bootstrap.dataplane;

import static io.hdstore.contract.Events.SCHEMA;
import static io.hdstore.contract.Events.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hdstore.adapters.fhdwp.link.Transport;
import io.hdstore.adapters.fhdwp.results.FhdwpResultListener;
import io.hdstore.adapters.fhdwp.results.FhdwpResultSender;
import io.hdstore.adapters.fhdwp.results.ReturnRoute;
import io.hdstore.adapters.fhdwp.writes.Target;
import io.hdstore.adapters.fhdwp.writes.WriteCall;
import io.hdstore.adapters.fhdwp.writes.WriteClient;
import io.hdstore.adapters.fhdwp.writes.WriteServer;
import io.hdstore.adapters.storage.WatchedStore;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.membership.Role;
import io.hdstore.application.node.ForwardingNode;
import io.hdstore.application.node.LocalStorageNode;
import io.hdstore.application.node.StorageNode;
import io.hdstore.application.scan.Scanner;
import io.hdstore.application.write.ForwardingWrite;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.contract.Events;
import io.hdstore.contract.StorageNodeContract;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.ClusterTls;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A storage node whose writes come through a relay, and whose results leave, over FHDWP. */
@Timeout(60)
class FhdwpNodeTest extends StorageNodeContract {
  private final Authority authority = Authority.create(Instant.now());
  private static final String NAME = "node-1";

  private final ClusterTls tls = authority.member(NAME, "main", Role.STORAGE, Role.CONTROLLER);
  private final Transport transport = new Transport();
  private final FhdwpResultListener listener =
      new FhdwpResultListener(transport, tls, ReturnRoute.loopback(0));
  private final AtomicInteger openWrites = new AtomicInteger();
  private final Set<SSLSession> sessions = ConcurrentHashMap.newKeySet();
  private volatile WriteCall lastCall;
  private WatchedStore store;
  private StorageNode local;
  private WriteServer server;
  private WriteClient client;

  @BeforeEach
  void start(@TempDir Path folder) {
    store = new WatchedStore(folder);
    Scanner scanner = new Scanner(Runnable::run, 1, System::nanoTime);
    local = new LocalStorageNode(NAME, store, scanner, new FhdwpResultSender(transport, tls));
    server =
        new WriteServer(
            transport,
            tls,
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            this::begin);
    client = client(tls, Target.CONTROLLER);
  }

  @AfterEach
  void stop() {
    server.close();
    transport.close();
    store.close();
    assertThat(openWrites).hasValue(0);
  }

  @Override
  protected StorageNode node() {
    return new ForwardingNode(local) {

      @Override
      public Write beginWrite(WriteRequest request) {
        return client.beginWrite(request);
      }
    };
  }

  @Override
  protected ResultListener listener() {
    return listener;
  }

  @Override
  protected int openSnapshots() {
    return store.openSnapshots.get();
  }

  @Test
  void aWriteLargerThanTheCreditArrivesWholeWithItsHash() {
    try (Write write = client.beginWrite(WriteRequest.of(SCHEMA, "big").verifyingHash())) {
      write.append(Events.rows(1, 0, 500_000, row -> row));
      assertThat(write.commit().records()).isEqualTo(500_000);
    }
    assertThat(census()).isEqualTo(Map.of(1, 500_000));
  }

  @Test
  void writesShareAConnectionAndBringTheirOwnHeaders() {
    for (String tenant : List.of("a", "b", "c")) {
      try (Write write =
          client.beginWrite(WriteRequest.of(SCHEMA, null), Map.of("X-Tenant", tenant))) {
        write.commit();
      }
      assertThat(lastCall.headers()).isEqualTo(Map.of("x-tenant", tenant));
    }
    assertThat(sessions).hasSize(1);
  }

  @Test
  void aLostConnectionDiscardsTheWrite() {
    try (Transport dying = new Transport()) {
      Write write =
          new WriteClient(dying, context(tls), NAME, server.address(), Target.STORAGE)
              .beginWrite(WriteRequest.of(SCHEMA, "lost"));
      write.append(Events.rows(1, 5));
      assertThat(write.earlierReceipt()).isEmpty();
      assertThat(openWrites).hasValue(1);
    }
    await().until(() -> openWrites.get() == 0);
    assertThat(census()).isEmpty();
  }

  @Test
  void aNodeThatIsDownIsNamed() {
    write(SCHEMA, Events.rows(1, 3));
    server.close();
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(
              assertFails(ErrorCode.UPSTREAM_UNAVAILABLE, () -> write(SCHEMA, Events.rows(2, 3))))
          .hasMessageContaining(NAME + " at 127.0.0.1:" + server.address().getPort());
    }
  }

  @Test
  void aCallerWithoutACertificateReachesNoNode() {
    WriteClient anonymous = client(ClusterTls.trusting(authority.certificate()), Target.STORAGE);
    assertFails(
        ErrorCode.UNAUTHENTICATED, () -> anonymous.beginWrite(WriteRequest.of(SCHEMA, null)));
  }

  @Test
  void aCallerThatIsRevokedDuringAWriteCannotCommit() {
    WriteClient member = client(authority.member("program", "", Role.CLIENT), Target.CONTROLLER);
    try (Write write = member.beginWrite(WriteRequest.of(SCHEMA, null))) {
      write.append(Events.rows(1, 3));
      tls.revoke(Set.of("program"));
      assertFails(ErrorCode.UNAUTHENTICATED, write::commit);
    }
    assertThat(census()).isEmpty();
  }

  private Write begin(WriteCall call) {
    if (call.target() == Target.CONTROLLER) {
      lastCall = call;
      sessions.add(call.session());
      WriteClient onward = client(tls, Target.STORAGE);
      return counted(onward.beginWrite(call.request()));
    }
    return counted(local.beginWrite(call.request()));
  }

  private Write counted(Write write) {
    openWrites.incrementAndGet();
    return new ForwardingWrite(write) {
      @Override
      public void close() {
        super.close();
        openWrites.decrementAndGet();
      }
    };
  }

  private WriteClient client(ClusterTls own, Target target) {
    return new WriteClient(transport, context(own), NAME, server.address(), target);
  }

  private static SSLContext context(ClusterTls own) {
    return own.trustManager(NAME).context(own.keyManager());
  }
}
