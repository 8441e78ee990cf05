package io.hdstore.adapters.web.graphql;

import graphql.execution.AsyncExecutionStrategy;
import graphql.execution.ExecutionContext;
import graphql.execution.ExecutionStrategyParameters;
import graphql.execution.FieldValueInfo;
import tools.jackson.databind.util.RawValue;

/** Lets a field answer with a {@link RawValue}: finished JSON for all that is selected in it. */
final class PrewrittenValues extends AsyncExecutionStrategy {
  PrewrittenValues() {
    super(Errors::ofField);
  }

  @Override
  protected FieldValueInfo completeValue(
      ExecutionContext context, ExecutionStrategyParameters field) {
    return field.getSource() instanceof RawValue json
        ? new FieldValueInfo(FieldValueInfo.CompleteValueType.SCALAR, json)
        : super.completeValue(context, field);
  }
}
