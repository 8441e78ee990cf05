package io.hdstore.interchange.wire;

import io.hdstore.application.write.Position;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A question for a dataset's positions, and its answer, as JSON. */
public record PositionsJson(String datasetId, String prefix) {
  public static PositionsJson read(JsonNode question) {
    return new PositionsJson(text(question, "dataset"), text(question, "prefix"));
  }

  public ObjectNode toTree() {
    return JsonNodeFactory.instance.objectNode().put("dataset", datasetId).put("prefix", prefix);
  }

  /**
   * @param positions takes the dataset's ID and the prefix
   */
  public ObjectNode answer(BiFunction<String, String, List<Position>> positions) {
    ObjectNode answer = JsonNodeFactory.instance.objectNode();
    ArrayNode list = answer.putArray("positions");
    for (Position position : positions.apply(datasetId, prefix)) {
      list.addObject()
          .put("source", position.source())
          .put("mark", position.mark())
          .put("kept", position.kept().name().toLowerCase(Locale.ROOT));
    }
    return answer;
  }

  public static List<Position> readAnswer(JsonNode answer) {
    return answer
        .required("positions")
        .valueStream()
        .map(
            each ->
                new Position(
                    text(each, "source"),
                    text(each, "mark"),
                    Position.Kept.valueOf(text(each, "kept").toUpperCase(Locale.ROOT))))
        .toList();
  }

  private static String text(JsonNode object, String key) {
    WireReader.require(object.path(key).isString(), "\"" + key + "\" must be a string");
    return object.path(key).asString();
  }
}
