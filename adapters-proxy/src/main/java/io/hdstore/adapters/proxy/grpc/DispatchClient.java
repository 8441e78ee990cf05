package io.hdstore.adapters.proxy.grpc;

import com.google.common.util.concurrent.ListenableFuture;
import com.google.protobuf.ByteString;
import io.grpc.Attributes;
import io.grpc.ConnectivityState;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.NettyChannelBuilder;
import io.hdstore.adapters.proxy.Failures;
import io.hdstore.adapters.proxy.Json;
import io.hdstore.adapters.proxy.Network;
import io.hdstore.adapters.proxy.Tls;
import io.hdstore.adapters.proxy.query.Dispatcher;
import io.hdstore.adapters.proxy.v1.Answer;
import io.hdstore.adapters.proxy.v1.CancelQueryRequest;
import io.hdstore.adapters.proxy.v1.QueryDispatchServiceGrpc;
import io.hdstore.adapters.proxy.v1.Question;
import io.hdstore.application.controller.Controller;
import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.Replies;
import io.hdstore.application.filter.FilterNode;
import io.hdstore.application.filter.IndexSource;
import io.hdstore.application.membership.Listener;
import io.hdstore.application.membership.Member;
import io.hdstore.application.membership.Role;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.ChangeJson;
import io.hdstore.interchange.tls.ClusterTls;
import io.hdstore.interchange.wire.FilterWire;
import io.hdstore.interchange.wire.ManifestWire;
import io.hdstore.interchange.wire.PositionsJson;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.SocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A controller, a storage node or a filter node in another process. It connects when it is first
 * used.
 */
public final class DispatchClient implements Controller, FilterNode, IndexSource, AutoCloseable {
  /** A verdict only saves work, so it gets this small a part of the patience for a peer. */
  private static final int VERDICT_FRACTION = 40;

  private static final int MAX_IDLE_STREAMS = 32;

  private final Network network;
  private final ClusterTls tls;
  private final Member member;
  private final Role role;
  private final Function<WriteRequest, Write> writes;
  private final Dispatcher dispatcher;
  private final Deque<StreamLine> idle = new ArrayDeque<>();
  private @Nullable ManagedChannel channel;
  private boolean closed;

  /**
   * @param role which of the member's roles is meant
   * @param writes the data plane's way to the same role
   */
  public DispatchClient(
      Network network,
      ClusterTls tls,
      Member member,
      Role role,
      Function<WriteRequest, Write> writes) {
    this.network = network;
    this.tls = tls;
    this.member = member;
    this.role = role;
    this.writes = writes;
    dispatcher = new Dispatcher(Grpc.target(role));
  }

  public Member member() {
    return member;
  }

  @Override
  public String name() {
    return role == Role.CONTROLLER ? member.cluster() : member.name();
  }

  @Override
  public Write beginWrite(WriteRequest request) {
    return writes.apply(request);
  }

  @Override
  public List<Position> positions(String datasetId, String prefix) {
    JsonNode question = new PositionsJson(datasetId, prefix).toTree();
    return PositionsJson.readAnswer(Json.parse(ask(Grpc.POSITIONS, Json.toLine(question))));
  }

  @Override
  public ChangeReport change(DatasetChange change) {
    return ChangeJson.readReport(
        Json.parse(ask(Grpc.CHANGE, Json.toLine(ChangeJson.toTree(change)))));
  }

  @Override
  public Dispatch dispatch(QueryRequest request, QueryLifecycle lifecycle) {
    return dispatcher.dispatch(request, lifecycle, this::takeStream);
  }

  @Override
  public CompletableFuture<FilterVerdict> verdict(Scan scan) {
    return Replies.of(
        () -> {
          ListenableFuture<Answer> call =
              QueryDispatchServiceGrpc.newFutureStub(channel())
                  .withDeadlineAfter(
                      network.patience().toMillis() / VERDICT_FRACTION, TimeUnit.MILLISECONDS)
                  .ask(question(Grpc.VERDICT, FilterWire.write(scan)));
          CompletableFuture<ListenableFuture<Answer>> done = new CompletableFuture<>();
          call.addListener(() -> done.complete(call), Runnable::run);
          return done.thenApply(
              answer -> ManifestWire.readVerdict(scan.dataset(), bodyOf(answer.resultNow())));
        });
  }

  @Override
  public IndexSource.Page indexes(Schema dataset, Set<Long> known) {
    return FilterWire.readPage(
        ask(Grpc.INDEXES, FilterWire.write(new FilterWire.Known(dataset, known))));
  }

  /** Cancels this process's queries of that ID, and tells whether there was one. */
  public boolean cancelQuery(long id) {
    var request = CancelQueryRequest.newBuilder().setQueryId(id).build();
    return waitFor(stub -> stub.cancelQuery(request)).getCancelled() > 0;
  }

  /** Lets running queries finish. */
  @Override
  public synchronized void close() {
    closed = true;
    idle.forEach(StreamLine::close);
    idle.clear();
    if (channel != null) {
      channel.shutdown();
    }
  }

  private byte[] ask(String name, byte[] body) {
    return bodyOf(waitFor(stub -> stub.ask(question(name, body))));
  }

  private Question question(String name, byte[] body) {
    return Question.newBuilder()
        .setTarget(Grpc.target(role))
        .setName(name)
        .setBody(ByteString.copyFrom(body))
        .build();
  }

  private static byte[] bodyOf(Answer answer) {
    if (answer.hasFailure()) {
      throw Failures.toException(answer.getFailure());
    }
    return answer.getBody().toByteArray();
  }

  private <T> T waitFor(
      Function<QueryDispatchServiceGrpc.QueryDispatchServiceBlockingStub, T> call) {
    try {
      return call.apply(QueryDispatchServiceGrpc.newBlockingStub(channel()));
    } catch (StatusRuntimeException failure) {
      throw explain(failure);
    }
  }

  private synchronized StreamLine takeStream() {
    idle.removeIf(StreamLine::isBroken);
    return idle.isEmpty()
        ? new StreamLine(QueryDispatchServiceGrpc.newStub(channel()), this::explain, this::giveBack)
        : idle.pop();
  }

  private synchronized void giveBack(StreamLine stream) {
    if (closed || idle.size() >= MAX_IDLE_STREAMS) {
      stream.close();
    } else {
      idle.push(stream);
    }
  }

  private synchronized ManagedChannel channel() {
    if (channel == null) {
      channel = connect();
    } else if (channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
      // gRPC would fail calls until its back-off has passed, although the peer may be back.
      channel.enterIdle();
    }
    return channel;
  }

  private ManagedChannel connect() {
    return NettyChannelBuilder.forAddress(member.host(), member.port(Listener.valueOf(role.name())))
        .eventLoopGroup(network.loop())
        .channelType(NioSocketChannel.class)
        .directExecutor()
        .offloadExecutor(network.workers())
        .withOption(ChannelOption.CONNECT_TIMEOUT_MILLIS, (int) Network.CONNECT_LIMIT.toMillis())
        .sslContext(Grpc.tls(Tls.client(tls, tls.trustManager(member.name()))))
        .localSocketPicker(
            new NettyChannelBuilder.LocalSocketPicker() {
              @Override
              public @Nullable SocketAddress createSocketAddress(SocketAddress to, Attributes all) {
                return network.source();
              }
            })
        .proxyDetector(_ -> null)
        .disableServiceConfigLookUp()
        .disableRetry()
        .flowControlWindow(Grpc.WINDOW_BYTES)
        .maxInboundMessageSize(Network.MAX_MESSAGE_BYTES)
        .keepAliveTime(Grpc.PING_SECONDS, TimeUnit.SECONDS)
        .keepAliveTimeout(network.patience().toMillis(), TimeUnit.MILLISECONDS)
        .build();
  }

  private HdException explain(Throwable failure) {
    String peer =
        role == Role.CONTROLLER
            ? member.name() + ", the controller of " + member.cluster()
            : "the " + role.label() + " node " + member.name();
    Status status = Status.fromThrowable(failure);
    return status.getCause() != null
        ? Failures.unreachable(peer, status.getCause())
        : Failures.unreachable(peer, String.valueOf(status.getDescription()));
  }
}
