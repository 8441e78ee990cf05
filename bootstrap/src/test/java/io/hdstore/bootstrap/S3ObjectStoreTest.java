package io.hdstore.bootstrap;

import io.hdstore.application.store.ObjectStore;
import io.hdstore.bootstrap.settings.Settings;
import io.hdstore.contract.ObjectStoreContract;
import java.io.IOException;
import java.io.UncheckedIOException;

class S3ObjectStoreTest extends ObjectStoreContract {
  @Override
  protected ObjectStore open() {
    try {
      return Settings.of(S3Server.shared().variables(S3Server.newUrl())).bucket().require().store();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
