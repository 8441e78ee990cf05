package io.hdstore.adapters.kafka;

import io.hdstore.application.load.MessageDecoder;
import io.hdstore.application.load.MessageReader;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.flow.FlowField;
import io.hdstore.domain.schema.Schema;
import java.util.Optional;

/** A feed's dataset, and the way into it. Any thread may use it. */
final class Destination {
  private final Feed feed;
  private final MessageReader reader;
  private final Proxy proxy;
  private final Identity identity;

  Destination(Feed feed, MessageReader reader, Proxy proxy, Identity identity) {
    this.feed = feed;
    this.reader = reader;
    this.proxy = proxy;
    this.identity = identity;
  }

  /** The ledger's mark for the source. */
  String mark(String source) {
    return proxy.positions(identity, feed.dataset(), source).stream()
        .filter(position -> position.source().equals(source))
        .map(Position::mark)
        .findFirst()
        .orElse(Move.START);
  }

  /** A write creates a missing dataset of flows. Any other would have to be guessed at. */
  Schema schema() {
    Optional<Schema> known = proxy.dataset(identity, feed.dataset());
    if (known.isEmpty() && !feed.format().holdsFlows()) {
      throw new HdException(
          ErrorCode.UNKNOWN_DATASET,
          "there is no dataset "
              + feed.dataset()
              + "; create it from a schema, or by loading a file");
    }
    return known.orElseGet(() -> FlowField.schema(feed.dataset()));
  }

  /** Whether no member of the cluster has changed it since. */
  boolean isCurrent(Schema dataset) {
    proxy.refresh(identity);
    return schema().equals(dataset);
  }

  MessageDecoder decoder(Schema dataset) {
    return feed.format().holdsFlows()
        ? MessageDecoder.ofGoflow2(reader, dataset)
        : MessageDecoder.ofRecords(reader, dataset);
  }

  Write begin(Schema dataset, String source, String from) {
    return proxy.beginWrite(identity, WriteRequest.moving(dataset, new Move(source, from)));
  }
}
