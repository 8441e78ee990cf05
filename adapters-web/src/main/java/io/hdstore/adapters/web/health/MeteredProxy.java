package io.hdstore.adapters.web.health;

import io.hdstore.application.proxy.ForwardingProxy;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.ForwardingWrite;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;

/** Counts the records that writes commit. */
final class MeteredProxy extends ForwardingProxy {
  private final Proxy proxy;
  private final Counter written;

  MeteredProxy(Proxy proxy, MeterRegistry registry) {
    this.proxy = proxy;
    written =
        Counter.builder("hdstore.records.written")
            .description("Records that were committed")
            .register(registry);
  }

  @Override
  protected Proxy delegate() {
    return proxy;
  }

  @Override
  public Write beginWrite(Identity identity, WriteRequest request) {
    return new ForwardingWrite(proxy.beginWrite(identity, request)) {
      @Override
      public Receipt commit() {
        Receipt receipt = super.commit();
        written.increment(receipt.duplicate() ? 0 : (double) receipt.records());
        return receipt;
      }
    };
  }
}
