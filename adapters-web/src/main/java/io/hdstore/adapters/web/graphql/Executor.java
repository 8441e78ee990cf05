package io.hdstore.adapters.web.graphql;

import graphql.ExecutionInput;
import graphql.ExecutionResult;
import graphql.GraphQL;
import graphql.execution.preparsed.PreparsedDocumentEntry;
import graphql.schema.DataFetchingEnvironment;
import graphql.schema.GraphQLSchema;
import io.hdstore.adapters.web.server.Json;
import io.hdstore.domain.query.ScanStats;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Runs requests against one schema, within the {@link Limits}, on the calling thread. */
public final class Executor {
  private static final int KEPT_DOCUMENTS = 128;
  private static final int MAX_KEPT_CHARACTERS = 16_384;
  private static final JsonMapper MAPPER =
      JsonMapper.builder().propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE).build();

  private final Map<String, PreparsedDocumentEntry> documents = new ConcurrentHashMap<>();
  private final GraphQL graphQl;

  /**
   * @param costly the fields that run SQL, as {@code Type.field}. None may lie inside a list
   */
  public Executor(GraphQLSchema schema, Set<String> costly) {
    graphQl =
        GraphQL.newGraphQL(schema)
            .instrumentation(Limits.onCost(costly))
            .queryExecutionStrategy(new PrewrittenValues())
            .preparsedDocumentProvider(
                (input, parser) -> CompletableFuture.completedFuture(document(input, parser)))
            .build();
  }

  /** What {@link #run} was given for its fields to work with. */
  public static <T> T context(DataFetchingEnvironment field, Class<T> type) {
    return type.cast(Objects.requireNonNull(field.getGraphQlContext().<Object>get(Executor.class)));
  }

  /** Adds the notices and the pruning figures, as {@code /v1/query} gives them. */
  public static JsonNode extend(ObjectNode response, List<String> notices, ScanStats stats) {
    response.set("extensions", MAPPER.valueToTree(Map.of("notices", notices, "stats", stats)));
    return response;
  }

  public ObjectNode run(GraphQlRequest request, Object context) {
    ExecutionInput input =
        ExecutionInput.newExecutionInput(request.query())
            .operationName(request.operationName())
            .variables(request.variables())
            .locale(Locale.ROOT)
            .graphQLContext(Limits.CONTEXT)
            .graphQLContext(Map.of(Executor.class, context))
            .build();
    ExecutionResult result = Limits.onValues(graphQl.execute(input), input);
    ObjectNode response = Json.object();
    if (!result.getErrors().isEmpty()) {
      response.set(
          "errors", MAPPER.valueToTree(result.getErrors().stream().map(Errors::withCode).toList()));
    }
    if (result.isDataPresent()) {
      response.putPOJO("data", result.getData());
    }
    return response;
  }

  /** Dashboards send the same few documents again and again, and checking one takes longest. */
  private PreparsedDocumentEntry document(
      ExecutionInput input, Function<ExecutionInput, PreparsedDocumentEntry> parser) {
    PreparsedDocumentEntry document = documents.get(input.getQuery());
    if (document == null) {
      document = parser.apply(input);
      if (documents.size() >= KEPT_DOCUMENTS) {
        documents.clear();
      }
      if (input.getQuery().length() <= MAX_KEPT_CHARACTERS) {
        documents.put(input.getQuery(), document);
      }
    }
    return document;
  }
}
