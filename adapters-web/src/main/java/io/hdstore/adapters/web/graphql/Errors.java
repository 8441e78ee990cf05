package io.hdstore.adapters.web.graphql;

import graphql.GraphQLError;
import graphql.InvalidSyntaxError;
import graphql.execution.DataFetcherExceptionHandlerParameters;
import graphql.execution.DataFetcherExceptionHandlerResult;
import graphql.introspection.GoodFaithIntrospection;
import graphql.validation.ValidationError;
import graphql.validation.ValidationErrorType;
import io.hdstore.application.fault.Faults;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Gives every error one of our codes, as {@code extensions.code}. */
final class Errors {
  private static final String CODE = "code";
  private static final Set<ValidationErrorType> LIMITS =
      Set.of(ValidationErrorType.MaxQueryDepthExceeded, ValidationErrorType.MaxQueryFieldsExceeded);

  /** The parser tells its limits from bad syntax only by its words. */
  private static final String PARSER_LIMIT = "parsing has been cancelled";

  private Errors() {}

  static GraphQLError of(ErrorCode code, String message) {
    return GraphQLError.newError()
        .message("%s", message)
        .extensions(Map.of(CODE, code.label()))
        .build();
  }

  static CompletableFuture<DataFetcherExceptionHandlerResult> ofField(
      DataFetcherExceptionHandlerParameters field) {
    HdException failure = Faults.explain(field.getException());
    GraphQLError error =
        GraphQLError.newError()
            .message("%s", failure.getMessage())
            .path(field.getPath())
            .location(field.getSourceLocation())
            .extensions(Map.of(CODE, failure.code().label()))
            .build();
    return CompletableFuture.completedFuture(
        DataFetcherExceptionHandlerResult.newResult(error).build());
  }

  static Map<String, Object> withCode(GraphQLError error) {
    Map<String, Object> shown = new LinkedHashMap<>(error.toSpecification());
    Map<String, Object> given = Objects.requireNonNullElse(error.getExtensions(), Map.of());
    shown.put("extensions", Map.of(CODE, given.getOrDefault(CODE, codeOf(error).label())));
    return shown;
  }

  private static ErrorCode codeOf(GraphQLError error) {
    return switch (error) {
      case ValidationError invalid
          when invalid.getValidationErrorType() instanceof ValidationErrorType type
              && LIMITS.contains(type) ->
          ErrorCode.LIMIT_EXCEEDED;
      case InvalidSyntaxError syntax when syntax.getMessage().contains(PARSER_LIMIT) ->
          ErrorCode.LIMIT_EXCEEDED;
      case GoodFaithIntrospection.BadFaithIntrospectionError _ -> ErrorCode.LIMIT_EXCEEDED;
      default -> ErrorCode.INVALID_REQUEST;
    };
  }
}
