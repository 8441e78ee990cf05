package io.hdstore.adapters.proxy.api;

import io.hdstore.adapters.proxy.query.Datasets;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.util.Optional;

/**
 * The proxy's own schemas, which alone give a scan's fields their meaning, since policies apply to
 * fields. The caller's copy only shows whether the caller means the same dataset.
 */
record OwnDatasets(Proxy proxy, Identity identity) implements Datasets {
  @Override
  public Optional<Schema> known(Schema sent) {
    return Schema.find(proxy.datasets(identity), sent.id()).filter(own -> own.includes(sent));
  }

  @Override
  public Schema fetch(Schema sent) {
    Schema own = proxy.current(identity, sent).orElseThrow(() -> Schema.unknown(sent.id()));
    if (!own.includes(sent)) {
      throw new HdException(
          ErrorCode.INVALID_SCHEMA,
          "The query was made for another schema than %s has now. Try it again"
              .formatted(sent.id()));
    }
    return own;
  }

  Schema named(String id) {
    return proxy.dataset(identity, id).orElseThrow(() -> Schema.unknown(id));
  }
}
