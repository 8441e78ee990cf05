package io.hdstore.adapters.storage;

import io.hdstore.application.store.ObjectStore;
import io.hdstore.contract.ObjectStoreContract;

class MemoryBucketTest extends ObjectStoreContract {
  @Override
  protected ObjectStore open() {
    return new MemoryBucket().client();
  }
}
