package io.hdstore.adapters.collector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.flow.FlowDatasets;
import java.lang.reflect.InvocationHandler;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutboxTest {
  private final List<WriteRequest> requests = new ArrayList<>();
  private String failingStep = "";

  @Test
  void aWriteKeepsItsIdOnceItMayHaveCommitted() {
    Outbox outbox = new Outbox(proxy(), Identity.LOCAL, FlowDatasets.FLOWS);
    List<Rows> rows = List.of(new Rows(1, List.of()));
    outbox.put(rows);
    for (String step : List.of("earlierReceipt", "commit", "earlierReceipt")) {
      failingStep = step;
      assertThatThrownBy(outbox::send).hasMessage("down");
    }
    failingStep = "";
    outbox.send();
    outbox.put(rows);
    outbox.send();

    assertThat(requests).map(WriteRequest::fresh).containsExactly(true, true, false, false, true);
    List<String> ids = requests.stream().map(WriteRequest::id).toList();
    assertThat(ids).map(ids::indexOf).containsExactly(0, 1, 1, 1, 4);
  }

  private Proxy proxy() {
    Write write =
        fake(
            Write.class,
            (_, method, _) -> {
              if (method.getName().equals(failingStep)) {
                throw new IllegalStateException("down");
              }
              return null;
            });
    return fake(
        Proxy.class,
        (_, _, arguments) -> {
          requests.add((WriteRequest) arguments[1]);
          return write;
        });
  }

  private static <T> T fake(Class<T> port, InvocationHandler calls) {
    return port.cast(
        java.lang.reflect.Proxy.newProxyInstance(
            port.getClassLoader(), new Class<?>[] {port}, calls));
  }
}
