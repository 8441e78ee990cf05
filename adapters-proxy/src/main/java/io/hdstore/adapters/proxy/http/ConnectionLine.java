package io.hdstore.adapters.proxy.http;

import io.hdstore.adapters.proxy.query.Line;
import io.hdstore.adapters.proxy.v1.Call;
import io.hdstore.adapters.proxy.v1.Reply;
import io.netty.handler.codec.http.FullHttpRequest;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A query's calls as requests on one connection, which the next query gets once it has ended. */
final class ConnectionLine implements Line {
  private final Connections pool;
  private final Connection connection;
  private final Function<byte[], FullHttpRequest> requests;
  private CompletableFuture<?> last = CompletableFuture.completedFuture(true);

  ConnectionLine(Connections pool, Function<byte[], FullHttpRequest> requests) {
    this.pool = pool;
    this.connection = pool.take();
    this.requests = requests;
  }

  @Override
  public CompletableFuture<Reply> call(Call.Builder call) {
    CompletableFuture<Response> response = send(call.build());
    last = response;
    return response.thenApply(whole -> whole.read(Reply::parseFrom));
  }

  @Override
  public void end(Call call) {
    CompletableFuture<Response> ended = send(call);
    if (last.isDone()) {
      pool.giveBack(connection);
    } else {
      // Responses keep their order, so the next query would wait behind this one's.
      var _ = ended.whenComplete((_, _) -> pool.giveBack(connection));
    }
  }

  private CompletableFuture<Response> send(Call call) {
    return connection.send(requests.apply(call.toByteArray()));
  }
}
