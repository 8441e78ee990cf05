package io.hdstore.adapters.fhdwp.link;

import io.hdstore.adapters.fhdwp.frame.Failures;
import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameAssembler;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.adapters.fhdwp.frame.PayloadWriter;
import io.hdstore.application.fault.Faults;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;

/**
 * A TLS connection that carries frames, and ends if its peer falls silent. Any thread may use it.
 */
public final class Connection {
  private static final int SILENT_TICKS = 10;
  private static final int LINGER_TICKS = 5;
  private static final List<Purpose> PURPOSES = List.of(Purpose.values());

  private final FrameAssembler assembler = new FrameAssembler();
  private final Channel channel;
  private final SSLEngine engine;
  private final Purpose purpose;
  private final Receiver receiver;
  private final String peer;
  private boolean open;
  private boolean ended;
  private boolean sentSinceTick;
  private int silentTicks;

  /**
   * @param peer what errors call the other end
   */
  Connection(Channel channel, SSLEngine engine, Purpose purpose, String peer, Receiver receiver) {
    this.channel = channel;
    this.engine = engine;
    this.purpose = purpose;
    this.peer = peer;
    this.receiver = receiver;
  }

  void start(Duration tick, Duration patience) {
    SslHandler tls = new SslHandler(engine);
    tls.setHandshakeTimeoutMillis(0);
    channel.pipeline().addLast(tls);
    carryFrames(tick, patience);
  }

  /** Takes the channel's bytes, which are by now in the clear. */
  void carryFrames(Duration tick, Duration patience) {
    channel.pipeline().addLast(new Events());
    long nanos = tick.toNanos();
    Future<?> ticks =
        channel.eventLoop().scheduleWithFixedDelay(this::tick, nanos, nanos, TimeUnit.NANOSECONDS);
    channel.closeFuture().addListener(_ -> ticks.cancel(false));
    after(
        patience,
        () -> {
          if (!open) {
            lose("it did not answer as FHDWP within " + patience.toSeconds() + " seconds");
          }
        });
  }

  public SSLSession session() {
    return engine.getSession();
  }

  /** Lifts the limit on the frames of a peer that has not been admitted. */
  public void admit() {
    assembler.allowFullFrames();
  }

  public void send(Frame frame) {
    send(List.of(frame), () -> {});
  }

  /** Sends frames with one flush, after those of earlier calls, and says when they have left. */
  public void send(List<Frame> frames, Runnable whenSent) {
    ByteBuf bytes = bytes(frames);
    onLoop(
        () -> {
          if (!ended) {
            sentSinceTick = true;
            channel.writeAndFlush(bytes).addListener(_ -> whenSent.run());
          }
        });
  }

  /** Runs a short task on the event loop. */
  public void after(Duration delay, Runnable task) {
    try {
      var _ = channel.eventLoop().schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
    } catch (RejectedExecutionException _) {
      // The transport is closed, and so is this connection.
    }
  }

  /** Sends the failure as the last frame. */
  public void fail(int stream, Throwable failure) {
    onLoop(() -> refuse(stream, Faults.explain(failure)));
  }

  public void close() {
    onLoop(() -> lose("this end closed it"));
  }

  /** Ends the connection for a fault of the network or the peer. */
  void lose(String cause) {
    end(cause);
    var _ = channel.close();
  }

  /** Closing at once could reset the connection and lose the error, so the peer closes first. */
  private void refuse(int stream, HdException failure) {
    if (!ended) {
      var _ = channel.writeAndFlush(bytes(List.of(Failures.frame(stream, failure))));
      end(failure.getMessage());
    }
  }

  private void end(String cause) {
    if (!ended) {
      ended = true;
      silentTicks = SILENT_TICKS - LINGER_TICKS;
      receiver.ended(
          new HdException(
              ErrorCode.UPSTREAM_UNAVAILABLE,
              (open ? "Lost the connection to " : "Cannot reach ") + peer + ": " + cause));
    }
  }

  /** Silence is counted in ticks, so that a pause of this process is not blamed on the peer. */
  private void tick() {
    if ((open || ended) && ++silentTicks > SILENT_TICKS) {
      lose("it has stopped answering");
    } else if (open && !sentSinceTick) {
      send(Frame.empty(FrameType.PING, 0));
    }
    sentSinceTick = false;
  }

  private void accept(Frame frame) {
    if (frame.type() == FrameType.ERROR && frame.stream() == 0) {
      lose("it said: " + Failures.read(frame).getMessage());
    } else if (!open) {
      greet(frame);
    } else if (frame.type() != FrameType.PING) {
      receiver.received(frame);
    }
  }

  private void greet(Frame frame) {
    boolean listens = !engine.getUseClientMode();
    if (frame.stream() != 0 || frame.type() != (listens ? FrameType.HELLO : FrameType.WELCOME)) {
      throw frame.unexpected();
    }
    if (listens && frame.reader().getOneOf(PURPOSES, "purpose") != purpose) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "This FHDWP port takes only " + purpose.name().toLowerCase(Locale.ROOT));
    }
    receiver.opened(this);
    open = true;
    if (listens) {
      var _ = channel.writeAndFlush(bytes(List.of(Frame.empty(FrameType.WELCOME, 0))));
    }
  }

  private void onLoop(Runnable task) {
    try {
      channel.eventLoop().execute(task);
    } catch (RejectedExecutionException _) {
      // The transport is closed, and so is this connection.
    }
  }

  private static ByteBuf bytes(List<Frame> frames) {
    return Unpooled.wrappedBuffer(
        frames.stream().flatMap(frame -> frame.bytes().stream()).toArray(ByteBuffer[]::new));
  }

  static String describe(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null && !(root instanceof HdException)) {
      root = root.getCause();
    }
    return switch (root) {
      case NotSslRecordException _ -> "it does not speak TLS";
      case ClosedChannelException _ -> "it closed the connection";
      default -> Faults.reason(root, "the connection failed");
    };
  }

  private final class Events extends SimpleChannelInboundHandler<ByteBuf> {
    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
      if (event instanceof SslHandshakeCompletionEvent handshake) {
        if (!handshake.isSuccess()) {
          // The TLS handler sends its alert, and closes.
          end(describe(handshake.cause()));
        } else if (engine.getUseClientMode()) {
          send(new PayloadWriter().putOneOf(PURPOSES, purpose).frame(FrameType.HELLO, 0));
        }
      }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
      try {
        silentTicks = ended ? silentTicks : 0;
        for (Frame frame; !ended && (frame = assembler.next(bytes)) != null; ) {
          accept(frame);
        }
      } catch (RuntimeException failure) {
        refuse(0, Faults.explain(failure));
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      end("it closed the connection");
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
      lose(describe(failure));
    }
  }
}
