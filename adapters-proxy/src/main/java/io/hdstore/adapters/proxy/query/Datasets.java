package io.hdstore.adapters.proxy.query;

import io.hdstore.domain.schema.Schema;
import java.util.Optional;

/** Decides which schema a scan is read with, from the one that its sender planned it with. */
public interface Datasets {
  /** Between members, whose schemas came from the DMS or the proxy. */
  Datasets AS_SENT =
      new Datasets() {
        @Override
        public Optional<Schema> known(Schema sent) {
          return Optional.of(sent);
        }

        @Override
        public Schema fetch(Schema sent) {
          return sent;
        }
      };

  /** The schema, if it can be had without waiting. */
  Optional<Schema> known(Schema sent);

  Schema fetch(Schema sent);
}
