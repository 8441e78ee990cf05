package io.hdstore.adapters.proxy.query;

import io.hdstore.adapters.proxy.Network;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.concurrent.Executor;

/**
 * What a server's queries have in common.
 *
 * @param relays whether the roles behind the server only pass calls on, which never takes long.
 *     Those that read a store do so off the event loop
 */
public record Answerer(Executor workers, boolean relays, SchemaDigests schemas) {
  public Answerer(Network network, boolean relays) {
    this(network.workers(), relays, new SchemaDigests());
  }

  public ServedQuery serve(Dispatch dispatch, QueryLifecycle lifecycle, Datasets datasets) {
    return new ServedQuery(this, dispatch, lifecycle, datasets);
  }
}
