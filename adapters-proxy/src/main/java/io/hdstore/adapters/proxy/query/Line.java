package io.hdstore.adapters.proxy.query;

import io.hdstore.adapters.proxy.v1.Call;
import io.hdstore.adapters.proxy.v1.Reply;
import java.util.concurrent.CompletableFuture;

/** What carries one query's calls, in order. If it breaks, the other end cancels the query. */
public interface Line {
  /** Does not wait. The future fails with the peer's name if the line breaks. */
  CompletableFuture<Reply> call(Call.Builder call);

  /** Sends the last call, which has no reply. */
  void end(Call call);
}
