package io.hdstore.adapters.storage;

import io.hdstore.application.filter.FilterNode;
import io.hdstore.application.filter.IndexSource;
import io.hdstore.application.node.LocalStorageNode;
import io.hdstore.application.registry.Registry;
import io.hdstore.contract.FilterNodeContract;

class LocalFilterNodeTest extends FilterNodeContract {
  @Override
  protected FilterNode reach(FilterNode filterNode, Registry registry) {
    return filterNode;
  }

  @Override
  protected IndexSource reach(LocalStorageNode storageNode, Registry registry) {
    return storageNode;
  }
}
