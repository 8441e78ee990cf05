package io.hdstore.adapters.web.graphql;

import graphql.ExecutionInput;
import graphql.ExecutionResult;
import graphql.analysis.FieldComplexityCalculator;
import graphql.analysis.MaxQueryComplexityInstrumentation;
import graphql.execution.AbortExecutionException;
import graphql.execution.ResultNodesInfo;
import graphql.execution.instrumentation.Instrumentation;
import graphql.parser.ParserOptions;
import graphql.validation.QueryComplexityLimits;
import io.hdstore.domain.error.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How large a request and its answer may be. */
final class Limits {
  private static final int MAX_CHARACTERS = 256 * 1024;
  private static final int MAX_TOKENS = 15_000;

  /** The usual introspection query needs 15. */
  private static final int MAX_DEPTH = 20;

  private static final int MAX_FIELDS = 1000;
  private static final int MAX_COSTLY_FIELDS = 20;
  private static final int MAX_VALUES = 1_000_000;

  static final Map<Object, Object> CONTEXT =
      Map.of(
          ParserOptions.class,
          ParserOptions.getDefaultOperationParserOptions()
              .transform(options -> options.maxCharacters(MAX_CHARACTERS).maxTokens(MAX_TOKENS)),
          QueryComplexityLimits.KEY,
          QueryComplexityLimits.newLimits().maxDepth(MAX_DEPTH).maxFieldsCount(MAX_FIELDS).build(),
          ResultNodesInfo.MAX_RESULT_NODES,
          MAX_VALUES);

  private Limits() {}

  /** Refuses, before it starts, a request with too many of these fields. */
  static Instrumentation onCost(Set<String> costly) {
    FieldComplexityCalculator calculator =
        (field, below) -> {
          String name = field.getParentType().getName() + "." + field.getField().getName();
          return below + (costly.contains(name) ? 1 : 0);
        };
    return new MaxQueryComplexityInstrumentation(MAX_COSTLY_FIELDS, calculator) {
      @Override
      protected AbortExecutionException mkAbortException(int cost, int limit) {
        return new AbortExecutionException(
            List.of(
                Errors.of(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The request has %s fields that read records, and the limit is %s"
                        .formatted(cost, limit))));
      }
    };
  }

  /** Past its limit the library puts nulls in place of values, and such an answer must not go. */
  static ExecutionResult onValues(ExecutionResult result, ExecutionInput input) {
    ResultNodesInfo values = input.getGraphQLContext().get(ResultNodesInfo.RESULT_NODES_INFO);
    if (values == null || !values.isMaxResultNodesExceeded()) {
      return result;
    }
    return ExecutionResult.newExecutionResult()
        .addError(
            Errors.of(
                ErrorCode.LIMIT_EXCEEDED,
                "The answer has more than its limit of " + MAX_VALUES + " values"))
        .build();
  }
}
