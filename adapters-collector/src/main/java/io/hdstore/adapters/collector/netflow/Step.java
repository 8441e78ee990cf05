package io.hdstore.adapters.collector.netflow;

import io.hdstore.domain.flow.FlowBuffer;

/** Decodes some of a template's elements for a run of records, a column at a time. */
interface Step {
  /**
   * @param first the row of the first record
   */
  void decode(Records records, FlowBuffer flows, int first);
}
