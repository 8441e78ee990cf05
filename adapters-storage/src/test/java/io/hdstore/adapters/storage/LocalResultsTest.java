package io.hdstore.adapters.storage;

import io.hdstore.application.dispatch.LocalResults;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.dispatch.ResultSender;
import io.hdstore.contract.ResultsContract;

class LocalResultsTest extends ResultsContract {
  private final LocalResults results = new LocalResults();

  @Override
  protected ResultListener listener() {
    return results;
  }

  @Override
  protected ResultSender sender() {
    return results;
  }
}
