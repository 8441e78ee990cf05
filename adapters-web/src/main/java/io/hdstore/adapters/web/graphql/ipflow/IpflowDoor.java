package io.hdstore.adapters.web.graphql.ipflow;

import io.hdstore.adapters.web.graphql.Executor;
import io.hdstore.adapters.web.graphql.GraphQlEndpoint;
import io.hdstore.adapters.web.graphql.GraphQlRequest;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.traffic.Traffic;
import io.hdstore.application.traffic.TrafficSession;
import io.hdstore.domain.query.QueryLifecycle;
import java.time.Clock;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers {@code /graphql/ipflow}. Nothing of GraphQL is loaded before the first request. */
public final class IpflowDoor implements GraphQlEndpoint.Door {
  public static final String PATH = "/graphql/ipflow";

  private final Traffic traffic;
  private final SingletonSupplier<Executor> executor;

  public IpflowDoor(Traffic traffic, Clock clock) {
    this.traffic = traffic;
    executor = SingletonSupplier.of(() -> IpflowSchema.executor(clock));
  }

  @Override
  public JsonNode answer(GraphQlRequest request, Identity identity, QueryLifecycle lifecycle) {
    try (TrafficSession session = traffic.open(identity, lifecycle)) {
      ObjectNode response = executor.obtain().run(request, session);
      return Executor.extend(response, session.notices(), session.stats());
    }
  }
}
