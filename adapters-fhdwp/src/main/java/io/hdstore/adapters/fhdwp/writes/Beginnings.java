package io.hdstore.adapters.fhdwp.writes;

import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.adapters.fhdwp.frame.PayloadReader;
import io.hdstore.adapters.fhdwp.frame.PayloadWriter;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** Writes and reads BEGIN frames. It remembers the last schema, which the next write mostly has. */
final class Beginnings {
  private static final List<Target> TARGETS = List.of(Target.values());
  private static final int MAX_HEADERS = 100;
  private static final int MAX_CLUSTERS = 4096;

  private record Known(Schema schema, String json) {}

  private volatile @Nullable Known last;

  Frame frame(Target target, Map<String, String> headers, WriteRequest request) {
    Known known = last;
    if (known == null || !known.schema().equals(request.dataset())) {
      known = new Known(request.dataset(), SchemaJson.toTree(request.dataset()).toString());
      last = known;
    }
    PayloadWriter out = new PayloadWriter().putOneOf(TARGETS, target);
    out.putFlag(request.broadcast()).putFlag(request.verifyHash()).putFlag(request.fresh());
    out.putText(Objects.requireNonNullElse(request.id(), "")).putText(known.json());
    out.putInt(request.clusters().size());
    request.clusters().forEach(out::putText);
    out.putInt(headers.size());
    headers.forEach((name, value) -> out.putText(name).putText(value));
    Move move = request.move();
    out.putFlag(move != null);
    if (move != null) {
      out.putText(move.source())
          .putText(move.from())
          .putFlag(move.replay())
          .putLong(move.present());
    }
    Frame frame = out.frame(FrameType.BEGIN, 0);
    if (frame.cost() > Frame.MAX_FIRST_PAYLOAD) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED,
          "Cannot write to %s: its schema and the headers take more than %d bytes"
              .formatted(request.dataset().id(), Frame.MAX_FIRST_PAYLOAD));
    }
    return frame;
  }

  WriteCall read(Frame frame, SSLSession session) {
    PayloadReader in = frame.reader();
    Target target = in.getOneOf(TARGETS, "target");
    boolean broadcast = in.getFlag();
    boolean verifyHash = in.getFlag();
    boolean fresh = in.getFlag();
    String id = in.getText();
    String json = in.getText();
    Set<String> clusters = new HashSet<>();
    for (int left = in.getCount(MAX_CLUSTERS, "clusters"); left > 0; left--) {
      clusters.add(in.getText());
    }
    Map<String, String> headers = new HashMap<>();
    for (int left = in.getCount(MAX_HEADERS, "headers"); left > 0; left--) {
      headers.put(in.getText().toLowerCase(Locale.ROOT), in.getText());
    }
    Move move =
        in.getFlag() ? new Move(in.getText(), in.getText(), in.getFlag(), in.getLong()) : null;
    in.checkEnd();
    Known known = last;
    if (known == null || !known.json().equals(json)) {
      known = new Known(SchemaJson.read(json), json);
      last = known;
    }
    var request =
        new WriteRequest(
            known.schema(), id.isEmpty() ? null : id, broadcast, clusters, verifyHash, fresh, move);
    return new WriteCall(target, session, Map.copyOf(headers), request);
  }
}
