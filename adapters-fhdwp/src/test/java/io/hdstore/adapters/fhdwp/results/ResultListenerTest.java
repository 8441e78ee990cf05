package io.hdstore.adapters.fhdwp.results;

import static io.hdstore.adapters.fhdwp.SpecClient.frame;
import static io.hdstore.adapters.fhdwp.SpecClient.mix;
import static io.hdstore.adapters.fhdwp.SpecClient.payload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.adapters.fhdwp.SpecClient;
import io.hdstore.adapters.fhdwp.link.Transport;
import io.hdstore.application.dispatch.Share;
import io.hdstore.application.membership.Role;
import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.ClusterTls;
import io.hdstore.interchange.tls.Trust;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The listener, against a storage node that knows only the spec. */
@Timeout(60)
class ResultListenerTest {
  private static final byte[] SEVEN = frame(16, 1, 1, 1, (byte) 0, false, (byte) 0, 7L);
  private static final long HASH = mix(mix(0, 1), mix(0, 7));

  private final ClusterTls tls = Authority.create(Instant.now()).member("n1", "a", Role.STORAGE);
  private final Transport transport = new Transport();
  private final FhdwpResultListener listener =
      new FhdwpResultListener(transport, tls, ReturnRoute.loopback(0));
  private SpecClient node;

  @BeforeEach
  void connect() throws IOException {
    node =
        new SpecClient(
            Trust.pinning(listener.address().fingerprint()).context(tls.keyManager()),
            new InetSocketAddress(InetAddress.getLoopbackAddress(), listener.address().port()));
    node.send(frame(1, 0, (byte) 1));
    assertThat(node.receive().type()).isEqualTo(2);
  }

  @AfterEach
  void close() throws IOException {
    node.close();
    transport.close();
  }

  @Test
  void aStreamEndsWithItsCountAndHash() throws IOException {
    assertThat(afterOneRow(frame(19, 1, 1L, HASH)).next()).isNull();
  }

  @Test
  void aWrongHashFailsTheStream() throws IOException {
    assertThatThrownBy(afterOneRow(frame(19, 1, 1L, HASH + 1))::next)
        .hasMessageContaining("records of the storage node n1 changed");
  }

  @Test
  void aStreamNeverEndsShort() throws IOException {
    assertThatThrownBy(afterOneRow(frame(19, 1, 2L, HASH))::next)
        .hasMessageContainingAll("n1", "sent 1 rows, and counted 2");
  }

  @Test
  void aMalformedFrameFailsTheStreamWithTheNodesName() throws IOException {
    assertThatThrownBy(afterOneRow(frame(16, 1, 1))::next)
        .hasMessageContainingAll("n1", "cut short");
  }

  @Test
  void resultsThatNobodyAskedForAreRefused() throws IOException {
    node.send(SEVEN);
    SpecClient.Reply error = node.receive();
    assertThat(error.text()).isEqualTo("invalid_request");
    assertThat(error.text()).endsWith("no COLUMNS frame is expected on stream 1");
  }

  private RowStream afterOneRow(byte[] next) throws IOException {
    RowStream stream =
        listener
            .verifying()
            .arm(5, new QueryLifecycle())
            .scan(6, new Share("n1", 1, FilterVerdict.NONE))
            .open();
    assertThat(node.receive().payload()).isEqualTo(ByteBuffer.wrap(payload(5L, 6, 2 << 20, true)));
    node.send(SEVEN, next);
    assertThat(((Column.Longs) stream.next().column(0)).values()).containsExactly(7);
    return stream;
  }
}
