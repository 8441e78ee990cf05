package io.hdstore.adapters.proxy.grpc;

import com.google.protobuf.ByteString;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.hdstore.adapters.proxy.Failures;
import io.hdstore.adapters.proxy.Json;
import io.hdstore.adapters.proxy.Network;
import io.hdstore.adapters.proxy.query.Answerer;
import io.hdstore.adapters.proxy.query.Datasets;
import io.hdstore.adapters.proxy.query.Dispatcher;
import io.hdstore.adapters.proxy.query.ServedQuery;
import io.hdstore.adapters.proxy.v1.Answer;
import io.hdstore.adapters.proxy.v1.Call;
import io.hdstore.adapters.proxy.v1.CancelQueryReply;
import io.hdstore.adapters.proxy.v1.CancelQueryRequest;
import io.hdstore.adapters.proxy.v1.QueryDispatchServiceGrpc;
import io.hdstore.adapters.proxy.v1.Question;
import io.hdstore.adapters.proxy.v1.Reply;
import io.hdstore.adapters.proxy.v1.Start;
import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.Role;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.interchange.schema.ChangeJson;
import io.hdstore.interchange.tls.ClusterTls;
import io.hdstore.interchange.wire.PositionsJson;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** The calls of {@code QueryDispatchService}, and who may make each. */
final class DispatchService extends QueryDispatchServiceGrpc.QueryDispatchServiceImplBase {
  private final ClusterTls tls;
  private final ServedRoles roles;
  private final Answerer answerer;
  private final Set<Running> running = ConcurrentHashMap.newKeySet();

  private record Running(Peer caller, long id, QueryLifecycle lifecycle) {}

  DispatchService(Network network, ServedRoles roles) {
    this.tls = roles.tls();
    this.roles = roles;
    answerer = new Answerer(network, /* relays= */ roles.relay());
  }

  @Override
  public StreamObserver<Call> dispatchQuery(StreamObserver<Reply> replies) {
    // With a handler, a reply to a caller who has gone is dropped and does not throw.
    ((ServerCallStreamObserver<Reply>) replies).setOnCancelHandler(() -> {});
    return new QueryStream(Sessions.current(), replies);
  }

  @Override
  public void cancelQuery(CancelQueryRequest request, StreamObserver<CancelQueryReply> reply) {
    Peer caller;
    try {
      caller = tls.check(Sessions.current(), Role.PROXY, Role.CLIENT, Role.CONTROLLER);
    } catch (HdException refusal) {
      reply.onError(Status.PERMISSION_DENIED.withDescription(refusal.getMessage()).asException());
      return;
    }
    List<Running> queries =
        running.stream()
            .filter(query -> query.id() == request.getQueryId() && query.caller().equals(caller))
            .toList();
    queries.forEach(query -> query.lifecycle().cancel());
    reply.onNext(CancelQueryReply.newBuilder().setCancelled(queries.size()).build());
    reply.onCompleted();
  }

  @Override
  public void ask(Question question, StreamObserver<Answer> reply) {
    SSLSession session = Sessions.current();
    ((ServerCallStreamObserver<Answer>) reply).setOnCancelHandler(() -> {});
    var _ =
        CompletableFuture.supplyAsync(() -> answer(session, question), answerer.workers())
            .whenComplete(
                (body, failure) -> {
                  Answer.Builder answer = Answer.newBuilder();
                  reply.onNext(
                      failure == null
                          ? answer.setBody(ByteString.copyFrom(body)).build()
                          : answer.setFailure(Failures.toMessage(failure)).build());
                  reply.onCompleted();
                });
  }

  /** Runs on a thread that may wait. A further call is a case here, and a method of the client. */
  private byte[] answer(SSLSession session, Question question) {
    Role role = Grpc.role(question.getTarget());
    byte[] body = question.getBody().toByteArray();
    return switch (question.getName()) {
      case Grpc.CHANGE -> {
        roles.admit(session, role);
        yield Json.toLine(
            ChangeJson.toTree(roles.get(role).change(ChangeJson.readChange(Json.parse(body)))));
      }
      case Grpc.POSITIONS -> {
        roles.admit(session, role);
        yield Json.toLine(PositionsJson.read(Json.parse(body)).answer(roles.get(role)::positions));
      }
      case Grpc.VERDICT -> {
        tls.check(session, Role.PROXY);
        yield roles.filtering().verdict(body);
      }
      case Grpc.INDEXES -> {
        tls.check(session, Role.FILTER);
        yield roles.filtering().page(body);
      }
      default -> throw HdException.invalid("There is no call named " + question.getName());
    };
  }

  void cancelRevoked() {
    running.stream()
        .filter(query -> tls.isRevoked(query.caller()))
        .forEach(query -> query.lifecycle().cancel(Failures.lost(query.caller().name())));
  }

  /** A stream of one query after another, on the event loop. Replies come from any thread. */
  private final class QueryStream implements StreamObserver<Call> {
    private final SSLSession session;
    private final StreamObserver<Reply> replies;
    private QueryLifecycle lifecycle = new QueryLifecycle();
    private @Nullable ServedQuery query;
    private String caller = "the caller";
    private boolean closed;

    QueryStream(SSLSession session, StreamObserver<Reply> replies) {
      this.session = session;
      this.replies = replies;
    }

    @Override
    public void onNext(Call call) {
      // A relay's own streams end by the lifecycle, with its reason, and not by gRPC's context.
      Context.ROOT.run(() -> take(call));
    }

    @Override
    public void onError(Throwable lost) {
      lifecycle.cancel(Failures.lost(caller));
    }

    @Override
    public void onCompleted() {
      lifecycle.cancel();
      close();
    }

    private void take(Call call) {
      if (call.hasEnd()) {
        if (query != null) {
          query.end(call.getEnd());
        }
        query = null;
        lifecycle = new QueryLifecycle();
        return;
      }
      try {
        if (query == null) {
          query = start(call.getStart());
        }
        var _ = query.answer(call).thenAccept(this::send);
      } catch (RuntimeException failure) {
        lifecycle.fail(Failures.explained(failure));
        send(ServedQuery.refuse(call, failure));
      }
    }

    private ServedQuery start(Start start) {
      lifecycle.checkRunning();
      Role role = Grpc.role(start.getTarget());
      Running entry = new Running(roles.admit(session, role), start.getQueryId(), lifecycle);
      caller = entry.caller().name();
      running.add(entry);
      lifecycle.onEnd(() -> running.remove(entry));
      return answerer.serve(
          roles.get(role).dispatch(Dispatcher.requestOf(start), lifecycle),
          lifecycle,
          Datasets.AS_SENT);
    }

    private synchronized void send(Reply reply) {
      if (!closed) {
        replies.onNext(reply);
      }
    }

    private synchronized void close() {
      closed = true;
      replies.onCompleted();
    }
  }
}
