package io.hdstore.adapters.web.api;

import io.hdstore.adapters.web.server.Json;
import io.hdstore.application.follow.Origin;
import io.hdstore.application.load.FileFormat;
import io.hdstore.application.load.Loader;
import io.hdstore.application.load.MissingHashes;
import io.hdstore.application.load.Zoning;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The lines of {@code POST /v1/loads}, for both ends. The request is one line that orders the load,
 * any {@link HashLines}, and then the file. The reply is any number of progress lines, and then the
 * outcome.
 */
final class LoadMessages {
  static final String TIME_ZONE = "time_zone";

  private LoadMessages() {}

  static ObjectNode order(Loader.Request request) {
    ObjectNode order =
        Json.object()
            .put("dataset", request.datasetId())
            .put("name", request.name())
            .put("time_field", request.timeField());
    if (request.repeat() instanceof Loader.Repeat.Replace) {
      order.put("lookup", true);
    }
    if (request.repeat() instanceof Loader.Repeat.ByContent(boolean oneOfSeveral, Origin origin)) {
      order.put("one_of_several", oneOfSeveral).putPOJO("origin", origin);
    }
    order.put(
        HashLines.COUNT,
        request.hashes() == null ? null : Integer.valueOf(request.hashes().size()));
    if (request.format() != null) {
      order.put("format", request.format().label());
    }
    if (request.zone() != null) {
      order.put(TIME_ZONE, request.zone().getId());
    }
    if (request.schema() != null) {
      order.set("schema", SchemaJson.toTree(request.schema()));
    }
    return order;
  }

  static Loader.Request request(JsonNode order, Path file) {
    String format = Json.optionalText(order, "format");
    String zone = Json.optionalText(order, TIME_ZONE);
    return new Loader.Request(
            Json.text(order, "dataset"),
            file,
            Json.text(order, "name"),
            format == null ? null : format(format),
            order.hasNonNull("schema") ? schema(order) : null,
            Json.optionalText(order, "time_field"),
            order.path("lookup").asBoolean(false)
                ? new Loader.Repeat.Replace()
                : new Loader.Repeat.ByContent(
                    order.path("one_of_several").asBoolean(false),
                    order.hasNonNull("origin")
                        ? Json.record(order.get("origin"), Origin.class)
                        : Origin.UNKNOWN))
        .withZone(zone == null ? null : Zoning.zoneNamed(zone));
  }

  /** Ends the reply when a trace needs hashes from the other files of its load. */
  static JsonNode missingHashes(MissingHashes missing) {
    HashLines.requireWithinLimits(missing.hashes().size(), 0);
    return Json.object().putPOJO("missing_hashes", missing.hashes());
  }

  static JsonNode progress(long records, double fraction) {
    return Json.object().put("records", records).put("fraction", fraction);
  }

  /** Passes the line on, and returns true, if it reports progress. */
  static boolean report(JsonNode line, Loader.Progress progress) {
    if (line.has("fraction")) {
      progress.advanced(line.path("records").asLong(), line.path("fraction").asDouble());
    }
    return line.has("fraction");
  }

  /** Ends the reply when the service cannot read the file that the order names. */
  static JsonNode sendContent() {
    return Json.object().put("send_content", true);
  }

  static JsonNode outcomeToJson(Loader.Outcome outcome) {
    return Json.object()
        .put("records", outcome.records())
        .put("duplicate", outcome.duplicate())
        .put("inferred", outcome.inferred())
        .putPOJO("notices", outcome.notices())
        .putPOJO("reached", outcome.reached())
        .set("schema", SchemaJson.toTree(outcome.schema()));
  }

  static Loader.Outcome outcome(JsonNode line) {
    if (line.has("missing_hashes")) {
      throw new MissingHashes(
          line.path("missing_hashes")
              .valueStream()
              .map(JsonNode::asString)
              .collect(Collectors.toSet()));
    }
    return new Loader.Outcome(
        schema(line),
        line.path("inferred").asBoolean(),
        line.path("records").asLong(),
        line.path("duplicate").asBoolean(),
        line.path("notices").valueStream().map(JsonNode::asString).toList(),
        line.hasNonNull("reached") ? Json.record(line.get("reached"), Loader.Reached.class) : null);
  }

  private static Schema schema(JsonNode holder) {
    return SchemaJson.read(holder.path("schema").toString());
  }

  static FileFormat format(String name) {
    try {
      return FileFormat.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
    } catch (IllegalArgumentException e) {
      throw new HdException(ErrorCode.INVALID_REQUEST, "There is no format \"" + name + "\"", e);
    }
  }
}
