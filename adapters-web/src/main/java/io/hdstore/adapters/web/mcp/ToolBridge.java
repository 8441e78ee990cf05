package io.hdstore.adapters.web.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.web.mcp.tools.Catalog;
import io.hdstore.adapters.web.mcp.tools.Tools;
import io.hdstore.adapters.web.server.ErrorBody;
import io.hdstore.application.fault.Faults;
import io.hdstore.domain.error.HdException;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.json.schema.jackson3.DefaultJsonSchemaValidator;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.util.RawValue;

/** What the SDK's two servers share: the tools, JSON, and the check of arguments. */
final class ToolBridge {
  static final String SERVER_NAME = "hdstore";

  /** It keeps every digit of a number in the arguments. */
  static final JsonMapper MAPPER =
      JsonMapper.builder().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();

  static final McpJsonMapper JSON = new JacksonMcpJsonMapper(MAPPER);

  /** The key of a {@link Caller} in a request's context. */
  static final String CALLER = Caller.class.getName();

  private static final int MAX_ERROR_CHARACTERS = 2000;

  private final Catalog catalog = Catalog.read();
  private final JsonSchemaValidator schemas = new DefaultJsonSchemaValidator(MAPPER);
  private final Tools tools;

  /**
   * @param text a JSON object, or the words of an error
   */
  record Outcome(String text, boolean isError) {
    @Nullable Object structured() {
      return isError ? null : new RawValue(text);
    }
  }

  ToolBridge(Tools tools) {
    this.tools = tools;
  }

  /** The annotations of every tool, in the class that a revision has for them. */
  static <T> T readOnly(Class<T> annotations) {
    return MAPPER.convertValue(
        Map.of(
            "readOnlyHint",
            true,
            "destructiveHint",
            false,
            "idempotentHint",
            true,
            "openWorldHint",
            false),
        annotations);
  }

  Catalog catalog() {
    return catalog;
  }

  /** Checks arguments. Answers come as finished JSON, and are not parsed again. */
  JsonSchemaValidator validator() {
    return (schema, content) ->
        content instanceof RawValue answer
            ? JsonSchemaValidator.ValidationResponse.asValid(answer.rawValue().toString())
            : schemas.validate(schema, content);
  }

  Outcome call(String tool, @Nullable Map<String, Object> arguments, McpTransportContext context) {
    Caller caller = (Caller) context.get(CALLER);
    JsonNode given = MAPPER.valueToTree(Objects.requireNonNullElse(arguments, Map.of()));
    try {
      return new Outcome(
          tools.call(new Tools.Call(tool, given, caller.identity(), caller.lifecycle())), false);
    } catch (RuntimeException | OutOfMemoryError failure) {
      return new Outcome(words(Faults.explain(failure)), true);
    }
  }

  /** An error may quote a value of any length. */
  private static String words(HdException failure) {
    String message = String.valueOf(failure.getMessage());
    String shown =
        message.length() <= MAX_ERROR_CHARACTERS
            ? message
            : message.substring(0, MAX_ERROR_CHARACTERS) + "…";
    String advice =
        switch (failure.code()) {
          case UNKNOWN_DATASET -> "\nlist_datasets names the datasets that you may read.";
          case INVALID_STATEMENT ->
              "\ndescribe_dataset gives the fields, and hints on the dialect.";
          default -> "";
        };
    return new String(
            new ErrorBody(failure.code().label(), shown.endsWith(advice) ? shown : shown + advice)
                .toLine(),
            UTF_8)
        .strip();
  }
}
