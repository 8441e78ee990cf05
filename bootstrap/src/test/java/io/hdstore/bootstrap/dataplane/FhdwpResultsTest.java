package io.hdstore.bootstrap.dataplane;

import static io.hdstore.contract.Events.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hdstore.adapters.fhdwp.link.Transport;
import io.hdstore.adapters.fhdwp.results.FhdwpResultListener;
import io.hdstore.adapters.fhdwp.results.FhdwpResultSender;
import io.hdstore.adapters.fhdwp.results.ReturnRoute;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.dispatch.ResultSender;
import io.hdstore.application.dispatch.ReturnAddress;
import io.hdstore.application.dispatch.Share;
import io.hdstore.application.membership.Role;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.contract.ResultsContract;
import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.ClusterTls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class FhdwpResultsTest extends ResultsContract {
  private final Authority authority = Authority.create(Instant.now());
  private final ClusterTls storage = authority.member(NODE, "main", Role.STORAGE);

  private final ClusterTls user = ClusterTls.trusting(authority.certificate());
  private final Transport transport = new Transport();
  private final FhdwpResultListener listener = listen(transport);
  private final FhdwpResultSender sender = new FhdwpResultSender(transport, storage);

  @AfterEach
  void close() {
    transport.close();
  }

  @Override
  protected ResultListener listener() {
    return listener.verifying();
  }

  @Override
  protected ResultSender sender() {
    return sender;
  }

  @Test
  void aLostNodeFailsItsStreamsByName() {
    PreparedScan scan = offer(1, endless());
    RowStream stream = scan.open();
    assertThat(stream.next()).isNotNull();
    sender.close();
    assertThat(assertFails(ErrorCode.UPSTREAM_UNAVAILABLE, () -> drain(stream)))
        .hasMessageContaining(NODE);
    assertThat(assertFails(ErrorCode.UPSTREAM_UNAVAILABLE, () -> drain(scan.open())))
        .hasMessageContaining(NODE);
  }

  @Test
  void aLostCallerEndsTheNodesQuery() {
    Counting scan = endless();
    assertThat(offer(1, scan).open().next()).isNotNull();
    listener.close();
    await().untilTrue(scan.closed);
    assertThatThrownBy(atNode::checkRunning).hasMessageContaining(listener.address().toString());
  }

  @Test
  void theCallersEndingStopsTheScan() {
    Counting scan = endless();
    RowStream stream = offer(1, scan).open();
    assertThat(stream.next()).isNotNull();
    atCaller.cancel();
    assertFails(ErrorCode.QUERY_CANCELLED, stream::next);
    await().untilTrue(scan.closed);
  }

  @Test
  void bothEndsNoticeAConnectionThatHangs() throws IOException {
    try (Transport quick = new Transport(Duration.ofMillis(100));
        FhdwpResultListener caller = listen(quick);
        Relay relay = new Relay(caller.address().port())) {
      var address = new ReturnAddress("127.0.0.1", relay.port(), caller.address().fingerprint());
      ResultListener.Inbox inbox = caller.arm(1, atCaller);
      offerAt(address, new FhdwpResultSender(quick, storage)).join();
      RowStream stream = inbox.scan(1, new Share(NODE, 1, FilterVerdict.NONE)).open();
      assertThat(stream.next()).isNotNull();
      relay.hang();
      assertThatThrownBy(() -> drain(stream)).hasMessageContainingAll(NODE, "stopped answering");
      await().until(() -> atNode.state() == QueryLifecycle.State.FAILED);
    }
  }

  @Test
  void aWrongReturnAddressFailsWithinFiveSecondsAndIsNamed() throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket silent = new ServerSocket(0, 1, loopback);
        ServerSocket other = new ServerSocket(0, 1, loopback);
        FhdwpResultListener stranger = listen(transport)) {
      FhdwpResultListener gone = listen(transport);
      gone.close();
      Map<Integer, String> causes =
          Map.of(
              gone.address().port(), "refused",
              silent.getLocalPort(), "did not answer",
              other.getLocalPort(), "does not speak TLS",
              stranger.address().port(), "Another program");
      long start = System.nanoTime();
      Map<Integer, CompletableFuture<?>> offers = new HashMap<>();
      for (int port : causes.keySet()) {
        var address = new ReturnAddress("127.0.0.1", port, listener.address().fingerprint());
        offers.put(port, offerAt(address, sender));
      }
      try (Socket answered = other.accept()) {
        answered.getOutputStream().write("SSH-2.0-Other\r\n".getBytes(StandardCharsets.UTF_8));
        causes.forEach(
            (port, cause) ->
                assertThatThrownBy(offers.get(port)::join)
                    .hasMessageContainingAll("return address 127.0.0.1:" + port, cause));
      }
      assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(5));
    }
  }

  @Test
  void onlyStorageNodesOfTheDeploymentGetIn() {
    for (ClusterTls stranger :
        List.of(
            user,
            authority.member("door", "", Role.SQL),
            Authority.create(Instant.now()).member(NODE, "main", Role.STORAGE))) {
      assertThatThrownBy(
              offerAt(listener.address(), new FhdwpResultSender(transport, stranger))::join)
          .hasMessageContaining("Cannot reach the return address");
    }
  }

  @Test
  void aRevokedNodeIsCutOff() {
    RowStream stream = offer(1, endless()).open();
    user.revoke(Set.of(NODE));
    assertThatThrownBy(() -> drain(stream)).hasMessageContainingAll(NODE, "revoked");
  }

  @Test
  void aNodeInTheCallersProcessNeedsNoConnection() {
    Counting scan = endless();
    ResultListener.Inbox inbox = listener.arm(1, atCaller);
    listener
        .nearby(sender)
        .connect(request(1, listener.address()), NODE, atNode)
        .offer(1, scan)
        .join();
    assertThat(inbox.scan(1, new Share(NODE, 1, FilterVerdict.NONE))).isSameAs(scan);
  }

  private Counting endless() {
    return new Counting(Integer.MAX_VALUE, 1000);
  }

  private FhdwpResultListener listen(Transport on) {
    return new FhdwpResultListener(on, user, ReturnRoute.loopback(0));
  }

  private CompletableFuture<?> offerAt(ReturnAddress address, ResultSender from) {
    return from.connect(request(1, address), NODE, atNode).offer(1, endless());
  }
}
