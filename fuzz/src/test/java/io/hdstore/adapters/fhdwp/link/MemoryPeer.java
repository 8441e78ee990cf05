package io.hdstore.adapters.fhdwp.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.fhdwp.frame.Failures;
import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameAssembler;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.adapters.fhdwp.frame.PayloadWriter;
import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.Role;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.ClusterTls;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;

/** The far end of a listener's connection, with no socket, no TLS and no clock of its own. */
public final class MemoryPeer {
  public static final ClusterTls TLS =
      ClusterTls.trusting(Authority.create(Instant.EPOCH).certificate());

  private static final SSLContext CONTEXT = TLS.trustManager().context(TLS.keyManager());
  private static final Duration TICK = Duration.ofSeconds(1);

  private final EmbeddedChannel channel = new EmbeddedChannel();
  private final FrameAssembler assembler = new FrameAssembler();
  private final List<Frame> replies = new ArrayList<>();

  /** It counts as a storage node that has shown its certificate. */
  public MemoryPeer(Purpose purpose, Receiver receiver) {
    SSLEngine engine = CONTEXT.createSSLEngine();
    engine.setUseClientMode(false);
    engine
        .getSession()
        .putValue(Peer.class.getName(), new Peer("node", "node", Set.of(Role.STORAGE), "main"));
    channel.freezeTime();
    new Connection(channel, engine, purpose, "the peer", receiver)
        .carryFrames(TICK, TICK.multipliedBy(10));
  }

  public static Frame hello(Purpose purpose) {
    return new PayloadWriter()
        .putOneOf(List.of(Purpose.values()), purpose)
        .frame(FrameType.HELLO, 0);
  }

  public void send(Frame frame, int stream) {
    if (channel.isOpen()) {
      var bytes = new Frame(frame.type(), stream, frame.payload()).bytes();
      channel.writeInbound(Unpooled.wrappedBuffer(bytes.toArray(ByteBuffer[]::new)));
    }
  }

  public void tick() {
    channel.advanceTimeBy(TICK.toNanos(), TimeUnit.NANOSECONDS);
    channel.runPendingTasks();
  }

  public void leave() {
    var _ = channel.close();
    channel.runPendingTasks();
  }

  public boolean isConnected() {
    return channel.isOpen();
  }

  /** All that the listener has sent. Nothing may follow an error, which blames the peer. */
  public List<Frame> replies() {
    channel.runPendingTasks();
    for (ByteBuf bytes; (bytes = channel.readOutbound()) != null; bytes.release()) {
      for (Frame frame; (frame = assembler.next(bytes)) != null; replies.add(frame)) {
        assertThat(isRefusal()).as("%s follows an error", frame.type()).isFalse();
        if (frame.type() == FrameType.ERROR) {
          assertThat(((HdException) Failures.read(frame)).code().httpStatus()).isLessThan(500);
        }
      }
    }
    return replies;
  }

  public boolean wasRefused() {
    var _ = replies();
    return isRefusal();
  }

  private boolean isRefusal() {
    return !replies.isEmpty() && replies.getLast().type() == FrameType.ERROR;
  }
}
