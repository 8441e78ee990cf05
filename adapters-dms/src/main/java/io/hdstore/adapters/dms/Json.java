package io.hdstore.adapters.dms;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.file.PrivateFile;
import io.hdstore.interchange.schema.ChangeJson;
import io.hdstore.interchange.schema.SchemaJson;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** Records as JSON, for the DMS's API and files. */
final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .changeDefaultVisibility(
              visible -> visible.withIsGetterVisibility(JsonAutoDetect.Visibility.NONE))
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .addModule(
              module(Schema.class, SchemaJson::toTree, tree -> SchemaJson.read(tree.toString())))
          .addModule(module(DatasetChange.class, ChangeJson::toTree, ChangeJson::readChange))
          .build();

  private Json() {}

  static String write(Object value) {
    return MAPPER.writeValueAsString(value);
  }

  /** Fails with the code, and names the source, if the text is not of that type. */
  static <T> T read(String text, Class<T> type, ErrorCode code, Object source) {
    try {
      T value = MAPPER.readValue(text, type);
      if (value == null) {
        throw new HdException(code, "Cannot read " + source + ": it is null");
      }
      return value;
    } catch (JacksonException failure) {
      throw new HdException(code, "Cannot read " + source + ": " + describe(failure), failure);
    }
  }

  /** Jackson's own words name its classes and ours. */
  private static String describe(JacksonException failure) {
    if (failure.getCause() instanceof HdException known) {
      return known.getMessage();
    }
    List<String> keys =
        failure.getPath().stream()
            .map(step -> Objects.requireNonNullElse(step.getPropertyName(), "" + step.getIndex()))
            .toList();
    return keys.isEmpty()
        ? "it is not the JSON object that is expected"
        : "\"" + String.join(".", keys) + "\" is missing or wrong";
  }

  static <T> Optional<T> read(PrivateFile file, Class<T> type) {
    return Optional.ofNullable(file.read())
        .map(text -> read(text, type, ErrorCode.DAMAGED_FILE, file.path()));
  }

  private static <T> SimpleModule module(
      Class<T> type, Function<T, JsonNode> writer, Function<JsonNode, T> reader) {
    return new SimpleModule(type.getName())
        .addSerializer(
            type,
            new ValueSerializer<T>() {
              @Override
              public void serialize(T value, JsonGenerator out, SerializationContext context) {
                context.writeTree(out, writer.apply(value));
              }
            })
        .addDeserializer(
            type,
            new ValueDeserializer<T>() {
              @Override
              public T deserialize(JsonParser in, DeserializationContext context) {
                return reader.apply(context.readTree(in));
              }
            });
  }
}
